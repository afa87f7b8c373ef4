//! The WGSL editor of a custom node. Every keystroke goes to the document, and errors mark their line.

use eframe::egui::text::CCursor;
use eframe::egui::{
    Align2, FontId, Frame, Margin, Rect, ScrollArea, TextBuffer, TextEdit, Ui, Vec2, Window, pos2, vec2,
};
use veinwork_graph::Diagnostic;

use super::Page;
use super::rows::button;
use crate::highlight;
use crate::problem::show_problem;
use crate::theme::{self, icon};
use crate::widgets::name_field;

const GUTTER: i8 = 30;

impl Page<'_> {
    pub(super) fn code(&mut self, ui: &mut Ui, kind: &str, code: &str) {
        let mut in_window = self.state.code_in_window;
        if in_window {
            let window =
                Window::new(format!("{kind}.wgsl")).id(self.context.tab.with("code")).open(&mut in_window);
            let frame = Frame::window(ui.style()).inner_margin(8);
            let middle = ui.ctx().content_rect().center();
            window
                .frame(frame)
                .collapsible(false)
                .default_size(vec2(660.0, 420.0))
                .default_pos(middle - vec2(480.0, 220.0))
                .show(ui.ctx(), |ui| {
                    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.editor(ui, kind, code, 20));
                });
        } else {
            self.editor(ui, kind, code, 8);
        }
        let title = if in_window { "Edit here" } else { "Edit in a window" };
        self.state.code_in_window = in_window ^ button(ui, icon::ARROWS_OUT_SIMPLE, title).clicked();
    }

    fn editor(&mut self, ui: &mut Ui, kind: &str, code: &str, rows: usize) {
        let problems: Vec<_> =
            self.context.diagnostics.iter().filter(|problem| problem.kind() == Some(kind)).collect();
        let mut text = code.to_owned();
        Frame::new().fill(theme::WELL).corner_radius(theme::RADIUS).show(ui, |ui| {
            ScrollArea::horizontal()
                .auto_shrink([false, true])
                .show(ui, |ui| text_area(ui, &mut text, rows, &problems));
        });
        if text != code {
            // Code is wrong for most of the time that it is being typed, so nothing is refused.
            self.context.amend(self.actions, |document| {
                _ = document.kinds.get_mut(kind).map(|kind| kind.wgsl = text)
            });
        }
        problems.iter().for_each(|problem| show_problem(ui, problem, true));
    }
}

fn text_area(ui: &mut Ui, text: &mut String, rows: usize, problems: &[&Diagnostic]) {
    let mut layouter =
        |ui: &Ui, text: &dyn TextBuffer, _| ui.painter().layout_job(highlight::wgsl(text.as_str()));
    let frame = Frame::new().inner_margin(Margin { left: GUTTER, right: 8, top: 6, bottom: 10 });
    let edit = TextEdit::multiline(text)
        .code_editor()
        .frame(frame)
        .desired_rows(rows)
        .desired_width(ui.available_width());
    let shown = edit.layouter(&mut layouter).show(ui);
    name_field(&shown.response, "WGSL code");
    let (painter, whole, origin) = (ui.painter(), shown.response.rect, shown.galley_pos.to_vec2());
    let mut start = 0;
    for (row, (line, content)) in shown.galley.rows.iter().zip((1..).zip(text.split('\n'))) {
        let span = Rect::from_x_y_ranges(whole.x_range(), row.rect().translate(origin).y_range());
        let problem = problems.iter().find_map(|problem| problem.within.filter(|within| within.0 == line));
        let color = if problem.is_some() { theme::ERROR } else { theme::TEXT_WEAK.gamma_multiply(0.6) };
        painter.text(
            pos2(origin.x - 8.0, span.center().y),
            Align2::RIGHT_CENTER,
            line,
            FontId::monospace(10.5),
            color,
        );
        if let Some((_, column)) = problem {
            let skipped = column.saturating_sub(1);
            let word = content
                .chars()
                .skip(skipped)
                .take_while(|&letter| letter.is_alphanumeric() || letter == '_')
                .count();
            let [from, to] = [0, word].map(|ahead| {
                shown.galley.pos_from_cursor(CCursor::new(start + skipped + ahead)).left_bottom() + origin
            });
            painter.rect_filled(span, 0, theme::ERROR.gamma_multiply(0.13));
            painter.line_segment([from, to.max(from + Vec2::X * 7.0)], (1.5, theme::ERROR));
        }
        start += content.chars().count() + 1;
    }
}
