//! Which part of the plane the 2D view shows, and which pixels that takes.

use eframe::egui::{Pos2, Rect, Response, Ui, Vec2, pos2, vec2};

use crate::preview::Piece;

/// The most pixels across one tile, beyond which `f32` positions show steps.
const MAX_TILE_PIXELS: f32 = 262_144.0;

/// The factor by which the wheel or a pinch over a picture asks to zoom.
pub fn wheel_zoom(ui: &Ui, picture: &Response) -> f32 {
    let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 240.0).exp());
    if picture.hovered() { factor } else { 1.0 }
}

/// The 2D view's pan and zoom.
#[derive(Clone, Copy, PartialEq)]
pub struct Viewport {
    /// The position in the middle of the view.
    centre: Pos2,
    /// 1 fits one tile.
    zoom: f32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self::fitting(1)
    }
}

impl Viewport {
    /// Shows this many tiles across.
    pub fn fitting(tiles: u8) -> Self {
        Self { centre: pos2(0.5, 0.5), zoom: 1.0 / f32::from(tiles) }
    }

    /// Pans with a drag, and zooms about the pointer.
    pub fn navigate(&mut self, ui: &Ui, picture: &Response) {
        let fitted = fitted_side(picture.rect);
        self.centre -= picture.drag_delta() / (fitted * self.zoom);
        let factor = wheel_zoom(ui, picture);
        if let Some(pointer) = picture.hover_pos().filter(|_| factor != 1.0) {
            let zoom = (self.zoom * factor).max(0.05).min(MAX_TILE_PIXELS / (fitted * ui.pixels_per_point()));
            self.centre += (pointer - picture.rect.center()) / fitted * (1.0 / self.zoom - 1.0 / zoom);
            self.zoom = zoom;
        }
    }

    /// Places the tile on whole pixels of the screen, so that what is rendered is shown unfiltered.
    pub fn place(&self, view: Rect, pixels_per_point: f32) -> Grid {
        let side = (fitted_side(view) * self.zoom * pixels_per_point).round().max(1.0);
        let origin = (view.center() * pixels_per_point - self.centre.to_vec2() * side).round();
        Grid { origin, side, pixels_per_point, view }
    }
}

fn fitted_side(view: Rect) -> f32 {
    (view.size().min_elem() - 16.0).max(1.0)
}

/// The tile's place on the screen.
pub struct Grid {
    /// Position (0, 0), in physical pixels.
    origin: Pos2,
    /// Physical pixels across one tile.
    pub side: f32,
    pixels_per_point: f32,
    view: Rect,
}

impl Grid {
    /// The position at a point of the screen.
    pub fn position_at(&self, point: Pos2) -> Pos2 {
        ((point * self.pixels_per_point - self.origin) / self.side).to_pos2()
    }

    /// Where an area of positions is on the screen.
    pub fn on_screen(&self, region: Rect) -> Rect {
        (region * self.side).translate(self.origin.to_vec2()) / self.pixels_per_point
    }

    /// What must be rendered to fill the view with `tiles` copies of the tile across, or else with the plane.
    pub fn pieces(&self, tiles: Option<u8>) -> Vec<Piece> {
        let visible = (self.view * self.pixels_per_point).translate(-self.origin.to_vec2());
        let spans = |axis: usize| {
            let (start, end) = (visible.min[axis].floor(), visible.max[axis].ceil());
            tiles.map_or_else(|| vec![(start, end)], |tiles| spans_in_tile(start, end, self.side, tiles))
        };
        let pairs = spans(1).into_iter().flat_map(|y| spans(0).into_iter().map(move |x| (x, y)));
        let pixels =
            pairs.map(|(x, y)| Rect::from_min_max(pos2(x.0, y.0), pos2(x.1, y.1))).filter(Rect::is_positive);
        pixels
            .map(|area| Piece { region: area / self.side, size: [area.width() as u32, area.height() as u32] })
            .collect()
    }
}

/// The offset of each copy of the tile, when there are `tiles` across.
pub fn copies(tiles: u8) -> impl Iterator<Item = Vec2> {
    let reach = i16::from(tiles / 2);
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| vec2(x.into(), y.into())))
}

/// The parts of one tile, `side` pixels long, that its copies show between two pixels.
fn spans_in_tile(start: f32, end: f32, side: f32, tiles: u8) -> Vec<(f32, f32)> {
    let reach = f32::from(tiles / 2) * side;
    let (start, end) = (start.max(-reach), end.min(reach + side));
    let (from, length) = (start.rem_euclid(side), end - start);
    match from + length - side {
        _ if length >= side => vec![(0.0, side)],
        over if over > 0.0 => vec![(from, side), (0.0, over)],
        _ => vec![(from, from + length)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_hold_exactly_the_pixels_that_show() {
        for tiles in [1, 3] {
            let reach = i32::from(tiles / 2) * 10;
            for (start, end) in (-25..35).flat_map(|start| (start..35).map(move |end| (start, end))) {
                let spans = spans_in_tile(start as f32, end as f32, 10.0, tiles);
                for pixel in 0..10 {
                    let shows = (start.max(-reach)..end.min(reach + 10)).any(|at| at.rem_euclid(10) == pixel);
                    let held = spans.iter().any(|&(from, to)| (from..to).contains(&(pixel as f32)));
                    assert_eq!(held, shows, "pixel {pixel} for {start}..{end} of {tiles} tiles");
                }
            }
        }
    }
}
