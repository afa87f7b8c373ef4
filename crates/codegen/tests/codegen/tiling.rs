//! Which node first stops a material tiling.

use veinwork_codegen::{Plan, Request};
use veinwork_graph::{Node, Space};

use crate::{document, graph, output};

/// Where tiling is lost when `node` gives the position of a noise, or else the height itself.
fn lost(node: Node, port: &str, as_position: bool) -> Vec<String> {
    let from = format!("node.{port}");
    let last = if as_position {
        Node::new("fbm").linked("position", &from)
    } else {
        Node::new("fbm").linked("gain", &from)
    };
    let nodes = [
        ("here", Node::new("position")),
        ("noise", Node::new("fbm")),
        ("node", node),
        ("last", last),
        ("out", output("height", "last.value")),
    ];
    Plan::new(&graph(&document(Space::Tile, nodes)), &Request::default()).unwrap().report.tiling_lost
}

#[test]
fn whole_scales_and_quarter_turns_keep_tiling() {
    let transform = || Node::new("transform").linked("input", "noise.value").with("offset", 0.37);
    assert!(lost(transform().with("rotation", -270).with("scale", [2, 3]), "result", false).is_empty());
    assert_eq!(lost(transform().with("rotation", 30), "result", false), ["node"]);
    assert_eq!(lost(transform().with("scale", 1.5), "result", false), ["node"]);
    assert_eq!(lost(transform().linked("rotation", "noise.value"), "result", false), ["node"]);
}

#[test]
fn a_generator_tiles_given_a_position_like_position() {
    let math = |op: &str| Node::new("math").with("op", op).linked("a", "here.position");
    assert!(lost(Node::new("warp").linked("offset", "noise.vector"), "position", true).is_empty());
    assert!(lost(Node::new("cellular"), "point", true).is_empty());
    assert!(lost(math("add").linked("b", "noise.vector"), "result", true).is_empty());
    assert!(lost(math("multiply").with("b", 3), "result", true).is_empty());
    assert_eq!(lost(math("multiply").with("b", 0.5), "result", true), ["node"]);
    assert_eq!(lost(Node::new("warp").linked("offset", "here.position"), "position", true), ["node"]);
}
