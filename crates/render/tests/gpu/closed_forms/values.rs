//! Arithmetic, ranges, curves and random values.

use glam::{DQuat, DVec3};
use veinwork_graph::{Node, Space};

use super::{assert_field, assert_near, choices, fed, random_points, smoothstep, with};
use crate::support::Probe;

fn math_oracle(op: &str, [a, b, c]: [f64; 3]) -> f64 {
    let or_zero = |number: f64| if number.is_finite() { number } else { 0.0 };
    let fillet = if c > 0.0 { (c - (a - b).abs()).max(0.0).powi(2) / (4.0 * c) } else { 0.0 };
    match op {
        "add" => a + b,
        "subtract" => a - b,
        "multiply" => a * b,
        "divide" => or_zero(a / b),
        "multiply_add" => a * b + c,
        "power" => or_zero(a.powf(b)),
        "exp" => a.exp(),
        "log" => a.max(1e-30).ln(),
        "sqrt" => or_zero(a.sqrt()),
        "abs" => a.abs(),
        "negate" => -a,
        "sign" => or_zero(a / a.abs()),
        "difference" => (a - b).abs(),
        "min" => a.min(b),
        "max" => a.max(b),
        "smooth_min" => a.min(b) - fillet,
        "smooth_max" => a.max(b) + fillet,
        "clamp" => a.clamp(b.min(c), b.max(c)),
        "saturate" => a.clamp(0.0, 1.0),
        "less_than" => (a < b).into(),
        "greater_than" => (a > b).into(),
        "equal" => ((a - b).abs() <= c).into(),
        "floor" => a.floor(),
        "ceil" => a.ceil(),
        "round" => (a + 0.5).floor(),
        "fract" => a.rem_euclid(1.0),
        "modulo" => or_zero((a % b + b) % b),
        "snap" if b == 0.0 => a,
        "snap" => (a / b + 0.5).floor() * b,
        "ping_pong" => or_zero(b * (a / b * std::f64::consts::PI).cos().acos() / std::f64::consts::PI),
        "sin" => a.sin(),
        "cos" => a.cos(),
        "tan" => a.tan(),
        "asin" => a.clamp(-1.0, 1.0).asin(),
        "acos" => a.clamp(-1.0, 1.0).acos(),
        "atan" => a.atan(),
        "atan2" => a.atan2(b),
        _ => panic!("no oracle for `{op}`"),
    }
}

#[test]
fn math_agrees_with_f64() {
    let mut points = random_points(200, -3.0, 3.0);
    let whole = [-2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0, 2.5];
    points.extend(whole.iter().flat_map(|&a| whole.map(|b| [a, b, 0.25])));
    for op in choices("math", "op") {
        let node = Node::new("math")
            .with("op", op.as_str())
            .linked("a", "xyz.x")
            .linked("b", "xyz.y")
            .linked("c", "xyz.z");
        // WGSL allows its inverse sine and cosine this much.
        let tolerance = if ["asin", "acos", "tan"].contains(&op.as_str()) { 1e-3 } else { 2e-5 };
        assert_field(&fed(Space::Solid, node), "node.result", &points, tolerance, |at| {
            [math_oracle(&op, at)]
        });
    }
}

#[test]
fn math_works_on_each_channel_and_keeps_the_alpha_of_a() {
    let node = Node::new("math").with("op", "multiply").with("a", [0.5, 0.25, 2.0, 0.4]).with("b", [2, 3, 4]);
    assert_field(&fed(Space::Tile, node), "node.result", &[[0.0; 3]], 1e-6, |_| [1.0, 0.75, 8.0, 0.4]);
}

