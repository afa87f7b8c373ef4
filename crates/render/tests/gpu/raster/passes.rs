//! Atomics in users' own passes, and loading what a raster node has baked.

use veinwork_codegen::{Channel, Plan, Request};
use veinwork_graph::{Document, Library, Node};
use veinwork_render::{Lane, RenderError, View};

use super::TILE;
use crate::support::{Probe, assert_close, graph};

/// A kind that counts the texels of a pass that is declared with `settings`.
fn counter(settings: &str, value: &str) -> Document {
    let text = format!(
        r#"(version: 1, nodes: {{"node": (kind: "counter")}}, kinds: {{"counter": (
            outputs: {{"value": (type: Float)}},
            passes: {{"start": (type: Float, size: (Exactly(1), Exactly(1))), "count": (type: Float, {settings})}},
            wgsl: "
                fn start() -> f32 {{ return 0.0; }}
                fn count(iteration: i32) -> f32 {{ return f32(atomicAdd(&count_atomics[0], u32(iteration == 0))); }}
                fn value() -> f32 {{ return {value}; }}",
        )}})"#
    );
    Document::from_ron(&text).unwrap()
}

#[test]
fn atomics_start_at_zero_and_last_through_the_runs_of_one_pass() {
    let mut probe = Probe::new();
    let document = counter("repeat: Times(2), atomics: 1", "count_texel(vec2i())");
    for side in [7, 30, 7] {
        assert_eq!(probe.grey(&document, "node.value", side)[0], (side * side) as f32);
    }
}

#[test]
fn misused_atomics_are_explained() {
    let errors = |document: &Document| {
        let checked = veinwork_graph::check(document, &Library::builtin());
        format!("{}{}", checked.diagnostics, veinwork_codegen::check(&checked.graph))
    };
    assert!(errors(&counter("atomics: 1", "0.0")).contains("only a repeated pass"));
    let outside = counter("repeat: Times(2), atomics: 1", "f32(atomicLoad(&count_atomics[0]))");
    assert!(errors(&outside).contains("another pass's atomics"), "{}", errors(&outside));

    let mut probe = Probe::new();
    let huge = counter(
        "size: (Exactly(8192), Exactly(8192)), repeat: Times(2), atomics: 255",
        "count_texel(vec2i())",
    );
    let plan = probe.plan(&huge, &["node.value"]);
    let error = probe.renderer.pixels(&plan, &View::new([1, 1]), &[Lane::Value(0)]).unwrap_err();
    assert!(error.to_string().contains("`node.count` needs 65280 MiB"), "{error}");
}

#[test]
fn a_bake_loads_what_a_raster_node_baked_and_changes_no_pixel() {
    let moved = Node::new("transform").with("offset", [0.013, 0.2]).linked("input", "noise.value");
    let output = Node::new("output")
        .linked("height", "noise.value")
        .linked("base_color", "noise.value")
        .linked("roughness", "again.result");
    let mut document = TILE.document([
        ("noise", Node::new("fbm")),
        ("soft", Node::new("blur").linked("input", "noise.value")),
        ("sum", Node::new("mix").linked("a", "noise.value").linked("b", "soft.result")),
        ("again", Node::new("buffer").linked("input", "sum.result")),
        ("moved", moved),
        ("out", output),
    ]);
    let mut renderer = Probe::new().renderer;
    let (view, request) = (TILE.view(), Request::default());
    // The second time, the noise is also needed between the texels that were baked.
    for _ in 0..2 {
        let graph = graph(&document);
        let (plain, reusing) = (Plan::new(&graph, &request).unwrap(), view.plan(&graph, &request).unwrap());
        let cheaper = |shader: fn(&Plan) -> &veinwork_codegen::Shader| {
            shader(&reusing).cost < shader(&plain).cost - 100.0
        };
        assert!(
            cheaper(|plan| &plan.shader) && cheaper(|plan| plan.passes.last().unwrap().shader().unwrap())
        );
        let lanes: Vec<_> =
            Channel::ALL.into_iter().flat_map(|channel| Lane::channel(&plain.roots[0], channel)).collect();
        let [expected, found] = [&plain, &reusing].map(|plan| renderer.pixels(plan, &view, &lanes).unwrap());
        assert_close(&found, &expected, 1e-5);

        let others = [
            View { supersample: 2, ..view.clone() },
            View { region: [0.0, 0.0, 0.5, 0.5], ..view.clone() },
            View { buffer_size: Some([64; 2]), ..view.clone() },
        ];
        for other in others {
            assert_eq!(other.plan(&graph, &request).unwrap().shader.code, plain.shader.code);
            assert!(matches!(renderer.pixels(&reusing, &other, &lanes), Err(RenderError::Request(_))));
        }
        document.nodes.get_mut("out").unwrap().links.insert("metallic".to_owned(), "moved.result".to_owned());
    }
}
