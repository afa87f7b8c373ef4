//! The inspector's layout: a banner, sections, and rows of a name, a control and tools.

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, Align2, Color32, FontId, Label, Layout, Popup, Rect, Response, RichText, Sense, Ui, UiBuilder,
    Vec2, WidgetInfo, WidgetType, vec2,
};

use super::TextField;
use crate::theme::{self, icon};

/// The height of a control.
pub const HEIGHT: f32 = 22.0;
/// The width of a tool at the end of a row.
pub const TOOL: f32 = 20.0;

/// The top of a page: a title on its category's colour. `tools` are laid out from the right.
pub fn banner(ui: &mut Ui, title: &str, color: Color32, tools: impl FnOnce(&mut Ui)) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 30.0), Sense::hover());
    ui.painter().rect_filled(rect, 6, color);
    let mut ui = strip(ui, rect.shrink2(vec2(5.0, 0.0)), Layout::right_to_left(Align::Center));
    tools(&mut ui);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add_space(5.0);
        ui.add(
            Label::new(RichText::new(title).font(theme::strong_font(14.0)).color(theme::TEXT_STRONG))
                .truncate(),
        );
    });
}

/// A paragraph of help.
pub fn note(ui: &mut Ui, text: &str) {
    if !text.is_empty() {
        ui.add(Label::new(RichText::new(text).size(11.5).color(theme::TEXT_WEAK)).wrap());
    }
}

/// A heading that folds its contents away.
pub fn section(ui: &mut Ui, title: &str, open: bool, contents: impl FnOnce(&mut Ui)) {
    let mut state = CollapsingState::load_with_default_open(ui.ctx(), ui.id().with(title), open);
    ui.add_space(6.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::CollapsingHeader, true, title));
    if response.clicked() {
        state.toggle(ui);
        state.store(ui.ctx());
    }
    let (painter, at) = (ui.painter(), rect.left_center() + Vec2::Y * 2.0);
    let color = if response.hovered() || response.has_focus() { theme::TEXT_STRONG } else { theme::TEXT };
    painter.hline(rect.x_range(), rect.top(), (1.0, theme::BORDER));
    let caret = if state.is_open() { icon::CARET_DOWN } else { icon::CARET_RIGHT };
    painter.text(at, Align2::LEFT_CENTER, caret, FontId::proportional(11.0), theme::TEXT_WEAK);
    painter.text(at + Vec2::X * 16.0, Align2::LEFT_CENTER, title, theme::strong_font(12.5), color);
    if state.is_open() {
        ui.push_id(title, contents);
    }
}

/// One line of a page. Its parts are sized beforehand, so nothing in them can widen the panel.
pub struct Row {
    pub control: Ui,
    /// Laid out from the right.
    pub tools: Ui,
}

impl Row {
    pub fn new(ui: &mut Ui, name: &str, help: &str) -> Self {
        Self::colored(ui, name, help, theme::TEXT)
    }

    pub fn colored(ui: &mut Ui, name: &str, help: &str, color: Color32) -> Self {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
        let (label, rest) =
            rect.split_left_right_at_x(rect.left() + (rect.width() * 0.37).clamp(64.0, 150.0).round());
        let (control, tools) = rest.split_left_right_at_x(rest.right() - 2.0 * TOOL - 2.0);
        let lay_out = |size| {
            let mut job = LayoutJob::simple_singleline(name.to_owned(), FontId::proportional(size), color);
            job.wrap = TextWrapping::truncate_at_width(label.width() - 4.0);
            ui.painter().layout_job(job)
        };
        let galley = Some(lay_out(12.5)).filter(|galley| !galley.elided).unwrap_or_else(|| lay_out(11.0));
        let is_cut = galley.elided;
        ui.painter().galley(label.left_center() - Vec2::Y * galley.size().y / 2.0, galley, color);
        if is_cut || !help.is_empty() {
            ui.interact(label, ui.id().with((name, "label")), Sense::hover()).on_hover_ui(|ui| {
                ui.strong(name);
                note(ui, help);
            });
        }
        let mut child =
            |rect, layout| ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout));
        let control = child(control, Layout::left_to_right(Align::Center));
        let mut tools = child(tools, Layout::right_to_left(Align::Center));
        tools.spacing_mut().item_spacing.x = 0.0;
        Self { control, tools }
    }

    /// Gives the control the room of the tools too.
    pub fn wide(mut self) -> Ui {
        self.control.set_max_width(self.tools.max_rect().right() - self.control.max_rect().left());
        self.control
    }
}

/// A row with a text field, and what was typed into it.
pub fn text_row(ui: &mut Ui, name: &str, help: &str, text: &str) -> Option<String> {
    let mut ui = Row::new(ui, name, help).wide();
    TextField::new(&ui, name, text).show(&mut ui).1
}

/// A small icon to click. `label` is its tooltip and its name for screen readers.
pub fn tool(ui: &mut Ui, glyph: &str, label: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(TOOL, HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    if response.hovered() {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::CONTROL_HOVERED);
    }
    let color = if response.hovered() { theme::TEXT_STRONG } else { theme::TEXT_WEAK };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, glyph, FontId::proportional(14.0), color);
    response.on_hover_text(label)
}

/// The menu at the end of the row called `name`.
pub fn menu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    Popup::menu(&tool(ui, icon::DOTS_THREE_VERTICAL, &format!("Options of {name}")))
        .style(theme::menu_style)
        .show(contents);
}

/// A part of `ui` that takes no room in it.
pub fn strip(ui: &mut Ui, rect: Rect, layout: Layout) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(layout))
}

/// A full-width line of controls.
pub fn line(ui: &mut Ui) -> Ui {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    strip(ui, rect, Layout::left_to_right(Align::Center))
}

/// A button with an icon that screen readers pass over.
pub fn button(ui: &mut Ui, glyph: &str, title: &str) -> Response {
    let response = ui.button((glyph, title));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, title));
    response
}
