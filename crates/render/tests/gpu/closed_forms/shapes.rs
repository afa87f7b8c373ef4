//! Distance fields, waves, gradients and checkers.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use veinwork_graph::{Node, Space};

use super::{assert_field, fed, random_points, rectangle, ring, smoothstep, to_polygon, with};

type Form<'a, T> = &'a dyn Fn(T) -> f64;

const CENTER: DVec2 = DVec2::new(0.8, 0.3);

/// An arc of the circle through a leaf's tips and one side, and the same turned about.
fn leaf(length: f64, width: f64) -> Vec<DVec2> {
    let radius = (length * length + width * width) / (2.0 * width);
    let arc = (0..400).map(|step| length * (f64::from(step) / 200.0 - 1.0));
    let arc: Vec<_> = arc.map(|x| DVec2::new(x, (radius * radius - x * x).sqrt() - radius + width)).collect();
    arc.iter().copied().chain(arc.iter().map(|&at| -at)).collect()
}

#[test]
fn shapes_give_the_distance_to_their_outline_across_the_tile() {
    let shape = |name| Node::new("shape").with("shape", name).with("radius", 0.3);
    let origin = DVec2::ZERO;
    // Each is a polygon grown by a radius.
    let cases = [
        (shape("circle"), vec![origin], 0.3),
        (shape("box"), rectangle(origin, DVec2::new(0.3, 0.15)), 0.0),
        (shape("box").with("rounding", 0.4), rectangle(origin, DVec2::new(0.24, 0.09)), 0.06),
        (shape("polygon").with("sides", 3), ring(origin, 3, -90.0, &[0.3]), 0.0),
        (shape("polygon").with("sides", 8).with("rounding", 0.5), ring(origin, 8, -90.0, &[0.15]), 0.15),
        (shape("star").with("inner", 0.4), ring(origin, 10, -90.0, &[0.3, 0.12]), 0.0),
        (shape("line"), vec![DVec2::X * -0.3, DVec2::X * 0.3], 0.05),
        (shape("leaf"), leaf(0.3, 0.15), 0.0),
    ];
    for (node, corners, grown) in cases {
        let turned: Vec<_> =
            corners.iter().map(|&at| CENTER + DVec2::from_angle(25_f64.to_radians()).rotate(at)).collect();
        let document = fed(Space::Tile, node.with("center", CENTER.to_array()).with("rotation", 25));
        assert_field(&document, "node.distance", &random_points(200, 0.0, 1.0), 5e-5, |[x, y, _]| {
            let copies =
                (0..9).map(|copy| DVec2::new(x + f64::from(copy % 3 - 1), y + f64::from(copy / 3 - 1)));
            [copies.map(|at| to_polygon(&turned, at)).fold(f64::MAX, f64::min) - grown]
        });
    }
}

#[test]
fn a_ring_has_a_soft_mask_and_a_bevel() {
    let node = Node::new("shape").with("outline", 0.2).with("softness", 0.04).with("bevel", 0.05);
    let inside = |[x, y, _]: [f64; 3]| 0.1 - ((x - 0.5).hypot(y - 0.5) - 0.3).abs();
    let (document, points) = (fed(Space::Plane, node), random_points(300, 0.0, 1.0));
    assert_field(&document, "node.mask", &points, 1e-4, |at| [smoothstep(-0.02, 0.02, inside(at))]);
    assert_field(&document, "node.height", &points, 1e-4, |at| {
        [1.0 - (1.0 - (inside(at) / 0.05).clamp(0.0, 1.0)).powi(2)]
    });
}

#[test]
fn booleans_are_sharp_or_smooth_minima() {
    for smoothness in [0.0, 0.3] {
        let least = |a: f64, b: f64| {
            a.min(b) - (smoothness - (a - b).abs()).max(0.0).powi(2) / (4.0 * smoothness).max(1e-9)
        };
        for (op, flip_a, flip_b) in [("union", 1.0, 1.0), ("subtract", -1.0, 1.0), ("intersect", -1.0, -1.0)]
        {
            let node = Node::new("shape_boolean").with("op", op).with("smoothness", smoothness);
            let document = fed(Space::Plane, node.linked("a", "xyz.x").linked("b", "xyz.y"));
            assert_field(&document, "node.distance", &random_points(100, -0.5, 0.5), 1e-5, |[a, b, _]| {
                [flip_a * least(flip_a * a, flip_b * b)]
            });
        }
    }
}

