//! The raster kinds against brute force in f64, and the passes that they run on.

mod blurs;
mod convergence;
mod extremes;
mod flood_fill;
mod levels;
mod morphology;
mod passes;
mod relief;

use veinwork_graph::{Document, Node, Pair, Space};
use veinwork_render::View;

use crate::support::{Probe, document};

/// A grid of pixels over a space.
#[derive(Clone, Copy, Debug)]
struct Sheet {
    space: Space,
    size: [i32; 2],
    region: [f64; 4],
}

/// Neither is square, nor a power of two.
const TILE: Sheet = Sheet { space: Space::Tile, size: [150, 117], region: [0.0, 0.0, 1.0, 1.0] };
const PLANE: Sheet = Sheet { space: Space::Plane, size: [161, 120], region: [-0.7, 2.0, 1.5, 0.9] };

impl Sheet {
    fn document<'a>(self, nodes: impl IntoIterator<Item = (&'a str, Node)>) -> Document {
        let [x, y, width, height] = self.region;
        let region = (self.space != Space::Tile).then_some((Pair(x, y), Pair(width, height)));
        Document { region, ..document(self.space, nodes) }
    }

    fn view(self) -> View {
        View {
            region: self.region.map(|number| number as f32),
            ..View::new(self.size.map(|side| side as u32))
        }
    }

    /// The first number of each field.
    #[track_caller]
    fn render<const N: usize>(self, probe: &mut Probe, document: &Document, fields: [&str; N]) -> [Image; N] {
        probe.images(document, fields, &self.view()).map(|pixels| self.channel(&pixels, 0))
    }

    fn channel(self, pixels: &[[f32; 4]], index: usize) -> Image {
        Image { sheet: self, values: pixels.iter().map(|pixel| pixel[index].into()).collect() }
    }

    /// The size of a pixel.
    fn pitch(self) -> [f64; 2] {
        [0, 1].map(|axis| self.region[2 + axis] / f64::from(self.size[axis]))
    }

    fn pixels(self) -> impl Iterator<Item = [i32; 2]> {
        (0..self.size[1]).flat_map(move |y| (0..self.size[0]).map(move |x| [x, y]))
    }

    /// Wraps in a tile, and otherwise clamps.
    fn index(self, [x, y]: [i32; 2]) -> usize {
        let inside = |at: i32, side: i32| {
            if self.space == Space::Tile { at.rem_euclid(side) } else { at.clamp(0, side - 1) }
        };
        (inside(y, self.size[1]) * self.size[0] + inside(x, self.size[0])) as usize
    }

    fn paint(self, value: impl FnMut([i32; 2]) -> f64) -> Image {
        Image { sheet: self, values: self.pixels().map(value).collect() }
    }
}

#[derive(Clone)]
struct Image {
    sheet: Sheet,
    values: Vec<f64>,
}

impl Image {
    fn at(&self, pixel: [i32; 2]) -> f64 {
        self.values[self.sheet.index(pixel)]
    }

    /// Bilinear, at an offset in tile widths from a pixel's centre.
    fn near(&self, pixel: [i32; 2], offset: [f64; 2]) -> f64 {
        let pitch = self.sheet.pitch();
        let (x, y) = (f64::from(pixel[0]) + offset[0] / pitch[0], f64::from(pixel[1]) + offset[1] / pitch[1]);
        let (left, top, across, down) = (x.floor() as i32, y.floor() as i32, x - x.floor(), y - y.floor());
        let row = |y| self.at([left, y]) * (1.0 - across) + self.at([left + 1, y]) * across;
        row(top) * (1.0 - down) + row(top + 1) * down
    }

    /// Asserts that the differences are within `[RMS, worst]`, at the pixels that the oracle answers for.
    #[track_caller]
    fn assert_matches(&self, case: &str, limits: [f64; 2], mut oracle: impl FnMut([i32; 2]) -> Option<f64>) {
        let errors: Vec<f64> =
            self.sheet.pixels().filter_map(|pixel| Some((self.at(pixel) - oracle(pixel)?).abs())).collect();
        let rms = (errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64).sqrt();
        let worst = errors.iter().copied().fold(0.0, f64::max);
        let space = self.sheet.space;
        assert!(rms <= limits[0] && worst <= limits[1], "{case} in {space:?}: RMS {rms}, worst {worst}");
    }
}

/// Thins a slow oracle's pixels to a scatter that still meets every edge.
fn one_in(count: i32, [x, y]: [i32; 2]) -> Option<()> {
    ((x + 3 * y) % count == 0).then_some(())
}

/// Smooth hills, in `value`.
fn hills() -> Node {
    Node::new("fbm").with("scale", 3).with("octaves", 2)
}
