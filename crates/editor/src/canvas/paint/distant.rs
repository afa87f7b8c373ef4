//! Paints the cards of a distant view, where there are hundreds, as a few meshes.

use std::collections::BTreeMap;

use eframe::egui::emath::GuiRounding;
use eframe::egui::{Mesh, Rect, Shape, TextureId};

use super::Pen;
use super::node::card_colors;
use crate::canvas::scene::NodeView;
use crate::theme;

impl Pen<'_> {
    /// For cards so small that they show no text, sockets or rounded corners.
    pub(super) fn distant_cards<'a>(&self, cards: impl Iterator<Item = &'a NodeView>) {
        let pixels = self.painter.pixels_per_point();
        let on_screen = |rect: Rect| self.view.rect_to_screen(rect).round_to_pixels(pixels);
        let (mut plates, mut pictures) = (Mesh::default(), BTreeMap::<TextureId, Mesh>::new());
        for view in cards {
            let (rect, picture) = (on_screen(view.rect), on_screen(view.picture()));
            let [header, backdrop, tint] = card_colors(view, &self.context.body.nodes[&view.id]);
            plates.add_colored_rect(rect.with_max_y(picture.top()), header);
            plates.add_colored_rect(rect.with_min_y(picture.top()), theme::RAISED);
            if let Some(thumbnail) = self.context.thumbnails.get(&view.id) {
                let mesh = pictures.entry(thumbnail.texture).or_insert(Mesh::with_texture(thumbnail.texture));
                mesh.add_rect_with_uv(picture, thumbnail.uv, tint);
            } else {
                plates.add_colored_rect(picture, backdrop);
            }
        }
        self.painter.extend([plates].into_iter().chain(pictures.into_values()).map(Shape::from));
    }
}