#[test]
fn waves_follow_their_closed_forms_in_every_space() {
    let wave = || {
        Node::new("wave")
            .with("count", 5)
            .with("rotation", 30)
            .with("tilt", 60)
            .with("phase", 0.1)
            .with("distortion", 0.1)
            .with("strength", 2)
    };
    let flat = DVec2::from_angle(30_f64.to_radians()) * 5.0;
    let middle = DVec3::new(0.5, 0.5, 0.0);
    let cases: [(Space, Node, Form<DVec3>); 5] = [
        (Space::Tile, wave().with("rotation", 35), &|at| 4.0 * at.x + 3.0 * at.y),
        (Space::Plane, wave(), &|at| flat.dot(at.truncate())),
        (Space::Solid, wave(), &|at| (0.5 * flat).extend(2.5 * 3_f64.sqrt()).dot(at)),
        (Space::Solid, wave().with("pattern", "rings"), &|at| 5.0 * (at - middle).truncate().length()),
        (Space::Solid, wave().with("pattern", "spheres"), &|at| 5.0 * at.distance(middle)),
    ];
    let points = random_points(100, -1.0, 2.0);
    for (space, node, waves) in cases {
        assert_field(&fed(space, node), "node.value", &points, 1e-4, |at| {
            [0.5 - 0.5 * (TAU * (waves(at.into()) + 0.3)).cos()]
        });
    }
    let profiles: [(&str, Form<f64>); 4] = [
        ("triangle", &|x| (4.0 * x).min((1.0 - x) / 0.75)),
        ("saw", &|x| x),
        ("square", &|x| smoothstep(0.355, 0.395, x) - smoothstep(0.605, 0.645, x)),
        ("round", &|x| (1.0 - (2.0 * x - 1.0).powi(2)).sqrt()),
    ];
    for (profile, height) in profiles {
        let node = Node::new("wave").with("count", 1).with("profile", profile).with("width", 0.25);
        assert_field(&fed(Space::Tile, node), "node.value", &points, 1e-4, |at| {
            [height(at[0].rem_euclid(1.0))]
        });
    }
}

#[test]
fn gradients_follow_their_closed_forms() {
    let cases: [(&str, Form<(f64, f64)>); 4] = [
        ("radial", &|(x, y)| 1.0 - x.hypot(y) / 0.4),
        ("square", &|(x, y)| 1.0 - x.abs().max(y.abs()) / 0.4),
        ("linear", &|(_, y)| 0.5 + y / 0.8),
        ("angular", &|(x, y)| (y.atan2(x) / TAU).rem_euclid(1.0)),
    ];
    for (shape, value) in cases {
        let node = Node::new("gradient").with("shape", shape).with("radius", 0.4).with("rotation", 90);
        assert_field(
            &fed(Space::Tile, node),
            "node.value",
            &random_points(100, 0.0, 1.0),
            1e-4,
            |[x, y, _]| [value((x - 0.5, y - 0.5)).clamp(0.0, 1.0)],
        );
    }
}

#[test]
fn a_checker_is_even_in_a_tile_and_cubic_in_a_solid() {
    let node = Node::new("checker").with("count", [5, 2, 3]);
    let parity = |cells: [f64; 3]| [cells.map(f64::floor).iter().sum::<f64>().rem_euclid(2.0)];
    let points = random_points(200, -1.0, 2.0);
    assert_field(&fed(Space::Tile, node.clone()), "node.value", &points, 0.0, |[x, y, _]| {
        parity([6.0 * x, 2.0 * y, 0.0])
    });
    assert_field(&fed(Space::Solid, node), "node.value", &points, 0.0, |[x, y, z]| {
        parity([5.0 * x, 2.0 * y, 3.0 * z])
    });
}

/// The search around a position would cut a scratch that reached too far, and the cut would lie
/// along the border of a cell.
#[test]
fn scratches_are_never_cut_at_a_cell_border() {
    let node = Node::new("scratches")
        .with("count", 16)
        .with("width", 0.5)
        .with("bend", 1)
        .with("variation", 0)
        .with("layers", 1);
    let moved =
        Node::new("warp").linked("input", "node.value").with("offset", [-2e-6, -2e-6]).with("strength", 1);
    let jump =
        Node::new("math").with("op", "difference").linked("a", "node.value").linked("b", "moved.result");
    let document = with(fed(Space::Tile, node), [("moved", moved), ("jump", jump)]);
    let borders: Vec<_> = random_points(20_000, 0.0, 1.0)
        .iter()
        .map(|at| [(at[0] * 16.0).floor() / 16.0 + 1e-6, at[1], 0.0])
        .collect();
    assert_field(&document, "jump.result", &borders, 0.01, |_| [0.0]);
}
