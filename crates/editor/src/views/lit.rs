//! The 3D view: the material on a mesh, under light.

use std::path::PathBuf;

use eframe::egui::emath::GuiRounding;
use eframe::egui::{
    Color32, ComboBox, Grid, PointerButton, Popup, PopupCloseBehavior, Rect, Response, Sense, Slider, Ui,
    WidgetInfo, WidgetType,
};
use veinwork_graph::Document;
use veinwork_render::lit::{Background, Environment, LitSettings, MeshSource, Scenery, Shape};

use super::show_failure;
use super::viewport::wheel_zoom;
use crate::dialogs::Purpose;
use crate::files::file_name;
use crate::preview::{LitJob, Preview, Workers};
use crate::tab::Work;
use crate::theme::{self, icon};
use crate::widgets::{WHOLE, from_right, icon_button, sentence_case, toolbar};

pub struct LitView {
    settings: LitSettings,
    picture: Preview<LitJob>,
}

impl LitView {
    pub fn new(document: &Document) -> Self {
        Self { settings: LitSettings::for_space(document.space), picture: Preview::default() }
    }

    pub fn settings(&self) -> &LitSettings {
        &self.settings
    }

    pub fn use_mesh(&mut self, path: PathBuf) {
        self.settings.mesh = MeshSource::File(path);
        self.reset_camera();
    }

    pub fn use_panorama(&mut self, path: PathBuf) {
        self.settings.environment = Environment::File(path);
    }

    fn reset_camera(&mut self) {
        self.settings.camera = match self.settings.mesh {
            MeshSource::Shape(shape) => shape.camera(),
            MeshSource::File(_) => Shape::Cube.camera(),
        };
    }

    /// Returns the kind of file that the user wants to choose, if any.
    pub fn show(&mut self, ui: &mut Ui, work: &Work, time: f32, workers: &Workers) -> Option<Purpose> {
        let mut wanted = None;
        toolbar(ui, |ui| {
            wanted = self.mesh_buttons(ui);
            from_right(ui, |ui| {
                let more = icon_button(ui, icon::SLIDERS_HORIZONTAL, "3D view settings", false);
                Popup::menu(&more)
                    .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                    .show(|ui| self.sliders(ui));
                wanted = self.environments(ui).or(wanted);
            });
        });
        let rect = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "3D picture"));
        self.navigate(ui, &response);

        let size = rect.size() * ui.pixels_per_point();
        let size = [size.x, size.y]
            .map(|side| (side.round() as u32).clamp(1, veinwork_render::lit::LitView::MAX_SIZE));
        let time = if work.analysis().animated { time } else { 0.0 };
        self.picture.request(
            workers,
            LitJob { subject: work.subject().clone(), settings: self.settings.clone(), size, time },
        );
        ui.painter().rect_filled(rect, 0, theme::CANVAS);
        if let Some(picture) = self.picture.latest() {
            // While a panel is being resized, the last picture keeps its proportions.
            let scale = (rect.size() / picture.size_vec2()).max_elem();
            let whole = Rect::from_center_size(rect.center(), picture.size_vec2() * scale);
            ui.painter_at(rect).image(picture.id(), whole, WHOLE, Color32::WHITE);
        }
        show_failure(ui, rect, self.picture.failure());
        wanted
    }

    fn navigate(&mut self, ui: &Ui, response: &Response) {
        let drag = response.drag_delta() / response.rect.height().max(1.0);
        let modifiers = ui.input(|input| input.modifiers);
        if response.dragged_by(PointerButton::Secondary) || (response.dragged() && modifiers.command) {
            let degrees = self.settings.environment_degrees + 240.0 * drag.x;
            self.settings.environment_degrees = (degrees + 180.0).rem_euclid(360.0) - 180.0;
        } else if response.dragged_by(PointerButton::Middle) || (response.dragged() && modifiers.shift) {
            self.settings.camera.pan(drag.into());
        } else if response.dragged() {
            self.settings.camera.orbit(drag.into());
        }
        self.settings.camera.magnify(wheel_zoom(ui, response));
        if response.double_clicked() {
            self.reset_camera();
        }
    }

    fn mesh_buttons(&mut self, ui: &mut Ui) -> Option<Purpose> {
        for shape in Shape::ALL {
            let icon = match shape {
                Shape::Sphere => icon::SPHERE,
                Shape::Cube => icon::CUBE,
                Shape::Plane => icon::SQUARE,
                Shape::Cylinder => icon::CYLINDER,
            };
            let mesh = MeshSource::Shape(shape);
            if icon_button(ui, icon, &sentence_case(shape.name()), self.settings.mesh == mesh).clicked() {
                self.settings.mesh = mesh;
                self.reset_camera();
            }
        }
        let own = matches!(self.settings.mesh, MeshSource::File(_));
        icon_button(ui, icon::FOLDER_OPEN, "Your own mesh…", own).clicked().then_some(Purpose::Mesh)
    }

    fn environments(&mut self, ui: &mut Ui) -> Option<Purpose> {
        let environment = &mut self.settings.environment;
        let name = match environment {
            Environment::Scenery(scenery) => sentence_case(scenery.name()),
            Environment::File(path) => file_name(path),
        };
        let list = ComboBox::from_id_salt("environment").selected_text(name).truncate().height(f32::INFINITY);
        let shown = list.width(ui.available_width().min(100.0)).show_ui(ui, |ui| {
            for scenery in Scenery::ALL {
                ui.selectable_value(
                    environment,
                    Environment::Scenery(scenery),
                    sentence_case(scenery.name()),
                );
            }
            ui.selectable_label(matches!(environment, Environment::File(_)), "Panorama…").clicked()
        });
        crate::widgets::name_field(&shown.response, "Environment");
        shown.inner?.then_some(Purpose::Panorama)
    }

    fn sliders(&mut self, ui: &mut Ui) {
        let settings = &mut self.settings;
        ui.style_mut().visuals = ui.ctx().global_style().visuals.clone();
        Grid::new("settings").spacing([12.0, 6.0]).show(ui, |ui| {
            for (name, value, range) in [
                ("Displacement", &mut settings.displacement, 0.0..=4.0),
                ("Tiles", &mut settings.tiles, 0.25..=8.0),
                ("Light angle", &mut settings.environment_degrees, -180.0..=180.0),
                ("Exposure", &mut settings.exposure, -4.0..=4.0),
                ("Glow", &mut settings.bloom, 0.0..=2.0),
            ] {
                let label = ui.label(name);
                ui.add(Slider::new(value, range).max_decimals(2)).labelled_by(label.id);
                ui.end_row();
            }
        });
        let mut behind = settings.background == Background::Environment;
        if ui.checkbox(&mut behind, "Show the environment").changed() {
            settings.background = if behind { Background::Environment } else { Background::Backdrop };
        }
        ui.checkbox(&mut settings.tone_mapped, "Soften highlights");
        ui.weak("Drag to orbit, Shift+drag to pan,\nright-drag to turn the light.");
    }
}
