//! The geometry of bricks and tiles.

use std::collections::HashMap;

use glam::DVec2;
use veinwork_graph::{Node, Space};
use veinwork_render::View;

use super::{assert_near, choices, fed, flat, random_points, rectangle, ring, to_polygon};
use crate::support::Probe;

/// The start and length of every brick near the tile in a row, in tile widths.
fn course(bond: &str, row: i32) -> Vec<(f64, f64)> {
    let odd = f64::from(row.rem_euclid(2));
    let even_bricks = |length: f64, shift: f64| {
        (-24..24).map(|index| ((f64::from(index) + shift) * length, length)).collect()
    };
    match bond {
        "running" => even_bricks(1.0 / 3.0, 0.25 * odd),
        "stack" => even_bricks(1.0 / 3.0, 0.0),
        "stepped" => even_bricks(1.0 / 3.0, 0.25 * f64::from(row)),
        "english" => even_bricks(1.0 / (3.0 + 3.0 * odd), 0.5 * odd),
        "flemish" => {
            let starts = (-8..8).map(|pair| 0.5 * f64::from(pair) + 0.25 * odd - 1.0 / 24.0);
            starts.flat_map(|start| [(start, 1.0 / 3.0), (start + 1.0 / 3.0, 1.0 / 6.0)]).collect()
        }
        _ => panic!("no oracle for `{bond}`"),
    }
}

#[test]
fn every_bond_lays_rounded_boxes_with_even_joints() {
    let points = random_points(400, -1.0, 2.0);
    let (rows, mortar, rounding) = (8.0, 0.2, 0.15);
    for bond in choices("bricks", "bond") {
        let node = Node::new("bricks")
            .with("bond", bond.as_str())
            .with("columns", 3)
            .with("rows", rows)
            .with("offset", 0.25);
        let document = fed(Space::Tile, node.with("mortar", mortar).with("rounding", rounding));
        let [edges, locals, centers] =
            Probe::new().at(&document, ["node.edge", "node.local", "node.center"], &points, 0.0);
        for (index, at) in points.iter().map(|at| flat(at)).enumerate() {
            let row = (at.y * rows).floor();
            let (start, length) =
                course(&bond, row as i32).into_iter().rfind(|brick| brick.0 <= at.x).unwrap();
            let size = DVec2::new(length, 1.0 / rows);
            let center = DVec2::new(start, row / rows) + size / 2.0;
            let core = rectangle(center * rows, size * rows / 2.0 - mortar / 2.0 - rounding);
            let edge = (rounding - to_polygon(&core, at * rows)).max(-mortar / 2.0);
            assert_near(&edges[index], &[edge], 1e-4, (&bond, at));
            assert_near(&centers[index], &center.to_array(), 1e-5, (&bond, at));
            assert_near(&locals[index], &((at - center) / size + 0.5).to_array(), 1e-4, (&bond, at));
        }
    }
}

/// Each id's share of the tile, checking that ids change only in the joints and keep to one centre.
fn areas_by_id(node: Node) -> Vec<f64> {
    const SIDE: usize = 192;
    let document = fed(Space::Tile, node.with("mortar", 0.2));
    let [ids, edges, centers] =
        Probe::new().images(&document, ["node.id", "node.edge", "node.center"], &View::new([SIDE as u32; 2]));
    let mut pieces = HashMap::new();
    for index in 0..SIDE * SIDE {
        let (area, center) = pieces.entry(ids[index][0].to_bits()).or_insert((0.0, flat(&centers[index])));
        *area += 1.0 / (SIDE * SIDE) as f64;
        let moved = flat(&centers[index]) - *center;
        assert!((moved - moved.round()).length() < 1e-5, "one id has two centres");
        for neighbour in [index / SIDE * SIDE + (index + 1) % SIDE, (index + SIDE) % (SIDE * SIDE)] {
            assert!(ids[neighbour] == ids[index] || edges[index][0] < 0.0, "an id changes inside a piece");
        }
    }
    pieces.into_values().map(|piece| piece.0).collect()
}

#[test]
fn uneven_planks_keep_one_id_each_across_the_tile_edge() {
    let node =
        Node::new("bricks").with("bond", "stack").with("columns", 3).with("rows", 5).with("random_offset", 1);
    let areas = areas_by_id(node.with("uneven_lengths", 1).with("uneven_rows", 1));
    assert_eq!(areas.len(), 15);
    assert!(
        areas.iter().any(|&area| area > 1.3 / 15.0) && areas.iter().any(|&area| area < 0.7 / 15.0),
        "{areas:?}"
    );
}

#[test]
fn tiles_have_one_id_for_each_piece() {
    let pieces = [
        ("hexagon", 5 * 6),
        ("triangle", 2 * 5 * 6),
        ("octagon", 2 * 5 * 5),
        ("herringbone", 64),
        ("square_herringbone", 72),
        ("basket", 72),
    ];
    for (pattern, count) in pieces {
        let areas =
            areas_by_id(Node::new("tiles").with("pattern", pattern).with("count", 5).with("ratio", 2));
        assert_eq!(areas.len(), count, "{pattern}");
    }
}

#[test]
fn tiles_are_regular_polygons_about_their_centres() {
    let points = random_points(300, -1.0, 1.0);
    for pattern in choices("tiles", "pattern") {
        let node = Node::new("tiles").with("pattern", pattern.as_str()).with("count", 1).with("ratio", 3);
        let document = fed(Space::Plane, node.with("mortar", 0).with("rounding", 0));
        let [edges, centers, seconds] =
            Probe::new().at(&document, ["node.edge", "node.center", "node.alternate"], &points, 0.0);
        for (index, at) in points.iter().enumerate() {
            let (origin, is_second) = (DVec2::ZERO, seconds[index][0] == 1.0);
            let plank = |degrees: f64| {
                let turn = DVec2::from_angle((degrees + 90.0 * f64::from(is_second)).to_radians());
                rectangle(origin, DVec2::new(1.5, 0.5))
                    .into_iter()
                    .map(|corner| turn.rotate(corner))
                    .collect()
            };
            let (corners, widths) = match pattern.as_str() {
                "hexagon" => (ring(origin, 6, 90.0, &[3_f64.sqrt().recip()]), 1.0),
                "triangle" => {
                    (ring(origin, 3, if is_second { -90.0 } else { 90.0 }, &[3_f64.sqrt().recip()]), 1.0)
                }
                "octagon" if is_second => (ring(origin, 4, 0.0, &[1.0 - 0.5_f64.sqrt()]), 1.0),
                "octagon" => (ring(origin, 8, 22.5, &[0.5 / 22.5_f64.to_radians().cos()]), 1.0),
                "herringbone" => (plank(45.0), 3.0),
                _ => (plank(0.0), 3.0),
            };
            let inside = -to_polygon(&corners, (flat(at) - flat(&centers[index])) * widths);
            assert_near(&edges[index], &[inside], 1e-4, (&pattern, at));
        }
    }
}
