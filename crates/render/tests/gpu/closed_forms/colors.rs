//! Ramps, colour models and blend modes.

use std::array::from_fn;

use veinwork_graph::{Literal, Node, Space, linear_from_srgb, srgb_from_linear};

use super::{assert_field, assert_near, choices, fed, random_points, smoothstep, with};
use crate::support::Probe;

type Rgb = [f64; 3];

/// The Oklab coordinates of the sRGB primaries and of white, as CSS Color 4 converts them.
const OKLAB: [(Rgb, Rgb); 4] = [
    ([1.0, 0.0, 0.0], [0.627_955, 0.224_863, 0.125_846]),
    ([0.0, 1.0, 0.0], [0.866_440, -0.233_888, 0.179_498]),
    ([0.0, 0.0, 1.0], [0.452_014, -0.032_457, -0.311_528]),
    ([1.0, 1.0, 1.0], [1.0, 0.0, 0.0]),
];

fn ramp<const N: usize>(stops: [(f64, [f64; 4]); N]) -> Node {
    let stops = stops.map(|(at, color)| Literal::from([Literal::from(at), color.into()]));
    Node::new("ramp").with("stops", stops).linked("input", "xyz.x")
}

fn lerp(a: f64, b: f64, share: f64) -> f64 {
    a + (b - a) * share.clamp(0.0, 1.0)
}

#[test]
fn ramps_interpolate_in_each_way() {
    let node = ramp([(0.0, [0.0, 0.2, 0.0, 1.0]), (0.5, [1.0, 0.2, 0.0, 1.0]), (1.0, [0.0, 0.2, 0.0, 1.0])]);
    for interpolation in choices("ramp", "interpolation") {
        let red = |x: f64| {
            let tent = (1.0 - (2.0 * x - 1.0).abs()).max(0.0);
            match interpolation.as_str() {
                "linear" => tent,
                "constant" => (0.5..1.0).contains(&x).into(),
                "smooth" => smoothstep(0.0, 1.0, tent),
                "spline" => tent + tent.powi(2) - tent.powi(3),
                _ => panic!("no oracle for `{interpolation}`"),
            }
        };
        let document = fed(Space::Plane, node.clone().with("interpolation", interpolation.as_str()));
        assert_field(&document, "node.color", &random_points(60, -0.3, 1.3), 1e-5, |at| {
            [red(at[0]), 0.2, 0.0, 1.0]
        });
    }
}

#[test]
fn coincident_stops_make_a_hard_edge() {
    let grey = |at, level| (at, [level, level, level, 1.0]);
    for interpolation in ["linear", "spline"] {
        let node = ramp([grey(0.0, 0.0), grey(0.5, 0.25), grey(0.5, 0.75), grey(1.0, 1.0)])
            .with("interpolation", interpolation);
        let points = [0.25, 0.4999, 0.5, 0.75].map(|x| [x; 3]);
        assert_field(&fed(Space::Plane, node), "node.color", &points, 1e-5, |at| {
            [0.5 * at[0] + 0.5 * f64::from(at[0] >= 0.5)]
        });
    }
}

#[test]
fn a_transparent_stop_tints_nothing() {
    let node = ramp([(0.0, [0.0, 1.0, 0.0, 0.0]), (1.0, [1.0, 0.0, 0.5, 1.0])]);
    assert_field(&fed(Space::Plane, node), "node.color", &random_points(20, 0.01, 1.0), 1e-5, |at| {
        [1.0, 0.0, 0.5, at[0]]
    });
}

#[test]
fn an_srgb_ramp_is_straight_once_encoded() {
    let (start, end) = ([0.002, 0.9, 0.3, 1.0], [0.8, 0.05, 0.3, 1.0]);
    let document = fed(Space::Plane, ramp([(0.0, start), (1.0, end)]).with("color_space", "srgb"));
    assert_field::<3>(&document, "node.color", &random_points(40, 0.0, 1.0), 1e-4, |at| {
        from_fn(|i| linear_from_srgb(lerp(srgb_from_linear(start[i]), srgb_from_linear(end[i]), at[0])))
    });
}

