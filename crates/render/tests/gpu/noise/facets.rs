//! Facets against what makes a faceted surface: planes that meet without gaps.

use std::collections::BTreeSet;

use veinwork_graph::{Node, Space};

use super::single;
use crate::support::Probe;

const SIDE: usize = 512;

fn blocks(probe: &mut Probe, scale: i32, flatness: f64, field: &str) -> Vec<f32> {
    let node = Node::new("facets").with("scale", scale).with("flatness", flatness).with("octaves", 1);
    probe.grey(&single(Space::Tile, node), field, SIDE as u32)
}

#[test]
fn faces_are_planes_that_meet_in_creases() {
    let mut probe = Probe::new();
    for flatness in [0.0, 0.4, 1.0] {
        let heights = blocks(&mut probe, 4, flatness, "noise.value");
        let at = |pixel: usize| heights[pixel % heights.len()];
        // Steps across the tile's edge count too. A block left out of the search would leave a cliff.
        let steps = (0..heights.len())
            .flat_map(|i| [i / SIDE * SIDE + (i + 1) % SIDE, i + SIDE].map(|j| at(j) - at(i)));
        let steepest = steps.map(f32::abs).fold(0.0, f32::max) * SIDE as f32 / 4.0;
        assert!((0.8..2.3).contains(&steepest), "the steepest slope is {steepest} for each cell");
        let level =
            (0..heights.len()).filter(|&i| (at(i) - 2.0 * at(i + SIDE) + at(i + 2 * SIDE)).abs() < 2e-6);
        let planar = level.count() as f64 / heights.len() as f64;
        assert!((0.85..0.99).contains(&planar), "{planar} of the surface is planar");
    }
}

#[test]
fn flatness_cuts_the_tops_off_and_each_block_has_an_id() {
    let mut probe = Probe::new();
    let [peaks, slabs] = [0.0, 1.0]
        .map(|flatness| blocks(&mut probe, 6, flatness, "noise.value").into_iter().fold(0.0, f32::max));
    assert!(peaks > 0.9 && slabs < 0.8, "peaks reach {peaks} and slabs {slabs}");
    let ids: BTreeSet<_> = blocks(&mut probe, 6, 0.0, "noise.id").into_iter().map(f32::to_bits).collect();
    assert!((33..=36).contains(&ids.len()), "{} blocks", ids.len());
}
