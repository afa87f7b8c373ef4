use std::collections::HashSet;

use eframe::egui::{Key, Modifiers, PointerButton};
use veinwork_codegen::{Plan, Request, Target, Values};
use veinwork_graph::{Library, check};
use veinwork_render::{Gpu, Lane, Renderer, View};

use super::PLAIN;
use crate::support::{CELLS, CTRL, Editor};

fn grouped() -> Editor {
    let mut editor = Editor::open(CELLS);
    editor.select(&["cells", "tint"]);
    editor.key(CTRL, Key::G);
    editor
}

#[test]
fn a_group_is_entered_given_ports_and_left_by_the_breadcrumb() {
    let mut editor = grouped();
    editor.double_click(editor.at("Node group"));
    assert!(editor.has("Node cells") && !editor.has("Node group"));
    editor.connect("Output cells.edge", "Node out");
    editor.click("Node cells");
    editor.click("Options of Jitter");
    editor.click("Expose as group input");
    editor.click("Go to Material");
    assert!(editor.has("Input group.jitter") && editor.has("Output group.edge"));
    editor.key(PLAIN, Key::I);
    assert!(editor.has("Node cells"));
    editor.key(PLAIN, Key::U);
    editor.key(CTRL | Modifiers::SHIFT, Key::G);
    assert_eq!(editor.selected(), ["cells", "tint"]);
}

#[test]
fn a_group_saved_to_the_library_is_offered_in_other_materials() {
    let mut editor = grouped();
    editor.click("Kind name");
    editor.enter("pebbles");
    editor.click_at(PointerButton::Secondary, editor.at("Node group"));
    editor.click("Save group to library");
    editor.open_new_file("other.ron", "(version: 1, nodes: {})");
    editor.add("pebbles", editor.spot(0.5, 0.5));
    assert_eq!(editor.document().nodes["pebbles"].kind, "pebbles");
    assert!(editor.has("Output pebbles.color"));
}

#[test]
fn library_nodes_reload_when_their_files_appear_and_change() {
    let mut editor = Editor::open(r#"(version: 1, nodes: {"mine": (kind: "stripes")})"#);
    let write = |editor: &Editor, output: &str| {
        let kind = format!(
            r#"(outputs: {{"{output}": (type: Float)}}, wgsl: "fn {output}() -> f32 {{ return 1.0; }}")"#
        );
        std::fs::create_dir_all(editor.path("config/nodes/more")).unwrap();
        std::fs::write(editor.path("config/nodes/more/stripes.ron"), kind).unwrap();
    };
    for output in ["first", "second"] {
        write(&editor, output);
        editor.wait_until(output, |editor| editor.has(&format!("Output mine.{output}")));
    }
}

#[test]
fn grouping_and_ungrouping_render_the_same_pixels() {
    // The instance is salted by its id, and its ports turn a colour into a float and back.
    let mut editor = Editor::open(
        r#"(version: 1, seed: 5,
        kinds: {"speckle": (
            inputs: {"amount": (type: Float)},
            outputs: {"value": (type: Color)},
            nodes: {
                "amount": (kind: "parameter", values: {"name": "amount"}),
                "cells": (kind: "hash"),
                "product": (kind: "math", values: {"op": "multiply"}, links: {"a": "amount.value", "b": "cells.value"}),
                "out": (kind: "output", links: {"value": "product.result"}),
            },
        )},
        nodes: {
            "cells": (kind: "cellular", values: {"seed": 3}),
            "dust": (kind: "speckle", links: {"amount": "cells.color"}),
            "turned": (kind: "transform", values: {"rotation": 90}, links: {"input": "dust.value"}),
            "out": (kind: "output", links: {"base_color": "turned.result"}),
        })"#,
    );
    let mut renderer = Renderer::new(Gpu::new().unwrap());
    let mut pixels = |editor: &Editor| {
        let graph = check(editor.document(), &Library::builtin()).into_graph().unwrap();
        let target = Target::Fields(vec![graph.field(editor.link("out.base_color").unwrap()).unwrap()]);
        let plan = Plan::new(&graph, &Request { target, values: Values::Live }).unwrap();
        renderer.pixels(&plan, &View::new([48; 2]), &Lane::rgba(&plan.roots[0])).unwrap()
    };
    let before = pixels(&editor);
    assert!(before.iter().map(|number| number.to_bits()).collect::<HashSet<_>>().len() > 30);

    editor.select(&["cells", "dust"]);
    editor.key(CTRL, Key::G);
    assert!(!editor.has("Node dust") && pixels(&editor) == before);
    for group in ["group", "dust"] {
        editor.click_at(PointerButton::Primary, editor.spot(0.5, 0.98));
        editor.select(&[group]);
        editor.key(CTRL | Modifiers::ALT, Key::G);
        assert!(!editor.document().nodes.contains_key(group) && pixels(&editor) == before, "{group}");
    }
}
