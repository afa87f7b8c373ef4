//! Tests of the compiler that need no GPU.

mod budget;
mod custom;
mod shaders;
mod tiling;

use veinwork_graph::{Document, Graph, Library, Node, Space, check};

fn document<I: ToString>(space: Space, nodes: impl IntoIterator<Item = (I, Node)>) -> Document {
    Document {
        space,
        nodes: nodes.into_iter().map(|(id, node)| (id.to_string(), node)).collect(),
        ..Document::default()
    }
}

#[track_caller]
fn graph(document: &Document) -> Graph {
    check(document, &Library::builtin()).into_graph().unwrap_or_else(|errors| panic!("{errors}"))
}

fn output(channel: &str, from: &str) -> Node {
    Node::new("output").linked(channel, from)
}

#[track_caller]
fn validated(code: &str) -> naga::Module {
    let module =
        naga::front::wgsl::parse_str(code).unwrap_or_else(|error| panic!("{}", error.emit_to_string(code)));
    let mut validator =
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::empty());
    validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(code)));
    module
}
