//! Materials, images and meshes that are dropped on the window.

use std::path::{Path, PathBuf};

use eframe::egui::{Align2, Color32, Id, LayerId, Order, Ui};
use veinwork_graph::Node;
use veinwork_render::lit::MeshSource;

use super::App;
use crate::files::{IMAGES, MESHES, has_extension};
use crate::theme;

impl App {
    pub(super) fn take_dropped_files(&mut self, ui: &Ui) {
        let paths: Vec<PathBuf> =
            ui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        for path in paths.into_iter().filter(|_| self.dialog.is_none()).collect::<Vec<_>>() {
            if has_extension(&path, IMAGES) {
                self.add_image(&path);
                self.perform_actions(ui);
            } else if has_extension(&path, MESHES) {
                self.use_mesh(path);
            } else {
                self.open_or_explain(&path);
            }
        }
    }

    pub(super) fn use_mesh(&mut self, path: PathBuf) {
        let space = self.document().map(|document| document.space).unwrap_or_default();
        *self.preferences.staging.mesh_mut(space) = MeshSource::File(path);
    }

    fn add_image(&mut self, path: &Path) {
        if self.front.is_none() {
            self.new_material();
        }
        self.with_canvas(|canvas, context, actions| {
            let node = Node::new("image").with("path", context.image_path(path).as_str());
            canvas.add(node, context, actions);
        });
    }
}

/// Says what dropping does, while files are held over the window.
pub fn invite_drop(ui: &Ui) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::new("drop")));
        let (window, text) =
            (ui.ctx().content_rect(), "Drop a material to open it, or an image to add it as a node");
        painter.rect_filled(window, 0, Color32::from_black_alpha(170));
        painter.text(
            window.center(),
            Align2::CENTER_CENTER,
            text,
            theme::strong_font(18.0),
            theme::TEXT_STRONG,
        );
    }
}
