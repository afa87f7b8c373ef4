//! Where the space kinds read their input, and how they turn a material's normal.

use std::f64::consts::TAU;

use glam::DVec2;
use veinwork_graph::{Node, Space};

use super::{assert_field, assert_near, choices, fed, flat, point, random_points, with};
use crate::support::Probe;

/// Checks where a node reads its input, by giving it the position.
#[track_caller]
fn assert_reads(space: Space, node: Node, expected: impl Fn(f64, f64) -> [f64; 2]) {
    let document = fed(space, node.linked("input", "here.position"));
    assert_field(&document, "node.result", &random_points(200, 0.0, 1.0), 2e-4, |[x, y, _]| expected(x, y));
}

/// Turns clockwise from the top of the tile's centre, and the distance from there.
fn polar_of(x: f64, y: f64) -> (f64, f64) {
    ((x - 0.5).atan2(0.5 - y) / TAU, (x - 0.5).hypot(y - 0.5))
}

fn from_polar(turns: f64, distance: f64) -> [f64; 2] {
    [0.5 + distance * (TAU * turns).sin(), 0.5 - distance * (TAU * turns).cos()]
}

#[test]
fn a_mirror_keeps_one_side() {
    let mirror = |axis| Node::new("mirror").with("axis", axis).with("center", [0.3, 0.5]);
    assert_reads(Space::Plane, mirror("x"), |x, y| [x.min(0.6 - x), y]);
    assert_reads(Space::Plane, mirror("y").with("keep", "second"), |x, y| [x, y.max(1.0 - y)]);
    assert_reads(Space::Tile, mirror("both"), |x, y| [x.min(0.6 - x).max(x - 1.0), y.min(1.0 - y)]);
}

#[test]
fn a_kaleidoscope_reads_one_wedge() {
    for (mode, fold) in [("mirror", f64::abs as fn(f64) -> f64), ("rotate", |turns| turns)] {
        let node = Node::new("kaleidoscope").with("mode", mode).with("segments", 5).with("rotation", 36);
        assert_reads(Space::Tile, node, |x, y| {
            let (turns, distance) = polar_of(x, y);
            from_polar(fold((turns + 0.1).rem_euclid(0.2) - 0.1) + 0.1, distance)
        });
    }
}

#[test]
fn polar_bends_and_unrolls() {
    let polar = |mode| {
        Node::new("polar")
            .with("mode", mode)
            .with("radius", 0.4)
            .with("count", 3)
            .with("twist", 90)
            .with("background", -1)
    };
    let bent = |x, y| {
        let (turns, distance) = polar_of(x, y);
        let inward = 1.0 - distance / 0.4;
        [3.0 * (turns - 0.25 * inward).rem_euclid(1.0), inward]
    };
    assert_reads(Space::Tile, polar("endless"), bent);
    assert_reads(
        Space::Tile,
        polar("disc"),
        |x, y| if polar_of(x, y).1 > 0.4 { [-1.0; 2] } else { bent(x, y) },
    );
    assert_reads(Space::Tile, polar("unroll"), |x, y| from_polar(x / 3.0 + 0.25 * y, 0.4 * (1.0 - y)));
}

#[test]
fn repeat_shows_the_unit_square_in_each_cell() {
    let repeat = || Node::new("repeat").with("count", [3, 4]);
    let bounce = |cells: f64| 1.0 - (cells.rem_euclid(2.0) - 1.0).abs();
    assert_reads(Space::Tile, repeat(), |x, y| [(3.0 * x).fract(), (4.0 * y).fract()]);
    assert_reads(Space::Tile, repeat().with("mode", "mirror"), |x, y| [bounce(4.0 * x), bounce(4.0 * y)]);
    assert_reads(Space::Tile, repeat().with("stagger", 0.25), |x, y| {
        [(3.0 * x - 0.25 * ((4.0 * y).floor() % 2.0)).rem_euclid(1.0), (4.0 * y).fract()]
    });
}

