//! The marks on a thumbnail: problems, muting, tiling, buffers and cost.

use eframe::egui::{Align2, Color32, Vec2, vec2};
use veinwork_graph::{Node, Severity};

use super::Pen;
use super::node::DETAIL_ZOOM;
use crate::canvas::scene::NodeView;
use crate::panel::Notes;
use crate::theme::{self, icon};

/// A node says its cost unasked from this share of the material's work, and this many operations a pixel.
const COSTLY_SHARE: f32 = 0.2;
const COSTLY: f64 = 2000.0;

impl Pen<'_> {
    /// Plates along the top of the thumbnail, and the cost at its foot.
    pub(super) fn badges(&self, view: &NodeView, node: &Node, problem: Option<Severity>, is_hovered: bool) {
        let picture = view.picture().shrink(5.0);
        let scale = (0.75 / self.view.zoom).clamp(1.0, 2.0);
        let mut corner = picture.right_top();
        for (glyph, color, _) in badges(node, problem, self.context.notes_of(&view.id)) {
            let plate = Align2::RIGHT_TOP.anchor_size(corner, Vec2::splat(20.0 * scale));
            self.painter.rect_filled(
                self.view.rect_to_screen(plate),
                self.radius(5.0),
                Color32::from_black_alpha(205),
            );
            self.text(
                plate.center(),
                Align2::CENTER_CENTER,
                glyph,
                self.font(14.0 * scale, false),
                color,
                f32::INFINITY,
            );
            corner.x -= plate.width() + 3.0;
        }
        let notes = self.context.notes_of(&view.id).filter(|_| self.view.zoom >= DETAIL_ZOOM);
        if let Some(notes) = notes.filter(|notes| {
            notes.cost_share >= COSTLY_SHARE && notes.cost >= COSTLY || is_hovered && notes.cost > 0.0
        }) {
            let plate = Align2::RIGHT_BOTTOM.anchor_size(picture.right_bottom(), vec2(46.0, 16.0));
            self.painter.rect_filled(
                self.view.rect_to_screen(plate),
                self.radius(5.0),
                Color32::from_black_alpha(185),
            );
            let text = format!("{} {:.0}%", icon::GAUGE, notes.cost_share * 100.0);
            self.text(
                plate.center(),
                Align2::CENTER_CENTER,
                &text,
                self.font(10.0, false),
                theme::TEXT,
                f32::INFINITY,
            );
        }
    }
}

/// The icon, colour and meaning of each of a node's badges.
pub fn badges(
    node: &Node,
    problem: Option<Severity>,
    notes: Option<&Notes>,
) -> impl Iterator<Item = (&'static str, Color32, &'static str)> + use<> {
    // These two come with warnings, which need no second badge.
    let (loses_tiling, buffered) = notes.map_or((false, false), |notes| (notes.loses_tiling, notes.buffered));
    [
        (problem == Some(Severity::Error), icon::WARNING_OCTAGON, theme::ERROR, "It has an error"),
        (
            problem == Some(Severity::Warning) && !loses_tiling && !buffered,
            icon::WARNING,
            theme::WARNING,
            "It has a warning",
        ),
        (node.muted, icon::PROHIBIT, theme::TEXT, "Muted: it passes its input through"),
        (loses_tiling, icon::SQUARE_SPLIT_HORIZONTAL, theme::WARNING, "The material stops tiling here"),
        (buffered, icon::DATABASE, theme::ACCENT, "Buffered automatically, because it is read many times"),
    ]
    .into_iter()
    .filter_map(|(shown, glyph, color, meaning)| shown.then_some((glyph, color, meaning)))
}