#[test]
fn tiling_is_followed_through_arithmetic_on_positions() {
    let math = |op: &str| Node::new("math").with("op", op).linked("a", "here.position");
    let swapped = Node::new("combine").linked("x", "xyz.y").linked("y", "xyz.x");
    let cases = [
        (math("add").linked("b", "noise.vector"), "node.result", true),
        (math("subtract").with("b", 0.3), "node.result", true),
        (math("multiply").with("b", [2, -3]), "node.result", true),
        (math("fract"), "node.result", true),
        (swapped, "node.vector", true),
        (math("multiply").with("b", 1.5), "node.result", false),
        (math("multiply").linked("b", "noise.value"), "node.result", false),
        (math("sqrt"), "node.result", false),
    ];
    let mut probe = Probe::new();
    for (node, output, tiles) in cases {
        let others = [
            ("noise", Node::new("fbm").with("octaves", 1)),
            ("rings", Node::new("gradient").linked("position", output)),
        ];
        let document = with(fed(Space::Tile, node.clone()), others);
        assert_eq!(probe.plan(&document, &["rings.value"]).report.tiling_lost.is_empty(), tiles, "{node:?}");
        let [values] =
            probe.at(&document, ["rings.value"], &[[0.3125, 0.4375, 0.0], [1.3125, 1.4375, 0.0]], 0.0);
        assert_eq!((values[0][0] - values[1][0]).abs() < 1e-4, tiles, "{node:?}");
    }
}

#[test]
fn vector_math_agrees_with_f64() {
    let b = DVec3::new(0.5, -1.0, 2.0);
    for op in choices("vector_math", "op") {
        let node =
            Node::new("vector_math").with("op", op.as_str()).with("b", b.to_array()).with("rotation", 40);
        let oracle = |at: [f64; 3]| {
            let a = DVec3::from(at);
            match op.as_str() {
                "length" => DVec3::splat(a.length()),
                "distance" => DVec3::splat(a.distance(b)),
                "dot" => DVec3::splat(a.dot(b)),
                "angle" => DVec3::splat(a.angle_between(b).to_degrees()),
                "heading" => DVec3::splat(a.y.atan2(a.x).to_degrees()),
                "normalize" => a.normalize(),
                "cross" => a.cross(b),
                "project" => a.project_onto(b),
                "reflect" => a.reflect(b.normalize()),
                "rotate" => DQuat::from_axis_angle(b.normalize(), 40_f64.to_radians()) * a,
                _ => panic!("no oracle for `{op}`"),
            }
        };
        let document = fed(Space::Solid, node.linked("a", "here.position"));
        assert_field(&document, "node.vector", &random_points(50, -2.0, 2.0), 2e-4, |at| {
            oracle(at).to_array()
        });
    }
}

#[track_caller]
fn assert_maps(node: Node, expected: impl Fn(f64) -> f64) {
    let mut points = random_points(100, -0.5, 1.5);
    points.extend([[0.0; 3], [0.5; 3], [1.0; 3]]);
    assert_field(&fed(Space::Plane, node.linked("input", "xyz.x")), "node.result", &points, 1e-5, |at| {
        [expected(at[0])]
    });
}

#[test]
fn smoothstep_rises_falls_and_steps() {
    let between = |low: f64, high: f64| Node::new("smoothstep").with("low", low).with("high", high);
    assert_maps(between(0.2, 0.7), |x| smoothstep(0.2, 0.7, x));
    assert_maps(between(0.7, 0.2), |x| 1.0 - smoothstep(0.2, 0.7, x));
    assert_maps(between(0.5, 0.5), |x| (x >= 0.5).into());
}

#[test]
fn ranges_and_levels_follow_their_closed_forms() {
    let ranged = |kind| {
        Node::new(kind).with("in_low", 0.2).with("in_high", 0.6).with("out_low", 3).with("out_high", 1)
    };
    assert_maps(ranged("map_range"), |x| (4.0 - 5.0 * x).clamp(1.0, 3.0));
    assert_maps(ranged("map_range").with("clamp", false), |x| 4.0 - 5.0 * x);
    assert_maps(ranged("levels").with("gamma", 2), |x| 3.0 - 2.0 * (2.5 * x - 0.5).clamp(0.0, 1.0).sqrt());
    assert_maps(Node::new("invert"), |x| 1.0 - x);
    assert_maps(Node::new("posterize").with("steps", 4), |x| (4.0 * x).floor().clamp(0.0, 3.0) / 3.0);
    assert_maps(Node::new("posterize").with("steps", 2).with("softness", 0.4), |x| smoothstep(0.4, 0.6, x));
}

