//! Draws how a picture's values are spread.

use eframe::egui::{Align2, Color32, Mesh, Rect, Ui, pos2, vec2};

use crate::preview::Histogram;
use crate::theme;
use crate::widgets::overlay;

pub fn paint_histogram(ui: &mut Ui, view: Rect, histogram: &Histogram) {
    let size = vec2((view.width() - 12.0).min(150.0), 66.0);
    let plate = Align2::RIGHT_TOP.align_size_within_rect(size, view.shrink(6.0));
    ui.painter().rect_filled(plate, theme::RADIUS, Color32::from_black_alpha(240));
    let plot = Rect::from_min_max(plate.min + vec2(6.0, 6.0), plate.max - vec2(6.0, 24.0));
    // Added together, the three make white where they agree.
    let additive =
        [(200, 30, 30), (10, 150, 20), (0, 30, 170)].map(|(r, g, b)| Color32::from_rgb_additive(r, g, b));
    let tallest = histogram.counts.iter().flatten().copied().max().unwrap_or(0).max(1);
    let mut mesh = Mesh::default();
    for (counts, color) in histogram.counts.iter().zip(additive) {
        let width = plot.width() / counts.len() as f32;
        for (bin, &count) in counts.iter().enumerate() {
            // The root keeps the rest readable beside one flat area's spike.
            let height = (count as f32 / tallest as f32).sqrt() * plot.height();
            let corner = pos2(plot.left() + width * bin as f32, plot.bottom() - height);
            mesh.add_colored_rect(Rect::from_min_size(corner, vec2(width, height)), color);
        }
    }
    ui.painter().add(mesh);
    let text = format!("{:.3}  to  {:.3}", histogram.least, histogram.greatest);
    overlay(ui, plate.expand(5.0), Align2::CENTER_BOTTOM, &text, theme::TEXT);
}
