use veinwork_graph::{Edit, Library, PortType, Scope};

use super::{TOP, ids, material, meaning, stones};

#[test]
fn every_set_of_nodes_groups_and_ungroups_without_changing_the_material() {
    let (library, before) = (Library::builtin(), stones());
    let names = ["wear", "cells", "grain", "dust", "sum", "tint"];
    let mut grouped = 0;
    for set in 2..1 << names.len() {
        let chosen: Vec<_> =
            (0..names.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| names[bit]).collect();
        let mut document = before.clone();
        match document.group(TOP, &ids(&chosen), &library) {
            Ok(id) => {
                assert_eq!(meaning(&document), meaning(&before), "{chosen:?}");
                document.ungroup(TOP, &id, &library).unwrap();
                assert_eq!(document, before, "{chosen:?}");
                grouped += 1;
            }
            Err(error) => {
                assert!(error.message.contains("comes back"), "{chosen:?}: {error}");
                assert_eq!(document, before);
            }
        }
    }
    assert!(grouped > 30, "only {grouped} sets could be grouped");
}

#[test]
fn a_group_gets_one_typed_port_for_each_link_across_its_border() {
    let mut document = stones();
    document.group(TOP, &ids(&["grain", "sum"]), &Library::builtin()).unwrap();
    let group = &document.kinds["group"];
    let mut inputs: Vec<_> = group.inputs.iter().map(|(name, input)| (name.as_str(), input.ty)).collect();
    inputs.sort_by_key(|input| input.0);
    assert_eq!(inputs, [("detail", PortType::Count), ("dust", PortType::Float), ("seed", PortType::Float)]);
    assert_eq!(group.outputs.keys().collect::<Vec<_>>(), ["result"]);
    assert_eq!(document.nodes["tint"].links["input"], "group.result");
}

#[test]
fn ungrouping_keeps_the_salt_of_the_instance_and_frees_clashing_ids() {
    let (mut document, library) = (stones(), Library::builtin());
    assert_eq!(document.ungroup(TOP, "dust", &library).unwrap(), ids(&["cells_2"]));
    assert_eq!(meaning(&document), meaning(&stones()));
    assert!(document.nodes["cells_2"].salt.is_some());
    assert!(document.kinds.is_empty());
}

#[test]
fn nodes_group_inside_a_group() {
    let (mut document, library) = (stones(), Library::builtin());
    let inside = Scope::Group("speckle".to_owned());
    let id = document.group(&inside, &ids(&["cells"]), &library).unwrap();
    assert_eq!(meaning(&document), meaning(&stones()));
    document.ungroup(&inside, &id, &library).unwrap();
    assert_eq!(document, stones());
}

#[test]
fn ungrouping_keeps_what_the_ports_converted() {
    let before = material(
        r##"
        kinds: {"double": (
            inputs: {"level": (type: Float), "tint": (type: Color, default: 0.25), "at": (type: Position)},
            outputs: {"sum": (type: Color), "same": (type: Float), "place": (type: Vector)},
            nodes: {
                "level": (kind: "parameter", values: {"name": "level"}),
                "tint": (kind: "parameter", values: {"name": "tint"}),
                "at": (kind: "parameter", values: {"name": "at"}),
                "twice": (kind: "math", links: {"a": "level.value", "b": "level.value"}),
                "tinted": (kind: "math", links: {"a": "twice.result", "b": "tint.value"}),
                "noise": (kind: "fbm", links: {"position": "at.value"}),
                "out": (kind: "output", links: {"sum": "tinted.result", "same": "level.value", "place": "noise.value"}),
            },
        )},
        nodes: {
            "cells": (kind: "cellular"),
            "both": (kind: "double", links: {"level": "cells.color"}),
            "out": (kind: "output", links: {"base_color": "both.sum", "height": "both.same", "normal": "both.place"}),
        }"##,
    );
    let mut document = before.clone();
    document.ungroup(TOP, "both", &Library::builtin()).unwrap();
    assert_eq!(meaning(&document), meaning(&before));
    assert_eq!(document.kinds.keys().collect::<Vec<_>>(), ["as_float", "as_vector"]);
}

#[test]
fn what_cannot_be_grouped_says_why() {
    let (mut document, library) = (stones(), Library::builtin());
    let error = document.group(TOP, &ids(&["wear", "out"]), &library).unwrap_err();
    assert_eq!(error.message, "there is nothing to group");
    assert_eq!(document.ungroup(TOP, "cells", &library).unwrap_err().message, "`cells` is not a group");
    document.apply(TOP, Edit::Mute { id: "dust".into(), muted: true }, &library).unwrap();
    let error = document.group(TOP, &ids(&["sum"]), &library).unwrap_err();
    assert!(error.message.starts_with("`dust.value` gives nothing"), "{error}");
}

#[test]
fn a_saved_group_works_from_the_library_and_is_not_overwritten_unasked() {
    let (mut document, mut library) = (stones(), Library::builtin());
    document.group(TOP, &ids(&["dust", "sum"]), &library).unwrap();
    assert!(document.rename_kind("group", "../escape", &library).is_err());
    assert!(document.rename_kind("group", "cellular", &library).is_err());
    document.rename_kind("group", "dusty", &library).unwrap();
    assert_eq!(meaning(&document), meaning(&stones()));

    let folder = tempfile::tempdir().unwrap();
    document.save_kind("dusty", folder.path(), false).unwrap();
    library.add_folder(folder.path()).unwrap();
    for name in ["dusty", "speckle"] {
        assert_eq!(library.get(name).unwrap().unwrap().declaration, document.kinds[name]);
    }
    document.kinds.get_mut("speckle").unwrap().help = "Changed.".to_owned();
    assert!(document.save_kind("dusty", folder.path(), false).is_err());
    document.save_kind("dusty", folder.path(), true).unwrap();
}
