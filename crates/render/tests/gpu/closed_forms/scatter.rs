//! Scatter against a brute-force search over every stamp.

use std::collections::BTreeMap;

use glam::DVec2;
use veinwork_graph::{Document, Node, Space};
use veinwork_render::View;

use super::{assert_near, fed, flat, random_points, with};
use crate::support::Probe;

const CELLS: [i32; 2] = [3, 4];
const STAMPS: usize = 24;

/// Equal stamps, with a cone for the stamp and `across.result` rising from left to right.
fn cones(size: f64, change: impl Fn(Node) -> Node) -> Document {
    let node =
        Node::new("scatter").with("count", CELLS).with("stagger", 0.5).with("size", size).with("seed", 7);
    let node = node.with("random_size", 0).with("random_value", 0).linked("stamp", "cone.value");
    let across = Node::new("expression").with("formula", "x");
    let left = Node::new("expression").with("formula", "x < 0.5");
    with(
        fed(Space::Tile, change(node)),
        [("cone", Node::new("gradient")), ("across", across), ("left", left)],
    )
}

/// The centre of each stamp by id, found from small ones, whose place does not depend on their size.
fn stamps(probe: &mut Probe) -> BTreeMap<u32, DVec2> {
    let [ids, centers] =
        probe.images(&cones(0.2, |node| node), ["node.id", "node.center"], &View::new([128; 2]));
    let found = ids.iter().zip(&centers).filter(|(id, _)| id[0] > 0.0);
    let stamps: BTreeMap<_, _> =
        found.map(|(id, center)| (id[0].to_bits(), flat(center).rem_euclid(DVec2::ONE))).collect();
    assert_eq!(stamps.len(), STAMPS);
    stamps
}

/// Every stamp in the tile and the 24 around it.
fn copies(stamps: &BTreeMap<u32, DVec2>) -> impl Iterator<Item = (u32, DVec2)> {
    let shift = |copy: i32| DVec2::new(f64::from(copy % 5 - 2), f64::from(copy / 5 - 2));
    stamps.iter().flat_map(move |(&id, &center)| (0..25).map(move |copy| (id, center + shift(copy))))
}

/// `scale` gives the share of its size that the stamp with a centre has; 0 drops it.
fn assert_piles(document: &Document, size: f64, scale: impl Fn(DVec2) -> f64) {
    let mut probe = Probe::new();
    let stamps = stamps(&mut probe);
    let points = random_points(500, 0.0, 1.0);
    let [heights, ids, centers] = probe.at(document, ["node.height", "node.id", "node.center"], &points, 0.0);
    let adds = document.nodes["node"].values.get("overlap") == Some(&"add".into());
    let radius = size / 2.0 / f64::from(CELLS[1]);
    let scaled: Vec<_> =
        copies(&stamps).map(|(id, center)| (id, center, scale(center.rem_euclid(DVec2::ONE)))).collect();
    for (index, at) in points.iter().map(|at| flat(at)).enumerate() {
        let cones =
            scaled.iter().map(|&(id, center, scale)| (scale - at.distance(center) / radius, id, center));
        let cones: Vec<_> = cones.filter(|cone| cone.0 > 0.0).collect();
        let (top, id, center) =
            cones.iter().copied().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, 0, at));
        assert_near(
            &heights[index],
            &[if adds { cones.iter().map(|cone| cone.0).sum() } else { top }],
            2e-4,
            at,
        );
        assert_eq!(ids[index][0].to_bits(), id, "at {at}");
        assert_near(&centers[index], &center.to_array(), 1e-5, at);
    }
}

#[test]
fn the_highest_stamp_wins_and_none_is_cut_off_at_any_size() {
    for size in [0.7, 2.0, 8.0] {
        assert_piles(&cones(size, |node| node), size, |_| 1.0);
    }
}

#[test]
fn overlapping_stamps_can_add() {
    assert_piles(&cones(5.0, |node| node.with("overlap", "add")), 5.0, |_| 1.0);
}

#[test]
fn masks_are_read_at_the_centre_of_each_stamp() {
    let document =
        cones(3.0, |node| node.linked("density", "left.result").linked("size_mask", "across.result"));
    assert_piles(&document, 3.0, |center| if center.x < 0.5 { center.x } else { 0.0 });
}

#[test]
fn stamps_that_avoid_each_other_stop_halfway_to_the_nearest() {
    let stamps = stamps(&mut Probe::new());
    // A linked stamp may fill its square, so it keeps the circle around that clear.
    let diagonal = 2_f64.sqrt() / f64::from(CELLS[1]);
    assert_piles(&cones(1.0, |node| node.with("overlap", "avoid")), 1.0, |center| {
        let gaps = copies(&stamps).map(|other| other.1.distance(center)).filter(|&gap| gap > 1e-6);
        gaps.fold(diagonal, f64::min) / diagonal
    });
}

#[test]
fn density_is_the_share_of_stamps_that_are_kept() {
    let node = Node::new("scatter")
        .with("count", 64)
        .with("layers", 1)
        .with("jitter", 0)
        .with("size", 0.9)
        .with("density", 0.3);
    let masks = Probe::new().grey(&fed(Space::Tile, node), "node.mask", 64);
    assert_near(&[masks.iter().sum::<f32>() / masks.len() as f32], &[0.3], 0.025, "the share");
}

#[test]
fn a_stamp_turns_clockwise_with_its_paint_and_its_normal() {
    let node =
        Node::new("scatter").with("shape", "square").with("count", 1).with("layers", 1).with("jitter", 0);
    let node =
        node.with("size", [0.8, 0.4]).with("random_size", 0).with("random_rotation", 0).with("rotation", 90);
    let paint = Node::new("material").linked("base_color", "here.position").with("normal", [0.6, 0.0, 0.8]);
    let channels = Node::new("split_material").linked("material", "node.result");
    let document = with(
        fed(Space::Tile, node.linked("paint", "paint.material")),
        [("paint", paint), ("channels", channels)],
    );
    let fields = ["node.local", "channels.base_color", "channels.normal", "node.mask"];
    let [locals, colors, normals, masks] =
        Probe::new().at(&document, fields, &[[0.4, 0.8, 0.0], [0.8, 0.5, 0.0]], 0.0);
    assert_near(&locals[0], &[0.875, 0.75], 1e-5, "local");
    assert_near(&colors[0], &[0.875, 0.75], 1e-5, "paint");
    assert_near(&normals[0], &[0.0, -0.6, 0.8], 1e-5, "a normal to the right now points down");
    assert_eq!([masks[0][0], masks[1][0]], [1.0, 0.0]);
}

#[test]
fn tilted_stamps_lap_over_the_row_below() {
    let node = Node::new("scatter")
        .with("shape", "square")
        .with("count", 4)
        .with("layers", 1)
        .with("jitter", 0)
        .with("tilt", 1);
    let document =
        fed(Space::Tile, node.with("size", [1, 2]).with("random_size", 0).with("random_rotation", 0));
    // The stamp's bottom is at 0.375, which is the centre of the next.
    let [centers] = Probe::new().at(&document, ["node.center"], &[[0.1, 0.36, 0.0], [0.1, 0.39, 0.0]], 0.0);
    assert_near(&[centers[0][1], centers[1][1]], &[0.125, 0.375], 1e-6, "rows");
}
