//! Rendering by name, against closed forms.

use veinwork_graph::{Document, Graph};
use veinwork_render::{Layers, Renderer, View};

use crate::support::{assert_close, gpu, graph};

/// Height is x at depth 1, so the surface leans 45°.
fn slope() -> Graph {
    let text = r#"(version: 1, space: Plane, outputs: {"where": (type: Vector)}, nodes: {
        "here": (kind: "position"),
        "x": (kind: "split", links: {"input": "here.position"}),
        "out": (
            kind: "output",
            values: {"depth": 1, "base_color": [0.1, 0.2, 0.3, 0.4]},
            links: {"height": "x.x", "where": "here.position"},
        ),
    })"#;
    graph(&Document::from_ron(text).unwrap())
}

#[test]
fn every_map_in_use_comes_in_its_own_array() {
    let layers = Layers::new(&slope(), &[]).unwrap().with_normal_map();
    let layers = layers.render(&mut Renderer::new(gpu()), &View::new([2, 1])).unwrap();
    let shapes: Vec<_> = layers.iter().map(|layer| (layer.name.as_str(), layer.components)).collect();
    assert_eq!(shapes, [("base_color", 4), ("height", 1), ("normal", 3), ("where", 3)]);
    let lean = 0.5_f32.sqrt() / 2.0;
    assert_close(&layers[0].values, &[0.1, 0.2, 0.3, 0.4].repeat(2), 1e-6);
    assert_close(&layers[1].values, &[0.25, 0.75], 1e-6);
    assert_close(&layers[2].values, &[0.5 - lean, 0.5, 0.5 + lean].repeat(2), 1e-5);
    assert_close(&layers[3].values, &[0.25, 0.5, 0.0, 0.75, 0.5, 0.0], 1e-6);
}

#[test]
fn channels_and_fields_are_sampled_at_points() {
    let (mut renderer, points) = (Renderer::new(gpu()), [[-3.0, 2.0, 0.0], [0.5, 7.0, 0.0]]);
    let mut sample =
        |names| Layers::new(&slope(), names).unwrap().sample(&mut renderer, &points, 0.0).unwrap();
    let fields = sample(&["x.y", "here.position"]);
    assert_eq!(fields[0].values, [2.0, 7.0]);
    assert_eq!(fields[1].values, points.as_flattened());
    let lean = 0.5_f32.sqrt();
    assert_close(&sample(&["normal"])[0].values, &[-lean, 0.0, lean].repeat(2), 1e-3);
}

#[test]
fn wrong_names_get_help() {
    let error = |names| Layers::new(&slope(), names).unwrap_err().to_string();
    assert!(error(&["hieght"]).contains("did you mean `height`?"));
    assert!(error(&["here"]).contains("`here.PORT`"));
    assert!(error(&["height", "x.x"]).contains("cannot be rendered together"));
}
