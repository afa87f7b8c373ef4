//! Small controls that the shell and the views share.

use eframe::egui::epaint::RectShape;
use eframe::egui::{
    self, Align, Align2, AtomExt, Button, Color32, CursorIcon, FontId, Frame, Layout, Margin, Panel, Rect,
    Response, RichText, Sense, Stroke, StrokeKind, TextureId, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::command::Command;
use crate::theme::{self, icon};

/// The whole of a texture.
pub const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// A button that shows only an icon. `label` is its tooltip and its name for screen readers.
pub fn icon_button(ui: &mut Ui, icon: &str, label: &str, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(24.0, 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), selected, label));
    let (fill, color) = match (selected, response.hovered() || response.has_focus()) {
        (true, _) => (theme::ACCENT_FILL, theme::TEXT_STRONG),
        (false, true) => (theme::CONTROL_HOVERED, theme::TEXT_STRONG),
        (false, false) => (Color32::TRANSPARENT, theme::TEXT),
    };
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, FontId::proportional(15.0), color);
    response.on_hover_text(label)
}

/// An icon button that flips `value`.
pub fn icon_toggle(ui: &mut Ui, icon: &str, label: &str, value: &mut bool) {
    *value ^= icon_button(ui, icon, label, *value).clicked();
}

/// A button of a dialog or a page.
pub fn large_button(text: &str) -> Button<'_> {
    Button::new(text).min_size(vec2(84.0, 28.0))
}

/// The button that a dialog or a page recommends.
pub fn primary_button(text: &str) -> Button<'_> {
    Button::new(RichText::new(text).color(theme::TEXT_STRONG))
        .fill(theme::ACCENT_FILL)
        .min_size(vec2(84.0, 28.0))
}

/// A strip along an edge of the window.
pub fn bar(panel: Panel, height: f32) -> Panel {
    let frame = Frame::new().fill(theme::CHROME).inner_margin(Margin::symmetric(8, 0));
    panel.frame(frame).exact_size(height).resizable(false).show_separator_line(false)
}

/// The strip of controls along the top of a view.
pub fn toolbar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new().inner_margin(Margin::symmetric(6, 4)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal(contents);
    });
    ui.add_space(-ui.spacing().item_spacing.y);
}

/// Lays out controls from the right end of a row.
pub fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// A line of weak text in the middle of a view that has nothing else to show.
pub fn placeholder(ui: &mut Ui, rect: Rect, text: &str) {
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(12.0)));
    ui.centered_and_justified(|ui| ui.weak(text));
}

/// Text on a dark plate in a corner of a picture.
pub fn overlay(ui: &mut Ui, picture: Rect, corner: Align2, text: &str, color: Color32) {
    let width = (picture.width() - 24.0).max(0.0);
    let galley = ui.painter().layout(text.to_owned(), FontId::proportional(11.5), color, width);
    let plate = corner.align_size_within_rect(galley.size() + vec2(12.0, 6.0), picture.shrink(6.0));
    ui.painter().rect_filled(plate, theme::RADIUS, Color32::from_black_alpha(190));
    ui.painter().galley(plate.min + vec2(6.0, 3.0), galley, color);
    let response = ui.interact(plate, ui.id().with(corner), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
}

/// A square picture with a caption, to click. `picture` is asked for only while the card is in sight.
pub fn card(
    ui: &mut Ui,
    side: f32,
    caption: &str,
    selected: bool,
    picture: impl FnOnce() -> Option<TextureId>,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side + CARD_CAPTION), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, caption));
    if ui.is_rect_visible(rect) {
        let painter = ui.painter().with_clip_rect(rect);
        let square = Rect::from_min_size(rect.min, vec2(side, side));
        painter.rect_filled(rect, 8, theme::RAISED);
        if let Some(texture) = picture() {
            painter.add(RectShape::filled(square, 8, Color32::WHITE).with_texture(texture, WHOLE));
        } else {
            let font = FontId::proportional(side * 0.3);
            painter.text(square.center(), Align2::CENTER_CENTER, icon::SPHERE, font, theme::BORDER);
        }
        let font = FontId::proportional(theme::TEXT_SIZE);
        painter.text(square.center_bottom() + vec2(0.0, 2.0), Align2::CENTER_TOP, caption, font, theme::TEXT);
        if selected || response.has_focus() || response.hovered() {
            let color = if selected { theme::ACCENT } else { theme::TEXT_WEAK };
            painter.rect_stroke(rect, 8, Stroke::new(2.0, color), StrokeKind::Inside);
        }
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// The height that a [`card`] adds under its picture.
pub const CARD_CAPTION: f32 = 26.0;

/// A wide row of a list, to click, with weak text at its right end.
pub fn list_row(ui: &mut Ui, icon: &str, text: &str, detail: &str, selected: bool) -> Response {
    let detail = RichText::new(detail).color(if selected { theme::TEXT } else { theme::TEXT_WEAK });
    let mut atoms = egui::Atoms::new(text.atom_shrink(true));
    if !icon.is_empty() {
        atoms.push_left(RichText::new(icon).color(theme::TEXT_WEAK));
    }
    let button = Button::selectable(selected, atoms).right_text(detail).truncate().gap(8.0);
    let response = ui.add(button.min_size(vec2(ui.available_width(), 26.0)));
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), selected, text));
    response
}

/// Names a field that has no label beside it, for screen readers.
pub fn name_field(field: &Response, name: &str) {
    field.ctx.accesskit_node_builder(field.id, |node| node.set_label(name));
}

/// Within [`from_right`], fills what remains of the row from its left end.
pub fn from_left<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), contents).inner
}

/// A command's title and shortcut as a button of at least this width.
pub fn command_button(ui: &mut Ui, command: Command, enabled: bool, width: f32) -> Response {
    let title = command.about().title;
    let button = Button::new(title).shortcut_text(command.shortcut_text(ui.ctx()));
    let response = ui.add_enabled(enabled, button.min_size(vec2(width, 0.0)));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, title));
    response
}
