//! Groups, parameters, seeds and users' own code.

use veinwork_graph::{Document, Library};
use veinwork_render::View;

use crate::support::{Probe, assert_close};

#[test]
fn nested_groups_render_as_their_nodes_do_and_instances_differ() {
    let mut document = Document::from_ron(
        r#"(version: 1,
        parameters: {"size": (type: Float, default: 3)},
        presets: {"fine": {"size": 7}},
        kinds: {
            "inner": (
                inputs: {"scale": (type: Float), "metric": (type: Choice, choices: ["chebyshev", "manhattan"], default: "manhattan")},
                outputs: {"value": (type: Float)},
                nodes: {
                    "s": (kind: "parameter", values: {"name": "scale"}),
                    "m": (kind: "parameter", values: {"name": "metric"}),
                    "c": (kind: "cellular", links: {"scale": "s.value", "metric": "m.value"}),
                    "o": (kind: "output", links: {"value": "c.f1"}),
                },
            ),
            "outer": (
                inputs: {"scale": (type: Float)},
                outputs: {"tint": (type: Color)},
                nodes: {
                    "s": (kind: "parameter", values: {"name": "scale"}),
                    "i": (kind: "inner", salt: 0, links: {"scale": "s.value"}),
                    "o": (kind: "output", links: {"tint": "i.value"}),
                },
            ),
        },
        nodes: {
            "size": (kind: "parameter", values: {"name": "size"}),
            "plain": (kind: "cellular", values: {"scale": 7, "metric": "manhattan"}),
            "same": (kind: "outer", salt: 0, links: {"scale": "size.value"}),
            "first": (kind: "outer", links: {"scale": "size.value"}),
            "second": (kind: "outer", links: {"scale": "size.value"}),
        })"#,
    )
    .unwrap();
    let mut probe = Probe::new();
    let mut render = |document: &Document| {
        probe.images(document, ["plain.f1", "same.tint", "first.tint", "second.tint"], &View::new([16, 16]))
    };
    let [plain, coarse, ..] = render(&document);
    assert_ne!(plain, coarse);

    document.apply_preset("fine", &Library::builtin()).unwrap();
    let before = render(&document);
    assert_eq!(before[0], before[1]);
    assert!(before[2] != before[0] && before[2] != before[3]);

    document.seed = 1;
    let reseeded = render(&document);
    assert!(before.iter().zip(&reseeded).all(|(before, after)| before != after));
}

#[test]
fn custom_kinds_may_share_helper_names_with_each_other_and_the_library() {
    let kind = |factor: u32| {
        format!(
            r#"(inputs: {{"x": (type: Float, default: 1)}}, outputs: {{"value": (type: Float)}}, wgsl: "
                const PI = {factor}.0;
                struct Site {{ ease: f32 }}
                fn ease(x: f32) -> Site {{ return Site(x * PI); }}
                fn value(x: f32) -> f32 {{ return ease(x).ease; }}")"#
        )
    };
    let text = format!(
        r#"(version: 1, kinds: {{"double": {}, "fbm": {}}}, nodes: {{
            "half": (kind: "smoothstep", values: {{"input": 0.5}}),
            "a": (kind: "double", links: {{"x": "half.result"}}),
            "b": (kind: "fbm", links: {{"x": "a.value"}}),
        }})"#,
        kind(2),
        kind(3)
    );
    assert_close(&Probe::new().grey(&Document::from_ron(&text).unwrap(), "b.value", 1), &[3.0], 1e-6);
}
