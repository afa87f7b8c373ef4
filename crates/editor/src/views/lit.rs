//! The 3D view: the material on a mesh, under light.

use eframe::egui::emath::GuiRounding;
use eframe::egui::{Color32, PointerButton, Rect, Response, Sense, Ui, WidgetInfo, WidgetType};
use veinwork_graph::Space;
use veinwork_render::lit::{Camera, LitSettings, MeshSource};

use super::viewport::wheel_zoom;
use super::{Staging, show_state};
use crate::preview::{LitJob, Preview, Workers};
use crate::tab::Work;
use crate::theme;
use crate::widgets::WHOLE;

#[derive(Default)]
pub struct LitView {
    /// Where the user has moved the camera, and around which mesh.
    moved: Option<(MeshSource, Camera)>,
    picture: Preview<LitJob>,
}

impl LitView {
    pub fn settings(&self, staging: &Staging, space: Space) -> LitSettings {
        let mut settings = staging.settings(space);
        if let Some((_, camera)) = self.moved.as_ref().filter(|(mesh, _)| *mesh == settings.mesh) {
            settings.camera = *camera;
        }
        settings
    }

    /// Fills what the toolbar leaves of the view.
    pub fn show(&mut self, ui: &mut Ui, work: &Work, staging: &mut Staging, time: f32, workers: &Workers) {
        let rect = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "3D picture"));
        let space = work.document().space;
        self.navigate(ui, &response, staging, space);

        let size = rect.size() * ui.pixels_per_point();
        let size = [size.x, size.y]
            .map(|side| (side.round() as u32).clamp(1, veinwork_render::lit::LitView::MAX_SIZE));
        let time = if work.analysis().animated { time } else { 0.0 };
        self.picture.request(
            workers,
            LitJob { subject: work.subject().clone(), settings: self.settings(staging, space), size, time },
        );
        ui.painter().rect_filled(rect, 0, theme::CANVAS);
        if let Some(picture) = self.picture.latest() {
            // While a panel is being resized, the last picture keeps its proportions.
            let scale = (rect.size() / picture.size).max_elem();
            let whole = Rect::from_center_size(rect.center(), picture.size * scale);
            ui.painter_at(rect).image(picture.id, whole, WHOLE, Color32::WHITE);
        }
        show_state(ui, rect, &self.picture);
    }

    fn navigate(&mut self, ui: &Ui, response: &Response, staging: &mut Staging, space: Space) {
        let LitSettings { mesh, mut camera, .. } = self.settings(staging, space);
        let drag = response.drag_delta() / response.rect.height().max(1.0);
        let modifiers = ui.input(|input| input.modifiers);
        if response.dragged_by(PointerButton::Secondary) || (response.dragged() && modifiers.command) {
            staging.light_degrees =
                (staging.light_degrees + 240.0 * drag.x + 180.0).rem_euclid(360.0) - 180.0;
        } else if response.dragged_by(PointerButton::Middle) || (response.dragged() && modifiers.shift) {
            camera.pan(drag.into());
        } else if response.dragged() {
            camera.orbit(drag.into());
        }
        camera.magnify(wheel_zoom(ui, response));
        self.moved = (!response.double_clicked()).then_some((mesh, camera));
    }
}
