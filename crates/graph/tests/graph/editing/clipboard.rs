use veinwork_graph::{Document, Frame, Library, Pair, Part, check};

use super::{TOP, ids, material, meaning, stones};

fn part(names: &[&str]) -> Part {
    Part { nodes: ids(names), ..Part::default() }
}

#[test]
fn a_whole_material_travels_as_text() {
    let (mut source, library) = (stones(), Library::builtin());
    source.frames.insert("All".into(), Frame { at: Pair(-50.0, -50.0), ..Frame::default() });
    let all = Part { nodes: source.nodes.keys().cloned().collect(), frames: ids(&["All"]) };
    let text = source.copy(TOP, &all, &library).to_ron();
    let mut target = Document::default();
    let pasted = target.paste(TOP, &Document::from_ron(&text).unwrap(), Pair(0.0, 0.0), &library).unwrap();
    assert_eq!(pasted, all);
    assert_eq!(meaning(&target), meaning(&source));
    assert_eq!(target.frames["All"].at, Pair(0.0, 0.0));
    assert_eq!(target.layout["tint"], Pair(source.layout["tint"].0 + 50.0, source.layout["tint"].1 + 50.0));
    assert!(target.to_ron().contains("// The stones themselves."));
}

#[test]
fn a_copy_holds_only_what_its_nodes_use() {
    let library = Library::builtin();
    let copy = stones().copy(TOP, &part(&["wear", "cells", "sum"]), &library);
    assert_eq!(copy.parameters.keys().collect::<Vec<_>>(), ["wear"]);
    assert!(copy.kinds.is_empty() && copy.nodes["sum"].links.is_empty());
    assert!(check(&copy, &library).diagnostics.is_empty());
}

#[test]
fn pasting_renames_what_clashes_and_changes_nothing_that_was_there() {
    let library = Library::builtin();
    let copy = stones().copy(TOP, &part(&["wear", "cells", "dust", "out"]), &library);
    let before = material(
        r##"parameters: {"wear": (type: Color, default: "#804020")},
        kinds: {"speckle": (outputs: {"value": (type: Float)}, wgsl: "fn value() -> f32 { return 1.0; }")},
        nodes: {
            "cells": (kind: "speckle"),
            "result": (kind: "output", links: {"height": "cells.value"}),
        }"##,
    );
    let mut target = before.clone();
    let pasted = target.paste(TOP, &copy, Pair(0.0, 0.0), &library).unwrap();
    assert_eq!(pasted.nodes, ids(&["cells_2", "dust", "wear"]));
    assert_eq!(target.nodes["dust"].kind, "speckle_2");
    assert_eq!(target.nodes["wear"].parameter(), Some("wear_2"));
    assert_eq!(meaning(&target), meaning(&before));

    target.paste(TOP, &copy, Pair(0.0, 0.0), &library).unwrap();
    assert_eq!((target.kinds.len(), target.parameters.len()), (2, 2), "the second paste shares them");
}

#[test]
fn a_duplicate_reads_what_the_original_reads_and_looks_the_same() {
    let (mut document, library) = (stones(), Library::builtin());
    let added = document.duplicate(TOP, &part(&["dust", "sum"]), Pair(30.0, 30.0), &library).unwrap();
    assert_eq!(added.nodes, ids(&["dust_2", "sum_2"]));
    assert_eq!(document.nodes["sum_2"].links["a"], "grain.value");
    assert_eq!(document.nodes["sum_2"].links["b"], "dust_2.value");
    document.nodes.get_mut("tint").unwrap().links.insert("input".into(), "sum_2.result".into());
    assert_eq!(meaning(&document), meaning(&stones()));
}

#[test]
fn broken_nodes_are_pasted_but_sound_ones_may_not_break() {
    let library = Library::builtin();
    let mut solid = material("space: Solid, nodes: {}");
    let unknown = material(r#"nodes: {"odd": (kind: "mystery", values: {"size": 3})}"#);
    let flat = material(r#"nodes: {"wall": (kind: "bricks")}"#);
    solid.paste(TOP, &unknown, Pair(0.0, 0.0), &library).unwrap();
    assert!(solid.paste(TOP, &flat, Pair(0.0, 0.0), &library).is_err());
    assert_eq!(solid.nodes, unknown.nodes);
}