#[test]
fn an_oklab_ramp_is_straight_between_known_coordinates() {
    let (white, white_lab) = OKLAB[3];
    for (rgb, lab) in [OKLAB[0], OKLAB[1]] {
        let opaque = |[r, g, b]: Rgb| [r, g, b, 1.0];
        let node = ramp([(0.0, opaque(rgb)), (1.0, opaque(white))]).with("color_space", "oklab");
        let split = Node::new("split").with("model", "oklab").linked("input", "node.color");
        let joined = Node::new("combine").linked("x", "lab.x").linked("y", "lab.y").linked("z", "lab.z");
        let document = with(fed(Space::Plane, node), [("lab", split), ("joined", joined)]);
        assert_field::<3>(&document, "joined.vector", &random_points(20, -0.1, 1.1), 1e-4, |at| {
            from_fn(|i| lerp(lab[i], white_lab[i], at[0]))
        });
    }
    let node = Node::new("combine")
        .with("model", "oklab")
        .linked("x", "xyz.x")
        .linked("y", "xyz.y")
        .linked("z", "xyz.z");
    let [found] = Probe::new().at(
        &fed(Space::Solid, node),
        ["node.color"],
        &OKLAB.map(|pair| pair.1.map(|x| x as f32)),
        0.0,
    );
    found.iter().zip(OKLAB).for_each(|(found, (rgb, lab))| assert_near(found, &rgb, 1e-4, lab));
}

fn least(rgb: Rgb) -> f64 {
    rgb.into_iter().fold(f64::MAX, f64::min)
}

fn most(rgb: Rgb) -> f64 {
    rgb.into_iter().fold(f64::MIN, f64::max)
}

/// By the hexagon's six sectors.
fn rgb_from_hsv([hue, saturation, value]: [f64; 3]) -> Rgb {
    let sector = hue.rem_euclid(1.0) * 6.0;
    let [p, q, t] =
        [1.0, sector.fract(), 1.0 - sector.fract()].map(|share| value * (1.0 - saturation * share));
    [[value, t, p], [q, value, p], [p, value, t], [p, q, value], [t, p, value], [value, p, q]]
        [sector as usize]
}

#[test]
fn hsv_is_built_adjusted_and_split_again() {
    let node = Node::new("combine")
        .with("model", "hsv")
        .linked("x", "xyz.x")
        .linked("y", "xyz.y")
        .linked("z", "xyz.z");
    let adjusted = Node::new("hsv")
        .linked("input", "node.color")
        .with("hue", -100)
        .with("saturation", 0.5)
        .with("value", 3);
    let split = Node::new("split").with("model", "hsv").linked("input", "node.color");
    let joined = Node::new("combine").linked("x", "split.x").linked("y", "split.y").linked("z", "split.z");
    let document =
        with(fed(Space::Solid, node), [("adjusted", adjusted), ("split", split), ("joined", joined)]);
    let points = random_points(200, 0.02, 0.98);
    assert_field(&document, "node.color", &points, 1e-5, rgb_from_hsv);
    assert_field(&document, "adjusted.color", &points, 1e-4, |[h, s, v]| {
        rgb_from_hsv([h - 100.0 / 360.0, 0.5 * s, 3.0 * v])
    });
    assert_field(&document, "joined.vector", &points, 1e-4, |hsv| hsv);
}

