use veinwork_graph::{Edit, Kind, Library, Literal, Node, PortType};

use super::{TOP, ids, stones};

#[test]
fn a_node_inserted_on_a_wire_and_dissolved_leaves_the_wire() {
    let (mut document, library) = (stones(), Library::builtin());
    document.nodes.insert("step".into(), Node::new("smoothstep"));
    document.insert_on_wire(TOP, "step", ("out", "height"), &library).unwrap();
    assert_eq!(document.nodes["step"].links["input"], "cells.edge");
    assert_eq!(document.nodes["out"].links["height"], "step.result");
    document.dissolve(TOP, &ids(&["step"]), &library);
    assert_eq!(document, stones());
}

#[test]
fn dissolving_a_chain_joins_its_ends_but_never_through_a_parameter() {
    let (mut document, library) = (stones(), Library::builtin());
    document.dissolve(TOP, &ids(&["sum", "tint", "cells"]), &library);
    assert_eq!(document.nodes["out"].links, [("base_color".to_owned(), "grain.value".to_owned())].into());
}

#[test]
fn a_node_that_does_not_fit_a_wire_is_refused() {
    let (mut document, library) = (stones(), Library::builtin());
    document.nodes.insert("step".into(), Node::new("smoothstep"));
    let before = document.clone();
    let error = document.insert_on_wire(TOP, "step", ("grain", "octaves"), &library).unwrap_err();
    assert!(error.message.contains("no ports that fit"), "{error}");
    assert_eq!(document, before);
}

#[test]
fn a_loose_wire_finds_the_input_that_an_artist_would_choose() {
    for (kind, output, carried, input) in [
        ("output", "color", PortType::Color, Some("base_color")),
        ("output", "f1", PortType::Float, Some("height")),
        ("output", "roughness", PortType::Float, Some("roughness")),
        ("ramp", "color", PortType::Color, Some("input")),
        ("cellular", "point", PortType::Vector, Some("position")),
        ("math", "value", PortType::Float, Some("a")),
        ("ramp", "material", PortType::Material, None),
    ] {
        let found = Kind::builtin(kind).unwrap();
        let chosen = found.input_for(&Node::new(kind), output, carried).map(|(name, _)| name);
        assert_eq!(chosen, input, "{output} into {kind}");
    }
}

#[test]
fn a_value_is_refused_if_it_is_out_of_range_or_breaks_a_wire_downstream() {
    let (mut document, library) = (stones(), Library::builtin());
    document.nodes.get_mut("sum").unwrap().links.remove("b");
    let mut set = |id: &str, input: &str, value: Literal| {
        document.apply(TOP, Edit::Set { id: id.into(), input: input.into(), value: Some(value) }, &library)
    };
    assert!(set("sum", "b", 0.25.into()).is_ok());
    assert!(set("sum", "b", [1, 2].into()).is_err(), "the ramp cannot read a vector");
    assert!(set("cells", "rounding", 7.into()).is_err());
}
