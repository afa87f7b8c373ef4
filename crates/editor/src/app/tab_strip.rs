//! The tabs of the open materials.

use eframe::egui::{
    Align2, Color32, CornerRadius, FontId, Rect, Response, ScrollArea, Sense, Ui, WidgetInfo, WidgetType,
    pos2, vec2,
};

use super::App;
use crate::command::Command;
use crate::tab::Work;
use crate::theme::{self, icon};

impl App {
    pub(super) fn tab_strip(&mut self, ui: &mut Ui) {
        let mut closed = None;
        let in_front = self.tab().map(|tab| tab.work.id);
        let front_changed = std::mem::replace(&mut self.scrolled_to, in_front) != in_front;
        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal().show(ui, |ui| {
            for (index, tab) in self.tabs.iter().enumerate() {
                let (body, close) = tab_button(ui, &tab.work, self.front == Some(index));
                if front_changed && self.front == Some(index) {
                    body.scroll_to_me(None);
                }
                if close.clicked() || body.middle_clicked() {
                    closed = Some(index);
                } else if body.clicked() {
                    self.front = Some(index);
                }
            }
            self.command_icon(ui, icon::PLUS, Command::New, false);
        });
        if let Some(index) = closed {
            self.close_tab(index);
        }
    }
}

/// A tab, and its close button, which is a dot while there is unsaved work.
fn tab_button(ui: &mut Ui, work: &Work, in_front: bool) -> (Response, Response) {
    let color = if in_front { theme::TEXT_STRONG } else { theme::TEXT_WEAK };
    let galley =
        ui.painter().layout_no_wrap(work.name.clone(), FontId::proportional(theme::TEXT_SIZE), color);
    let (rect, body) = ui.allocate_exact_size(vec2(galley.size().x.min(220.0) + 40.0, 26.0), Sense::click());
    let label = if work.is_unsaved() { format!("{} (unsaved)", work.name) } else { work.name.clone() };
    body.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, in_front, &label));
    let corner = Rect::from_center_size(pos2(rect.right() - 14.0, rect.center().y), vec2(18.0, 18.0));
    let close = ui.interact(corner, work.id.with("close"), Sense::click());
    close.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Close {}", work.name)));

    let hovered = body.hovered() || close.hovered();
    let fill = if in_front {
        theme::CONTROL
    } else if hovered {
        theme::PANEL
    } else {
        Color32::TRANSPARENT
    };
    let painter = ui.painter();
    painter.rect_filled(rect, CornerRadius::same(6), fill);
    let text_at = pos2(rect.left() + 11.0, rect.center().y - galley.size().y / 2.0);
    painter.with_clip_rect(rect.with_max_x(corner.left())).galley(text_at, galley, color);
    if work.is_unsaved() && !close.hovered() {
        painter.circle_filled(corner.center(), 3.5, theme::ACCENT);
    } else if in_front || hovered {
        let color = if close.hovered() { theme::TEXT_STRONG } else { theme::TEXT_WEAK };
        painter.text(corner.center(), Align2::CENTER_CENTER, icon::X, FontId::proportional(12.0), color);
    }
    let place =
        work.path.as_ref().map_or("Not saved to a file yet".to_owned(), |path| path.display().to_string());
    (body.on_hover_text(place), close)
}