fn luminance([r, g, b]: Rgb) -> f64 {
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

fn set_luminance(rgb: Rgb, level: f64) -> Rgb {
    let moved = rgb.map(|channel| channel + level - luminance(rgb));
    let (low, high) = (least(moved), most(moved));
    let lifted = moved.map(|c| if low < 0.0 { level + (c - level) * level / (level - low) } else { c });
    lifted.map(|c| if high > 1.0 { level + (c - level) * (1.0 - level) / (high - level) } else { c })
}

fn set_saturation(rgb: Rgb, like: Rgb) -> Rgb {
    rgb.map(|channel| (channel - least(rgb)) * (most(like) - least(like)) / (most(rgb) - least(rgb)))
}

fn separable(mode: &str, a: f64, b: f64) -> f64 {
    let by_halves =
        |dark, light| if b <= 0.5 { separable(dark, a, 2.0 * b) } else { separable(light, a, 2.0 * b - 1.0) };
    match mode {
        "normal" => b,
        "darken" => a.min(b),
        "multiply" => a * b,
        "color_burn" => 1.0 - ((1.0 - a) / b).min(1.0),
        "linear_burn" => (a + b - 1.0).max(0.0),
        "lighten" => a.max(b),
        "screen" => 1.0 - (1.0 - a) * (1.0 - b),
        "color_dodge" => (a / (1.0 - b)).min(1.0),
        "add" => a + b,
        "overlay" => separable("hard_light", b, a),
        "soft_light" if b <= 0.5 => a - (1.0 - 2.0 * b) * a * (1.0 - a),
        "soft_light" if a <= 0.25 => a + (2.0 * b - 1.0) * (16.0 * a.powi(3) - 12.0 * a * a + 3.0 * a),
        "soft_light" => a + (2.0 * b - 1.0) * (a.sqrt() - a),
        "hard_light" => by_halves("multiply", "screen"),
        "vivid_light" => by_halves("color_burn", "color_dodge"),
        "linear_light" => by_halves("linear_burn", "add"),
        "pin_light" => by_halves("darken", "lighten"),
        "difference" => (a - b).abs(),
        "exclusion" => a * (1.0 - b) + b * (1.0 - a),
        "subtract" => (a - b).max(0.0),
        "divide" => a / b,
        _ => panic!("no oracle for `{mode}`"),
    }
}

fn blended(mode: &str, a: Rgb, b: Rgb) -> Rgb {
    match mode {
        "hue" => set_luminance(set_saturation(b, a), luminance(a)),
        "saturation" => set_luminance(set_saturation(a, b), luminance(a)),
        "color" => set_luminance(b, luminance(a)),
        "luminosity" => set_luminance(a, luminance(b)),
        _ => from_fn(|i| separable(mode, a[i], b[i])),
    }
}

#[test]
fn every_blend_mode_composites_as_the_w3c_formula() {
    let (a, below, above, opacity, mask) = ([0.1, 0.45, 0.8], 0.7, 0.9, 0.8, 0.5);
    let top = Node::new("combine")
        .linked("x", "xyz.x")
        .linked("y", "xyz.y")
        .linked("z", "xyz.z")
        .with("alpha", above);
    for mode in choices("blend", "mode") {
        let node = Node::new("blend").with("mode", mode.as_str()).with("a", [a[0], a[1], a[2], below]);
        let node = node.linked("b", "top.color").with("opacity", opacity).with("mask", mask);
        let document = with(fed(Space::Solid, node), [("top", top.clone())]);
        assert_field::<4>(&document, "node.result", &random_points(100, 0.02, 0.98), 1e-4, |b| {
            let cover = above * opacity * mask;
            let alpha = cover + below * (1.0 - cover);
            let both = blended(&mode, a, b);
            from_fn(|i| match i {
                3 => alpha,
                _ => {
                    (cover * (1.0 - below) * b[i] + cover * below * both[i] + (1.0 - cover) * below * a[i])
                        / alpha
                }
            })
        });
    }
}

#[test]
fn numbers_blend_as_they_are_or_encoded() {
    let node = Node::new("blend").with("mode", "overlay").linked("a", "xyz.x").linked("b", "xyz.y");
    let points = random_points(50, 0.0, 1.0);
    assert_field(&fed(Space::Plane, node.clone()), "node.result", &points, 1e-5, |[a, b, _]| {
        [separable("overlay", a, b)]
    });
    assert_field(
        &fed(Space::Plane, node.with("color_space", "srgb")),
        "node.result",
        &points,
        1e-4,
        |[a, b, _]| [linear_from_srgb(separable("overlay", srgb_from_linear(a), srgb_from_linear(b)))],
    );
}