#[test]
fn a_random_repeat_uses_all_eight_symmetries() {
    let document = fed(Space::Tile, Node::new("repeat").with("mode", "random").with("count", 16));
    let points: Vec<_> = (0..256)
        .map(|cell| point(DVec2::new(f64::from(cell % 16) + 0.1, f64::from(cell / 16) + 0.3) / 16.0))
        .collect();
    let [sources] = Probe::new().at(&document, ["node.position"], &points, 0.0);
    let tenths: std::collections::BTreeSet<_> =
        sources.iter().map(|at| (flat(at) * 10.0).round().as_ivec2().to_array()).collect();
    assert!(tenths.into_iter().eq([[1, 3], [1, 7], [3, 1], [3, 9], [7, 1], [7, 9], [9, 3], [9, 7]]));
}

#[test]
fn resample_reads_where_it_is_told() {
    let swapped = Node::new("combine").linked("x", "xyz.y").with("y", 0.25);
    let node = Node::new("resample").linked("input", "here.position").linked("position", "swapped.vector");
    let document = with(fed(Space::Tile, node), [("swapped", swapped)]);
    assert_field(&document, "node.result", &random_points(20, 0.0, 1.0), 1e-6, |[_, y, _]| [y, 0.25]);
}

#[test]
fn shear_slides_the_bottom_edge_right_and_then_the_right_edge_down() {
    let node = Node::new("shear").with("slant_x", 0.75).with("slant_y", -2).linked("input", "here.position");
    let document = fed(Space::Plane, node);
    let sources = random_points(20, -1.0, 1.0);
    let slide = |&[x, y, _]: &[f32; 3]| [x + 0.75 * y, y - 2.0 * (x + 0.75 * y), 0.0];
    let shown_at: Vec<_> = sources.iter().map(slide).collect();
    for read in Probe::new().at(&document, ["node.result", "node.position"], &shown_at, 0.0) {
        for (found, source) in read.iter().zip(&sources) {
            assert_near(found, &flat(source).to_array(), 1e-5, source);
        }
    }
}

/// The material is a slope whose normal matches its height, which must still be so afterwards.
#[test]
fn normals_keep_leaning_downhill() {
    let height = Node::new("expression").with("formula", "0.3 * x + 0.4 * y");
    let slope =
        Node::new("material").linked("height", "height.result").with("normal", [-0.3, 0.4, 0.75_f64.sqrt()]);
    // Polar stretches its input, except at the distance where a lap is as long as the radius.
    let places = (0..40).map(|step| DVec2::from(from_polar(f64::from(step) / 40.0 + 0.011, 0.5 / TAU)));
    let places: Vec<_> = places.collect();
    for (kind, input) in [("mirror", "axis"), ("kaleidoscope", "mode"), ("polar", "mode"), ("repeat", "mode")]
    {
        for choice in choices(kind, input) {
            let mut node = Node::new(kind).with(input, choice.as_str()).linked("input", "slope.material");
            if kind == "kaleidoscope" {
                node = node.with("rotation", 20);
            }
            let channels = Node::new("split_material").linked("material", "node.result");
            let document = with(
                fed(Space::Tile, node),
                [("height", height.clone()), ("slope", slope.clone()), ("channels", channels)],
            );
            let place =
                |at: DVec2| if choice == "unroll" { DVec2::new(at.x * 6.0, 1.0 - 1.0 / TAU) } else { at };
            let points: Vec<_> = places
                .iter()
                .flat_map(|&at| [DVec2::ZERO, DVec2::X, DVec2::Y].map(|step| point(place(at) + step * 2e-4)))
                .collect();
            let [heights, normals] =
                Probe::new().at(&document, ["channels.height", "channels.normal"], &points, 0.0);
            for (heights, normals) in heights.chunks(3).zip(normals.chunks(3)) {
                let uphill =
                    flat(&[heights[1][0] - heights[0][0], heights[2][0] - heights[0][0]]).normalize();
                assert_near(
                    &normals[0],
                    &[-0.5 * uphill.x, 0.5 * uphill.y, 0.75_f64.sqrt()],
                    0.01,
                    (kind, &choice),
                );
            }
        }
    }
}