#[test]
fn curves_follow_their_closed_forms() {
    let curve = |interpolation| {
        Node::new("curve")
            .with("interpolation", interpolation)
            .with("points", [[0.0, 0.0], [0.5, 1.0], [1.0, 0.0]])
    };
    let tent = |x: f64| (1.0 - (2.0 * x - 1.0).abs()).max(0.0);
    assert_maps(curve("linear"), tent);
    assert_maps(curve("constant"), |x| (0.5..1.0).contains(&x).into());
    // The one cubic that leaves at the chord's slope and arrives level.
    assert_maps(curve("spline"), |x| tent(x) + tent(x).powi(2) - tent(x).powi(3));
    assert_maps(Node::new("curve").with("points", [[0.0, 0.0], [0.1, 0.2], [1.0, 2.0]]), |x| {
        2.0 * x.clamp(0.0, 1.0)
    });
}

#[test]
fn a_spline_is_smooth_and_never_overshoots() {
    let knots = [[0.0, 0.0], [0.4, 0.05], [0.5, 0.9], [0.7, 0.9], [1.0, 1.0]];
    let document = fed(Space::Plane, Node::new("curve").with("points", knots).linked("input", "xyz.x"));
    let points: Vec<_> = (0..=2000).map(|step| [step as f32 / 2000.0; 3]).collect();
    let [heights] = Probe::new().at(&document, ["node.result"], &points, 0.0);
    for [x, y] in knots {
        assert_near(&heights[(x * 2000.0) as usize], &[y], 1e-5, x);
    }
    let slopes: Vec<f32> = heights.windows(2).map(|pair| (pair[1][0] - pair[0][0]) * 2000.0).collect();
    assert!(slopes.iter().all(|&slope| slope > -1e-3));
    assert!(
        slopes.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.3),
        "straight segments would jump by 8"
    );
}

#[test]
fn an_expression_reads_its_inputs_the_position_and_the_time() {
    let node = Node::new("expression").with("formula", "a * x - b * y + c * z ^ 2 + d * t");
    let document = fed(Space::Solid, node.with("a", 2).with("b", 3).with("c", 5).with("d", 7));
    let [found] = Probe::new().at(&document, ["node.result"], &[[1.0, 10.0, -2.0]], 0.5);
    assert_near(&found[0], &[2.0 - 30.0 + 20.0 + 3.5], 1e-5, "the formula");
}

#[test]
fn random_values_are_even_independent_and_fixed_by_the_id() {
    let random = |seed: u32| {
        Node::new("random").linked("id", "xyz.x").with("seed", seed).with("low", -1).with("chance", 0.3)
    };
    let document = with(fed(Space::Plane, random(0)), [("other", random(1))]);
    let ids = 8192;
    let points: Vec<_> =
        (0..2 * ids).map(|index| [(index % ids) as f32 / ids as f32, index as f32, 0.0]).collect();
    let [values, others, vectors, chosen] =
        Probe::new().at(&document, ["node.value", "other.value", "node.vector", "node.chosen"], &points, 0.0);
    assert_eq!(values[..ids], values[ids..]);
    let mean = |of: &dyn Fn(usize) -> f32| (0..ids).map(of).sum::<f32>() / ids as f32;
    let moments = [
        mean(&|id| values[id][0]),
        mean(&|id| values[id][0].powi(2)),
        mean(&|id| values[id][0] * others[id][0]),
        mean(&|id| values[id][0] * values[id + 1][0]),
        mean(&|id| vectors[id][0] * vectors[id][1]),
        mean(&|id| chosen[id][0]),
    ];
    assert_near(&moments, &[0.0, 1.0 / 3.0, 0.0, 0.0, 0.0, 0.3], 0.025, "moments");
}
