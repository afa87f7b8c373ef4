//! A small map of all nodes, shown while much of them is out of sight. Pressing it goes there.

use eframe::egui::emath::RectTransform;
use eframe::egui::{Align2, Color32, Mesh, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::Canvas;
use crate::theme;

const LARGEST: Vec2 = vec2(190.0, 110.0);
const PADDING: f32 = 6.0;

impl Canvas {
    pub(super) fn show_minimap(&mut self, ui: &Ui) {
        let (bounds, visible, screen) = (self.scene.bounds(), self.view.visible(), self.view.screen);
        let fits = visible.intersects(bounds) && (bounds.size() / visible.size()).max_elem() < 1.25;
        if fits || !bounds.is_positive() || (screen.size() / LARGEST).min_elem() < 2.0 {
            return;
        }
        let size = bounds.size() * (LARGEST / bounds.size()).min_elem();
        let plate = Align2::RIGHT_BOTTOM
            .align_size_within_rect(size + Vec2::splat(2.0 * PADDING), screen.shrink(8.0));
        let to_map = RectTransform::from_to(bounds, plate.shrink(PADDING));
        let response = ui.interact(plate, ui.id().with("minimap"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Map of the nodes"));
        if let Some(pointer) = response.interact_pointer_pos() {
            self.view.pan((self.view.center - bounds.clamp(to_map.inverse() * pointer)) * self.view.zoom);
            ui.request_repaint();
        }

        let painter = ui.painter_at(plate);
        painter.rect(plate, 7, theme::CHROME.gamma_multiply(0.92), (1.0, theme::BORDER), StrokeKind::Inside);
        let mut mesh = Mesh::default();
        for frame in &self.scene.frames {
            mesh.add_colored_rect(
                to_map.transform_rect(frame.rect),
                frame.color.unwrap_or(theme::TEXT_WEAK).gamma_multiply(0.2),
            );
        }
        for node in &self.scene.nodes {
            let rect = to_map.transform_rect(node.rect);
            let color = if node.is_selected {
                theme::TEXT_STRONG
            } else {
                theme::category_color(&node.kind.declaration.category)
            };
            mesh.add_colored_rect(Rect::from_min_size(rect.min, rect.size().max(Vec2::splat(1.0))), color);
        }
        painter.add(mesh);
        let seen = to_map.transform_rect(visible).intersect(plate.shrink(2.0));
        if seen.is_positive() {
            painter.rect(seen, 4, Color32::from_white_alpha(10), (1.0, theme::TEXT_WEAK), StrokeKind::Inside);
        }
    }
}
