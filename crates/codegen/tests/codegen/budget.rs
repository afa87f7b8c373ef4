//! Graphs that would explode, and graphs that are merely long.

use veinwork_codegen::{Plan, Request, to_wgsl};
use veinwork_graph::{Document, Node, Space};

use crate::{document, graph, output, validated};

/// `mix(x, transform(x))`, `depth` times over.
fn doubling(space: Space, depth: usize, first: &str, rotation: f64) -> Document {
    let mut nodes = vec![
        ("noise".to_owned(), Node::new("fbm").with("octaves", 4)),
        ("cells".to_owned(), Node::new("cellular")),
    ];
    let mut x = first.to_owned();
    for level in 0..depth {
        nodes.push((
            format!("move{level}"),
            Node::new("transform").with("offset", 0.1).with("rotation", rotation).linked("input", &x),
        ));
        nodes.push((
            format!("mix{level}"),
            Node::new("mix").linked("a", &x).linked("b", &format!("move{level}.result")),
        ));
        x = format!("mix{level}.result");
    }
    nodes.push(("out".to_owned(), output("height", &x)));
    document(space, nodes)
}

fn plan(document: &Document) -> Result<Plan, String> {
    Plan::new(&graph(document), &Request::default()).map_err(|errors| errors.to_string())
}

#[test]
fn work_is_counted_through_resampling() {
    let plan = plan(&doubling(Space::Tile, 4, "noise.value", 0.0)).unwrap();
    assert!(plan.passes.is_empty());
    assert_eq!(plan.report.costs.iter().find(|cost| cost.path == "noise").unwrap().evaluations, 16.0);
}

#[test]
fn past_the_budget_buffers_are_placed_and_reported() {
    let plan = plan(&doubling(Space::Tile, 24, "noise.value", 0.0)).unwrap();
    assert!((3..12).contains(&plan.passes.len()), "{} passes", plan.passes.len());
    assert_eq!(plan.report.warnings.len(), plan.passes.len());
    for (index, pass) in plan.passes.iter().enumerate() {
        let shader = pass.shader().unwrap();
        assert!(shader.cost < 5000.0 && shader.textures.iter().all(|read| read.0 < index));
        validated(&shader.code);
    }
}

#[test]
fn doubling_through_separate_branches_is_caught_too() {
    let mut nodes = vec![
        ("mix0".to_owned(), Node::new("smoothstep").linked("input", "noise.value")),
        ("noise".to_owned(), Node::new("fbm")),
    ];
    for level in 1..=24 {
        for side in ["a", "b"] {
            nodes.push((
                format!("{side}{level}"),
                Node::new("math").linked("a", &format!("mix{}.result", level - 1)),
            ));
            nodes.push((
                format!("move_{side}{level}"),
                Node::new("transform").linked("input", &format!("{side}{level}.result")),
            ));
        }
        nodes.push((
            format!("mix{level}"),
            Node::new("mix")
                .linked("a", &format!("move_a{level}.result"))
                .linked("b", &format!("move_b{level}.result")),
        ));
    }
    nodes.push(("out".to_owned(), output("height", "mix24.result")));
    assert!(plan(&document(Space::Tile, nodes)).unwrap().shader.cost < 20_000.0);
}

#[test]
fn what_cannot_be_buffered_is_refused_by_name() {
    for (document, reason) in [
        (doubling(Space::Plane, 24, "noise.value", 0.0), "nothing tiles in Plane space"),
        (doubling(Space::Tile, 24, "noise.value", 30.0), "`move0` stops it tiling"),
        (doubling(Space::Tile, 24, "cells.id", 0.0), "discrete"),
    ] {
        let error = plan(&document).unwrap_err();
        assert!(error.starts_with("error: node `mix") && error.contains(reason), "{error}");
    }
}

#[test]
fn a_material_too_large_to_compile_is_refused() {
    for (node, input, port, expected) in [
        (Node::new("fbm").with("octaves", 16), "gain", "value", "for a pixel, and the limit is 1000000"),
        (Node::new("buffer"), "input", "result", "passes, and the limit is 1000"),
    ] {
        let link =
            |index| (format!("n{index}"), node.clone().linked(input, &format!("n{}.{port}", index + 1)));
        let ends =
            [("n2000".to_owned(), node.clone()), ("out".to_owned(), output("height", &format!("n0.{port}")))];
        let error = plan(&document(Space::Tile, (0..2000).map(link).chain(ends))).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn larger_stamps_cost_as_much_more_as_their_area() {
    let [small, large] = [2, 6].map(|size| {
        let stamps = Node::new("scatter").with("size", [size, 1]).linked("stamp", "noise.value");
        let nodes =
            [("noise", Node::new("fbm")), ("stamps", stamps), ("out", output("roughness", "stamps.mask"))];
        plan(&document(Space::Plane, nodes)).unwrap().shader.parts().map(|part| part.cost).sum::<f64>()
    });
    assert!((large / small - 9.0).abs() < 0.1, "{small} and {large}");
}

#[test]
fn buffers_outside_tile_space_need_a_region() {
    let nodes = [
        ("noise", Node::new("fbm")),
        ("kept", Node::new("buffer").linked("input", "noise.value")),
        ("out", output("height", "kept.result")),
    ];
    let error = plan(&document(Space::Plane, nodes)).unwrap_err();
    assert!(error.contains("node `kept`") && error.contains("give the material a region"), "{error}");
}

/// Recursion over the graph would overflow this stack.
#[test]
fn a_chain_of_five_thousand_nodes_compiles_on_a_small_stack() {
    let compile = |kind: &'static str, input: &'static str| {
        let link = |index: usize| Node::new(kind).linked(input, &format!("n{}.result", index + 1));
        let chain = (0..5000).map(|index| (format!("n{index}"), link(index)));
        let ends = [
            ("n5000".to_owned(), Node::new("expression").with("formula", "x")),
            ("out".to_owned(), output("roughness", "n0.result")),
        ];
        let document = document(Space::Plane, chain.chain(ends));
        let thread = std::thread::Builder::new().stack_size(512 << 10);
        thread.spawn(move || to_wgsl(&graph(&document)).unwrap()).unwrap().join().unwrap()
    };
    for code in [compile("math", "a"), compile("transform", "input")] {
        assert!(code.contains("let n4999_result") && code.len() < 5000 * 1000);
        validated(&code);
    }
}
