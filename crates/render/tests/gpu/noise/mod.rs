//! The noise kinds against brute force and statistics.

mod caustics;
mod cellular;
mod facets;
mod fbm;
mod generators;
mod hash;
mod oracle;
mod statistics;

use veinwork_graph::{Document, Node, Space};

use crate::support::document;

/// A material of one node, named `noise`.
fn single(space: Space, node: Node) -> Document {
    document(space, [("noise", node)])
}

fn channel(pixels: &[[f32; 4]], index: usize) -> Vec<f64> {
    pixels.iter().map(|pixel| f64::from(pixel[index])).collect()
}

/// Positions within `extent` of the origin on every axis, on a binary grid so that adding tiles is exact.
fn positions(count: usize, extent: f32) -> Vec<[f32; 3]> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..count).map(|_| [(); 3].map(|()| random.i32(-32768..32768) as f32 / 32768.0 * extent)).collect()
}
