//! The types of generic ports.

use veinwork_graph::{Document, Library, Node, Type, check};

fn type_of(node: Node) -> Type {
    let mut document = Document::default();
    let nodes = [("noise", Node::new("fbm")), ("bundle", Node::new("material")), ("node", node)];
    document.nodes.extend(nodes.map(|(id, node)| (id.to_owned(), node)));
    check(&document, &Library::builtin()).into_graph().unwrap().field("node.result").unwrap().ty
}

#[test]
fn generic_ports_take_the_widest_link_or_unlinked_literal() {
    let mix = || Node::new("mix");
    assert_eq!(type_of(mix()), Type::Float);
    assert_eq!(type_of(mix().with("b", [1, 2])), Type::Vector);
    assert_eq!(type_of(mix().with("a", "#f00").with("b", "#00f")), Type::Color);
    assert_eq!(type_of(mix().with("a", "#f00").linked("b", "noise.vector")), Type::Color);
    assert_eq!(type_of(mix().with("a", "#f00").linked("a", "noise.value")), Type::Float);
    assert_eq!(type_of(mix().with("factor", 1).linked("a", "bundle.material")), Type::Material);
}

#[test]
fn a_muted_node_passes_its_input_on() {
    assert_eq!(
        type_of(Node { muted: true, ..Node::new("mix").with("a", "#f00").linked("b", "noise.vector") }),
        Type::Vector
    );
}
