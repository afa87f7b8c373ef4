//! The contract's conventions, against closed forms.

use veinwork_graph::{Node, Space};
use veinwork_render::View;

use crate::support::{Probe, assert_close, document};

fn value_of(node: Node, port: &str, point: [f32; 2]) -> [f32; 4] {
    let nodes = [("here", Node::new("position")), ("node", node)];
    Probe::new().at(
        &document(Space::Plane, nodes),
        [&format!("node.{port}")],
        &[[point[0], point[1], 0.0]],
        2.5,
    )[0][0]
}

#[test]
fn pixels_sample_their_centres_from_the_top_left() {
    // Wide and tall enough for several bands of rows.
    let (width, height) = (1001, 1203);
    let [found] = Probe::new().images(
        &document(Space::Tile, [("p", Node::new("position"))]),
        ["p.position"],
        &View::new([width, height]),
    );
    let expected = (0..width * height).flat_map(|at| {
        [((at % width) as f32 + 0.5) / width as f32, ((at / width) as f32 + 0.5) / height as f32, 0.0, 1.0]
    });
    assert_close(found.as_flattened(), &expected.collect::<Vec<_>>(), 1e-6);
}

#[test]
fn supersampling_averages_within_the_pixel() {
    let edge = document(Space::Plane, [("e", Node::new("expression").with("formula", "x < 0.125"))]);
    let [found] = Probe::new().images(&edge, ["e.result"], &View { supersample: 4, ..View::new([2, 1]) });
    assert_close(&[found[0][0], found[1][0]], &[0.25, 0.0], 1e-6);
}

#[test]
fn time_is_in_seconds() {
    assert_eq!(value_of(Node::new("time"), "time", [0.0; 2])[0], 2.5);
}

#[test]
fn transform_moves_turns_clockwise_and_repeats_about_its_pivot() {
    let transform = || Node::new("transform").linked("input", "here.position");
    assert_close(
        &value_of(transform().with("offset", [0.25, 0.0]), "result", [0.5, 0.5])[..3],
        &[0.25, 0.5, 0.0],
        1e-6,
    );
    // What was to the right of the centre is now below it.
    assert_close(
        &value_of(transform().with("rotation", 90), "result", [0.5, 0.75])[..3],
        &[0.75, 0.5, 0.0],
        1e-6,
    );
    let (sin, cos) = 30_f32.to_radians().sin_cos();
    assert_close(
        &value_of(transform().with("rotation", 30).with("pivot", 0), "result", [cos, sin])[..3],
        &[1.0, 0.0, 0.0],
        1e-5,
    );
    assert_close(
        &value_of(transform().with("scale", 2), "result", [0.75, 0.0])[..3],
        &[1.0, -0.5, 0.0],
        1e-6,
    );
}

#[test]
fn warps_read_their_input_at_the_moved_position() {
    let warp =
        Node::new("warp").linked("input", "here.position").with("offset", [1, -2, 5]).with("strength", 0.1);
    for port in ["position", "result"] {
        assert_close(&value_of(warp.clone(), port, [0.5, 0.5])[..3], &[0.6, 0.3, 0.0], 1e-6);
    }
    let down = Node::new("directional_warp").with("amount", 2).with("angle", 90).with("strength", 0.1);
    assert_close(&value_of(down, "position", [0.5, 0.5])[..3], &[0.5, 0.3, 0.0], 1e-6);

    for (space, z) in [(Space::Plane, 0.0), (Space::Solid, 0.5)] {
        let hill = Node::new("expression").with("formula", "2 * x - 3 * y + 5 * z");
        let nodes = [
            ("hill", hill),
            ("slide", Node::new("slope_warp").linked("height", "hill.result").with("strength", 0.1)),
        ];
        let [found] = Probe::new().at(&document(space, nodes), ["slide.position"], &[[0.0; 3]], 0.0);
        assert_close(&found[0][..3], &[0.2, -0.3, z], 1e-5);
    }
}

#[test]
fn types_convert_and_colours_mix_premultiplied() {
    let red_and_clear_blue = Node::new("mix").with("a", [1, 0, 0, 1]).with("b", [0, 0, 1, 0]);
    assert_close(&value_of(red_and_clear_blue, "result", [0.0; 2]), &[1.0, 0.0, 0.0, 0.5], 1e-6);
    let widened = Node::new("mix").with("a", 0.5).with("b", [0, 0, 0, 1]).with("factor", 0);
    assert_close(&value_of(widened, "result", [0.0; 2]), &[0.5, 0.5, 0.5, 1.0], 1e-6);
    let nodes = [
        ("green", Node::new("reroute").with("input", "#00ff00")),
        ("grey", Node::new("mix").linked("factor", "green.result")),
    ];
    assert_close(&Probe::new().grey(&document(Space::Tile, nodes), "grey.result", 1), &[0.7152], 1e-6);
}

#[test]
fn a_float_seeds_by_its_bits() {
    let hash = || Node::new("hash").with("scale", 4);
    let nodes = [
        ("half", Node::new("reroute").with("input", 0.5)),
        ("linked", hash().linked("seed", "half.result")),
        ("typed", hash().with("seed", 0.5_f32.to_bits())),
        ("next", hash().with("seed", 0.5_f32.to_bits() + 1)),
    ];
    let [linked, typed, next] = Probe::new().images(
        &document(Space::Tile, nodes),
        ["linked.value", "typed.value", "next.value"],
        &View::new([4, 4]),
    );
    assert_eq!(linked, typed);
    assert!(typed.iter().zip(&next).all(|(a, b)| a != b));
}

#[test]
fn dragging_a_value_compiles_nothing() {
    let mut probe = Probe::new();
    let images = [3.0, 4.0, 5.0].map(|scale| {
        probe.grey(&document(Space::Tile, [("n", Node::new("cellular").with("scale", scale))]), "n.f1", 8)
    });
    assert_ne!(images[0], images[2]);
    assert_eq!(probe.renderer.stats().compiles, 1);
}
