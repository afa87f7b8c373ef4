//! The mesh and the light of the 3D view, which all tabs share and the editor remembers.

use eframe::egui::{ComboBox, Popup, PopupCloseBehavior, Ui};
use serde::{Deserialize, Serialize};
use veinwork_graph::{Pair, Space};
use veinwork_render::lit::{Background, Environment, LitSettings, MeshSource, Scenery, Shape};

use crate::dialogs::Purpose;
use crate::files::file_name;
use crate::inspector::{Row, Slider, switch};
use crate::panel::Action;
use crate::theme::icon;
use crate::widgets::{from_right, icon_button, name_field};
use crate::words::sentence_case;

/// What the user has chosen of [`LitSettings`].
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Staging {
    mesh: MeshSource,
    /// For materials that never repeat, which cannot wrap around a ball.
    plane_mesh: MeshSource,
    pub environment: Environment,
    pub light_degrees: f32,
    displacement: f32,
    tiles: f32,
    exposure: f32,
    glow: f32,
    shows_environment: bool,
    tone_mapped: bool,
}

impl Default for Staging {
    fn default() -> Self {
        let usual = LitSettings::default();
        Self {
            mesh: usual.mesh,
            plane_mesh: LitSettings::for_space(Space::Plane).mesh,
            environment: usual.environment,
            light_degrees: usual.environment_degrees,
            displacement: usual.displacement,
            tiles: usual.tiles,
            exposure: usual.exposure,
            glow: usual.bloom,
            shows_environment: false,
            tone_mapped: usual.tone_mapped,
        }
    }
}

impl Staging {
    /// The mesh for materials of a space.
    pub fn mesh_mut(&mut self, space: Space) -> &mut MeshSource {
        if space == Space::Plane { &mut self.plane_mesh } else { &mut self.mesh }
    }

    /// The settings for a material, with its mesh's first camera.
    pub fn settings(&self, space: Space) -> LitSettings {
        let mesh = if space == Space::Plane { &self.plane_mesh } else { &self.mesh };
        LitSettings {
            mesh: mesh.clone(),
            camera: mesh.camera(),
            environment: self.environment.clone(),
            environment_degrees: self.light_degrees,
            displacement: self.displacement,
            tiles: self.tiles,
            exposure: self.exposure,
            bloom: self.glow,
            background: if self.shows_environment { Background::Environment } else { Background::Backdrop },
            tone_mapped: self.tone_mapped,
            ..LitSettings::default()
        }
    }

    /// So that a mesh or a panorama that has gone does not leave the next run with no picture.
    pub fn forget_missing_files(&mut self) {
        let usual = Self::default();
        for (mesh, usual) in [(&mut self.mesh, usual.mesh), (&mut self.plane_mesh, usual.plane_mesh)] {
            if matches!(mesh, MeshSource::File(path) if !path.exists()) {
                *mesh = usual;
            }
        }
        if matches!(&self.environment, Environment::File(path) if !path.exists()) {
            self.environment = usual.environment;
        }
    }

    /// Fills a toolbar. Returns the kind of file that the user wants to choose, if any.
    pub fn controls(&mut self, ui: &mut Ui, space: Space, actions: &mut Vec<Action>) -> Option<Purpose> {
        let wanted = mesh_buttons(ui, self.mesh_mut(space));
        from_right(ui, |ui| {
            let more = icon_button(ui, icon::SLIDERS_HORIZONTAL, "3D view settings", false);
            Popup::from_toggle_button_response(&more)
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| self.sliders(ui, actions));
            environments(ui, &mut self.environment).or(wanted)
        })
    }

    fn sliders(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.set_width(270.0);
        for (label, help, value, soft, range) in [
            ("Displacement", "1 is the material's own depth.", &mut self.displacement, (0, 4), (0.0, 100.0)),
            ("Tiles", "How often the material repeats.", &mut self.tiles, (0, 8), (0.1, 1000.0)),
            ("Light angle", "In degrees.", &mut self.light_degrees, (-180, 180), (-180.0, 180.0)),
            ("Exposure", "Each stop doubles the light.", &mut self.exposure, (-4, 4), (-20.0, 20.0)),
            ("Glow", "The halo around very bright light.", &mut self.glow, (0, 2), (0.0, 10.0)),
        ] {
            let (soft, range) = (Some(Pair(soft.0.into(), soft.1.into())), Some(Pair(range.0, range.1)));
            let mut control = Row::new(ui, label, help).wide();
            let (slider, width) =
                (Slider { label, soft, range, ..Slider::default() }, control.available_width());
            // By way of its digits, so that 0.1 is not offered for typing as 0.10000000149.
            let shown = value.to_string().parse().unwrap_or_default();
            *value = slider.show(&mut control, shown, width, actions).map_or(*value, |new| new as f32);
        }
        for (label, help, value) in [
            ("Surroundings", "Shows the environment behind the object.", &mut self.shows_environment),
            ("Soft highlights", "Rolls off bright light, which would otherwise clip.", &mut self.tone_mapped),
        ] {
            *value = switch(&mut Row::new(ui, label, help).control, label, *value).unwrap_or(*value);
        }
        if ui.button("Reset these").clicked() {
            let Self { mesh, plane_mesh, environment, .. } = self.clone();
            *self = Self { mesh, plane_mesh, environment, ..Self::default() };
        }
        ui.weak("Drag to orbit, Shift+drag to pan, and right-drag to turn the light.");
    }
}

fn mesh_buttons(ui: &mut Ui, chosen: &mut MeshSource) -> Option<Purpose> {
    for shape in Shape::ALL {
        let icon = match shape {
            Shape::Sphere => icon::SPHERE,
            Shape::Cube => icon::CUBE,
            Shape::Plane => icon::SQUARE,
            Shape::Cylinder => icon::CYLINDER,
        };
        let mesh = MeshSource::Shape(shape);
        if icon_button(ui, icon, &sentence_case(shape.name()), *chosen == mesh).clicked() {
            *chosen = mesh;
        }
    }
    let own = matches!(chosen, MeshSource::File(_));
    icon_button(ui, icon::FOLDER_OPEN, "Your own mesh…", own).clicked().then_some(Purpose::Mesh)
}

fn environments(ui: &mut Ui, environment: &mut Environment) -> Option<Purpose> {
    let name = match environment {
        Environment::Scenery(scenery) => sentence_case(scenery.name()),
        Environment::File(path) => file_name(path),
    };
    let list = ComboBox::from_id_salt("environment").selected_text(name).truncate().height(f32::INFINITY);
    let shown = list.width(ui.available_width().min(100.0)).show_ui(ui, |ui| {
        for scenery in Scenery::ALL {
            ui.selectable_value(environment, Environment::Scenery(scenery), sentence_case(scenery.name()));
        }
        ui.selectable_label(matches!(environment, Environment::File(_)), "Panorama…").clicked()
    });
    name_field(&shown.response, "Environment");
    shown.inner?.then_some(Purpose::Panorama)
}
