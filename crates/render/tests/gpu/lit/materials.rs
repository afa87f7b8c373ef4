//! Compiled materials in each space, from graph to picture.

use veinwork_codegen::{Plan, Request};
use veinwork_graph::{Document, Space};
use veinwork_render::{Renderer, View};

use super::*;
use crate::support::{gpu, graph};

/// A material whose output has these values and links, beside the nodes `at` (the position),
/// `axis` (its components) and `half` (half of it).
fn plan(header: &str, values: &str, links: &str) -> Plan {
    let text = format!(
        r#"(version: 1, {header}, nodes: {{
            "at": (kind: "position"),
            "axis": (kind: "split", links: {{"input": "at.position"}}),
            "half": (kind: "math", values: {{"op": "multiply", "b": 0.5}}, links: {{"a": "at.position"}}),
            "out": (kind: "output", values: {{{values}}}, links: {{{links}}}),
        }})"#
    );
    Plan::new(&graph(&Document::from_ron(&text).unwrap()), &Request::default()).unwrap()
}

/// Shows half of the position as red, green and blue.
fn position_plan(header: &str) -> Plan {
    plan(
        header,
        r##""base_color": "#000000", "metallic": 1, "roughness": 1"##,
        r#""emission": "half.result""#,
    )
}

fn draw(plan: &Plan, settings: &LitSettings) -> RgbaImage {
    let (mut renderer, mut stage) = (Renderer::new(gpu()), Stage::new());
    if plan.space == Space::Solid {
        let evaluate = &mut |positions: &_| Ok(renderer.surface_maps(plan, &View::at(positions))?);
        let picture = stage.view.render(Surface::Solid { revision: 0, evaluate }, settings, [SIZE; 2]);
        stage.view.read(&picture.unwrap()).unwrap()
    } else {
        let (tile, settings) = settings.tile(plan, [SIZE; 2], 0.0);
        stage.try_draw(&renderer.surface_maps(plan, &tile).unwrap(), &settings).unwrap()
    }
}

#[test]
fn a_solid_material_is_evaluated_on_the_surface() {
    let mut settings = plain(Shape::Sphere, Scenery::Night);
    settings.camera.yaw_degrees = 180.0;
    let picture = draw(&position_plan("space: Solid"), &settings);
    // Every point lies on the ball inside the unit cube, whose far half has positive z.
    for (x, y) in [(MIDDLE, MIDDLE), (25, 40), (60, 22), (66, 70)] {
        let [px, py, pz] = light(&picture, x, y).map(|half| 2.0 * half);
        assert_near((px - 0.5).hypot(py - 0.5).hypot(pz), 0.5, 0.012);
        // From behind, x runs to the left. The material's y always runs down.
        assert_eq!((px < 0.5, py > 0.5), (x >= MIDDLE, y >= MIDDLE));
    }
}

#[test]
fn a_solid_material_displaces_the_mesh() {
    let covered = |height: &str| {
        let plan = plan("space: Solid", &format!(r#""depth": 0.1, "height": {height}"#), "");
        coverage(&draw(&plan, &plain(Shape::Sphere, Scenery::White)))
    };
    // The ball is one tile across, so half of the depth is a tenth of its radius.
    assert_near((covered("0") / covered("0.5")).sqrt(), 0.9, 0.01);
}

#[test]
fn a_slope_is_lit_alike_in_a_solid_and_in_a_tile() {
    let settings = LitSettings { displacement: 0.0, ..plain(Shape::Plane, Scenery::Daylight) };
    let lit = |space: &str, links: &str| {
        let plan = plan(space, r##""base_color": "#a0a0a0", "depth": 0.4"##, links);
        light(&draw(&plan, &settings), MIDDLE, MIDDLE)[0]
    };
    let flat = lit("space: Solid", "");
    // Ground that rises to the right, or towards the bottom, faces the sun at the upper left.
    for links in [r#""height": "axis.x""#, r#""height": "axis.y""#] {
        let solid = lit("space: Solid", links);
        assert!(solid > 1.15 * flat, "{links}: {solid} against {flat}");
        assert_near(lit("space: Tile", links), solid, 0.01);
    }
}

#[test]
fn an_endless_plane_shows_more_of_itself_instead_of_repeating() {
    let settings = LitSettings { tiles: 2.0, ..plain(Shape::Plane, Scenery::Night) };
    let [x, y, _] = light_on_plane(&draw(&position_plan("space: Plane"), &settings), 0.8, 0.3);
    assert_near(x, 0.8, 0.02);
    assert_near(y, 0.3, 0.02);
}

#[test]
fn a_wide_tile_keeps_its_proportions() {
    let picture = draw(&position_plan("tile_size: Some((2, 1))"), &plain(Shape::Plane, Scenery::Night));
    let [x, y, _] = light_on_plane(&picture, 0.8, 0.7);
    assert_near(2.0 * x, 0.8, 0.03);
    assert_near(2.0 * y, 0.4, 0.03);
}
