//! The page of a frame or a note.

use eframe::egui::{Color32, Sense, Ui, WidgetInfo, WidgetType, vec2};
use veinwork_graph::Frame;

use super::fields::color_field;
use super::rows::{HEIGHT, Row, banner, line, text_row};
use super::{Page, TextField};
use crate::panel::{Action, Context, Selection};
use crate::theme;

const TINTS: [&str; 8] =
    ["#9094a0", "#e0705f", "#e09a4f", "#d9b84a", "#74bf6f", "#52bdb8", "#6aa9ff", "#b48af0"];

impl Page<'_> {
    pub(super) fn frame(&mut self, ui: &mut Ui, title: &str) {
        let context = self.context;
        let Some(before) = context.body.frames.get(title) else { return };
        banner(ui, "Frame or note", theme::CONTROL, |_| {});
        if let Some(to) = text_row(ui, "Title", "", title) {
            rename_frame(title, &to, context, self.actions);
        }
        let mut control = Row::new(ui, "Tint", "").wide();
        let (tint, width) = (before.color.as_deref().unwrap_or(TINTS[0]).into(), control.available_width());
        let picked = color_field(&mut control, "Tint", &tint, width, self.actions);
        let mut color =
            picked.and_then(|picked| picked.as_text().map(str::to_owned)).or(before.color.clone());
        let mut swatches = line(ui);
        for tint in TINTS {
            let (rect, response) = swatches.allocate_exact_size(vec2(HEIGHT, HEIGHT), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Tint {tint}")));
            let radius = if response.hovered() { 10.0 } else { 8.0 };
            swatches.painter().circle_filled(
                rect.center(),
                radius,
                Color32::from_hex(tint).unwrap_or_default(),
            );
            color = response.clicked().then(|| tint.to_owned()).or(color);
        }
        let note =
            TextField::new(ui, "Note text", &before.note).hint("Text under the title").rows(6).show(ui).1;
        let frame = Frame { color, note: note.unwrap_or_else(|| before.note.clone()), ..*before };
        if frame != *before {
            self.set(|document| {
                _ = document.body_mut(context.scope).map(|body| body.frames.insert(title.to_owned(), frame))
            });
        }
    }
}

/// Gives a frame another title, numbered if it is taken, and keeps it selected.
pub fn rename_frame(title: &str, to: &str, context: &Context<'_>, actions: &mut Vec<Action>) {
    let mut frames = Default::default();
    context.amend(actions, |document| {
        if let Some(mut body) = document.body_mut(context.scope)
            && let Some(frame) = body.frames.remove(title)
        {
            frames = [body.add_frame(to, frame)].into();
        }
    });
    actions.push(Action::Select(Selection { frames, ..Selection::default() }));
}
