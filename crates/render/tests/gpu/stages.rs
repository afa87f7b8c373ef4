//! Staged plans: the same pixels from small shaders, most of which outlive a rewiring.

use veinwork_codegen::{Plan, Request, Values};
use veinwork_graph::{Document, Node, Space};
use veinwork_render::{Lane, Renderer, View};

use crate::support::{assert_close, document, gpu, graph};

fn plan(document: &Document, values: Values) -> Plan {
    Plan::new(&graph(document), &Request { values, ..Request::default() }).unwrap()
}

/// Stages hand on a float, a vector, a colour and a whole material.
fn layered(space: Space) -> Document {
    let fbm = |seed: u32| Node::new("fbm").with("octaves", 2).with("seed", seed);
    let inner = Node::new("material").linked("base_color", "cells.color").linked("height", "fine.value");
    document(
        space,
        [
            ("drift", fbm(1)),
            ("bend", Node::new("warp").with("strength", 0.05).linked("offset", "drift.vector")),
            ("fine", fbm(2).linked("position", "bend.position")),
            ("coarse", fbm(3).linked("position", "bend.position")),
            ("cells", Node::new("cellular").with("scale", 3)),
            ("inner", inner.with("emission", [0.1, 0.2, 0.3, 1.0]).with("opacity", 0.7)),
            ("moved", Node::new("transform").with("offset", 0.25).linked("input", "inner.material")),
            (
                "tint",
                Node::new("mix")
                    .linked("a", "cells.color")
                    .linked("b", "fine.value")
                    .linked("factor", "coarse.value"),
            ),
            (
                "out",
                Node::new("output").linked("material", "moved.result").linked("roughness", "tint.result"),
            ),
        ],
    )
}

#[test]
fn stages_give_the_pixels_of_one_shader_in_every_kind_of_view() {
    let lanes: Vec<_> = (0..16).map(Lane::Value).chain((0..3).map(|axis| Lane::Normal(0, axis))).collect();
    let mut renderer = Renderer::new(gpu());
    let [whole, staged] = [Values::Live, Values::Staged].map(|values| plan(&layered(Space::Tile), values));
    assert!(whole.shader.stages.is_empty() && staged.shader.stages.len() >= 5);
    // The first is wide enough to take several bands.
    let zoomed = View { region: [0.3, -0.2, 0.5, 0.01], ..View::new([4001, 67]) };
    for view in [zoomed, View { supersample: 2, ..View::new([19, 13]) }] {
        let [expected, found] = [&whole, &staged].map(|plan| renderer.pixels(plan, &view, &lanes).unwrap());
        assert_close(&found, &expected, 1e-3);
    }
    let points: Vec<_> = (0..40).map(|step| [0.03, 0.07, 0.11].map(|pace| pace * step as f32)).collect();
    let [expected, found] =
        [&whole, &staged].map(|plan| renderer.sample(plan, &points, 0.0, &lanes).unwrap());
    assert_close(&found, &expected, 1e-3);
}

#[test]
fn a_rewiring_compiles_only_the_stage_that_it_changes() {
    let mut renderer = Renderer::new(gpu());
    let mut compiles = |document: &Document| {
        let (plan, before) = (plan(document, Values::Staged), renderer.stats().compiles);
        renderer.pixels(&plan, &View::new([8, 8]), &[Lane::Value(9)]).unwrap();
        (renderer.stats().compiles - before, plan.shader.stages.len() as u64)
    };
    let mut document = layered(Space::Tile);
    let (first, stages) = compiles(&document);
    assert_eq!(first, stages, "`fine` and `coarse` share a shader, and the last is no stage");

    let mut relink = |node: &str, input: &str, from: &str| {
        document.nodes.get_mut(node).unwrap().links.insert(input.to_owned(), from.to_owned());
        compiles(&document).0
    };
    assert_eq!(relink("tint", "b", "coarse.value"), 1);
    assert_eq!(relink("tint", "factor", "fine.value"), 0, "the first arithmetic, on other planes");
}

#[test]
fn a_graph_too_large_for_one_shader_is_staged_and_adds_up() {
    const LAYERS: usize = 80;
    let noise = || Node::new("fbm").with("octaves", 2);
    let mut nodes = vec![("sum0".to_owned(), Node::new("math").with("a", 0).with("b", 0))];
    for layer in 1..=LAYERS {
        let sum = Node::new("math").with("op", "add").linked("a", &format!("sum{}.result", layer - 1));
        nodes.push((format!("noise{layer}"), noise()));
        nodes.push((format!("sum{layer}"), sum.linked("b", &format!("noise{layer}.value"))));
    }
    nodes.push(("out".to_owned(), Node::new("output").linked("height", &format!("sum{LAYERS}.result"))));
    let many = Document { nodes: nodes.into_iter().collect(), ..Document::default() };
    let one =
        document(Space::Tile, [("one", noise()), ("out", Node::new("output").linked("height", "one.value"))]);

    let mut renderer = Renderer::new(gpu());
    let [many, one] = [&many, &one].map(|document| {
        renderer.pixels(&plan(document, Values::Constant), &View::new([8, 8]), &[Lane::Value(7)]).unwrap()
    });
    assert_close(&many, &one.iter().map(|height| height * LAYERS as f32).collect::<Vec<_>>(), 1e-3);
    assert!(renderer.stats().compiles <= 4, "{:?}", renderer.stats());
}
