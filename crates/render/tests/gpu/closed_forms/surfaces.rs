//! Normals, layered materials and emission.

use glam::{DQuat, DVec3};
use veinwork_graph::{Document, Node, Space};

use super::{assert_field, assert_near, fed, random_points, smoothstep, with};
use crate::support::Probe;

#[test]
fn a_normal_leans_away_from_a_rise() {
    let bowl = Node::new("expression").with("formula", "x * x + 2 * y * y");
    let node = Node::new("normal_from_height")
        .linked("height", "bowl.result")
        .with("depth", 0.5)
        .with("spacing", 0.01);
    let document = with(fed(Space::Plane, node), [("bowl", bowl)]);
    // The screen's y points down and the normal's up.
    assert_field(&document, "node.normal", &random_points(50, -1.0, 1.0), 1e-4, |[x, y, _]| {
        DVec3::new(-x, 2.0 * y, 1.0).normalize().to_array()
    });
}

#[test]
fn a_detail_normal_turns_as_the_base_does() {
    let base = DVec3::new(0.3, -0.5, 0.8);
    let detail = Node::new("combine").linked("x", "xyz.x").linked("y", "xyz.y").with("z", 1);
    let node = Node::new("normal_blend")
        .with("base", base.to_array())
        .linked("detail", "detail.vector")
        .with("strength", 2);
    let document = with(fed(Space::Plane, node), [("detail", detail)]);
    assert_field(&document, "node.normal", &random_points(50, -0.5, 0.5), 1e-5, |[x, y, _]| {
        (DQuat::from_rotation_arc(DVec3::Z, base.normalize()) * DVec3::new(2.0 * x, 2.0 * y, 1.0).normalize())
            .to_array()
    });
}

#[test]
fn a_normal_map_decodes_either_convention() {
    for (convention, up) in [("opengl", 0.48), ("directx", -0.48)] {
        let node = Node::new("normal_map").with("input", [0.32, 0.74, 0.9]).with("convention", convention);
        assert_field(&fed(Space::Tile, node), "node.normal", &[[0.0; 3]], 1e-5, |_| [-0.36, up, 0.8]);
    }
}

/// Heights are x and y, the factor is z, and `b` is half as deep as `a` and wholly rough.
fn layers(mode: &str) -> Document {
    let layer = |height, depth: f64, roughness: i32| {
        Node::new("material").linked("height", height).with("depth", depth).with("roughness", roughness)
    };
    let node =
        Node::new("material_mix").with("mode", mode).linked("a", "a.material").linked("b", "b.material");
    let channels = Node::new("split_material").linked("material", "node.material");
    let relief =
        Node::new("math").with("op", "multiply").linked("a", "channels.height").linked("b", "channels.depth");
    let summary = Node::new("combine")
        .linked("x", "node.mask")
        .linked("y", "channels.roughness")
        .linked("z", "relief.result");
    let nodes = [
        ("a", layer("xyz.x", 1.0, 0)),
        ("b", layer("xyz.y", 0.5, 1)),
        ("channels", channels),
        ("relief", relief),
        ("summary", summary),
    ];
    with(fed(Space::Solid, node.linked("factor", "xyz.z").with("softness", 0.2)), nodes)
}

#[test]
fn materials_mix_by_mask_or_as_a_coat() {
    let points = random_points(100, 0.0, 1.0);
    assert_field(&layers("mask"), "summary.vector", &points, 1e-5, |[a, b, mask]| {
        [mask, mask, a + (0.5 * b - a) * mask]
    });
    assert_field(&layers("coat"), "summary.vector", &points, 1e-5, |[a, b, mask]| {
        [mask, mask, a + 0.5 * b * mask]
    });
}

#[test]
fn by_height_the_higher_relief_shows_unless_the_factor_forbids() {
    let points = random_points(300, 0.0, 1.0).into_iter().zip([0.0, 0.5, 1.0].into_iter().cycle());
    let points: Vec<_> = points.map(|([a, b, _], factor)| [a, b, factor]).collect();
    assert_field(&layers("height"), "summary.vector", &points, 1e-4, |[a, b, factor]| {
        let mask = if factor == 0.5 { smoothstep(-0.1, 0.1, 0.5 * b - a) } else { factor };
        [mask, mask, a + (0.5 * b - a) * mask]
    });
}

#[test]
fn emission_passes_white_and_follows_the_black_body_locus() {
    let tinted =
        Node::new("emission").with("tint", [1.0, 0.5, 0.0, 1.0]).with("strength", 8).linked("mask", "xyz.x");
    assert_field(&fed(Space::Plane, tinted), "node.color", &random_points(10, 0.0, 1.0), 1e-5, |[x, ..]| {
        [8.0 * x, 4.0 * x, 0.0, 1.0]
    });

    let hot = Node::new("emission").with("source", "heat").with("temperature", 2856).with("strength", 5);
    let [colors] = Probe::new().at(&fed(Space::Tile, hot), ["node.color"], &[[0.0; 3]], 0.0);
    let rgb = glam::Vec3::from_slice(&colors[0]);
    let [x, y, z] = [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
        .map(|row| rgb.dot(row.into()));
    assert_near(&[x / (x + y + z), y / (x + y + z), rgb.x], &[0.4476, 0.4074, 5.0], 1e-3, "CIE illuminant A");
}
