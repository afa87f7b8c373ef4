use veinwork_graph::{Edit, Library, Literal, PortType, Scope, check};

use super::{TOP, meaning, stones};

#[test]
fn exposing_any_input_and_removing_the_parameter_keep_the_look() {
    let (library, before) = (Library::builtin(), stones());
    let inputs = ["cells.scale", "cells.seed", "cells.metric", "tint.stops", "dust.size", "out.roughness"];
    for (id, input) in inputs.map(|name| name.split_once('.').unwrap()) {
        let mut document = before.clone();
        let name = document.expose(TOP, id, input, &library).unwrap();
        assert_eq!(document.nodes[id].links[input], format!("{name}.value"));
        assert!(document.layout[&name].0 < document.layout[id].0);
        assert_eq!(meaning(&document), meaning(&before), "{name}");
        document.remove_parameter(TOP, &name, &library).unwrap();
        assert_eq!(meaning(&document), meaning(&before), "{name}");
        assert_eq!(
            (document.parameters, document.layout),
            (before.parameters.clone(), before.layout.clone())
        );
    }
}

#[test]
fn a_renamed_parameter_keeps_its_nodes_and_presets() {
    let (mut document, library) = (stones(), Library::builtin());
    assert!(document.rename_parameter(TOP, "wear", "detail", &library).is_err());
    assert!(document.rename_parameter(TOP, "wear", "a.b", &library).is_err());
    document.rename_parameter(TOP, "wear", "age", &library).unwrap();
    assert_eq!(document.parameters.keys().collect::<Vec<_>>(), ["age", "detail"]);
    assert_eq!(meaning(&document), meaning(&stones()));

    document.save_preset("new");
    document.apply_preset("old", &library).unwrap();
    assert_eq!(document.parameters["age"].default, Some(Literal::Number(0.9)));
    document.apply_preset("new", &library).unwrap();
    assert_eq!(meaning(&document), meaning(&stones()));
}

#[test]
fn instances_follow_the_ports_of_their_group() {
    let (mut document, library) = (stones(), Library::builtin());
    let group = Scope::Group("speckle".to_owned());
    document.rename_parameter(&group, "size", "grain", &library).unwrap();
    document.rename_output(&group, "value", Some("mask"), &library).unwrap();
    assert_eq!(document.expose(&group, "cells", "seed", &library).unwrap(), "cells_seed");
    assert_eq!(document.nodes["sum"].links["b"], "dust.mask");
    assert_eq!(meaning(&document), meaning(&stones()));

    document.rename_output(&group, "mask", None, &library).unwrap();
    document.remove_parameter(&group, "grain", &library).unwrap();
    assert!(document.nodes["dust"].values.is_empty() && !document.nodes["sum"].links.contains_key("b"));
    assert!(check(&document, &library).diagnostics.is_empty());
}

#[test]
fn an_extra_output_is_an_input_of_the_output_node() {
    let (mut document, library) = (stones(), Library::builtin());
    assert!(document.add_output(TOP, "height", PortType::Float, &library).is_err());
    document.add_output(TOP, "mask", PortType::Float, &library).unwrap();
    document.apply(TOP, Edit::link("out", "mask", "cells.id"), &library).unwrap();
    document.rename_output(TOP, "mask", Some("stone"), &library).unwrap();
    assert_eq!(document.nodes["out"].links["stone"], "cells.id");
    document.rename_output(TOP, "stone", None, &library).unwrap();
    assert_eq!(document, stones());
}
