//! The node canvas.

mod arranging;
pub mod clipboard;
mod groups;
mod search;
mod values;
mod wires;

use eframe::egui::{Key, Modifiers, Vec2};
use veinwork_graph::{Document, Node};

use crate::support::{CTRL, Editor};

pub const PLAIN: Modifiers = Modifiers::NONE;

#[test]
fn a_material_built_with_pointer_and_keys_is_the_same_when_reopened() {
    let mut editor = Editor::open("(version: 1, nodes: {})");
    editor.add("cellular", editor.spot(0.15, 0.5));
    editor.add("ramp", editor.spot(0.5, 0.5));
    editor.add("output", editor.spot(0.85, 0.5));
    editor.connect("Output cellular.f1", "Input ramp.input");
    editor.connect("Output ramp.color", "Input output.base_color");
    editor.click("Node cellular");
    editor.click("Scale");
    editor.enter("12");
    let (from, height) = (editor.at("Node ramp"), editor.document().layout["ramp"].1);
    editor.drag(from, from + Vec2::Y * 60.0);
    editor.key(CTRL, Key::S);

    let built = editor.document().clone();
    let expected = Document::from_ron(
        r#"(version: 1, nodes: {
            "cellular": (kind: "cellular", values: {"scale": 12}),
            "ramp": (kind: "ramp", links: {"input": "cellular.f1"}),
            "output": (kind: "output", links: {"base_color": "ramp.color"}),
        })"#,
    );
    assert_eq!(built.nodes, expected.unwrap().nodes);
    assert_eq!(built.layout["ramp"].1, height + 60.0);
    let path = editor.path("test.ron");
    let mut editor = editor.restart();
    editor.app_mut().open(&path).unwrap();
    editor.settle();
    assert_eq!(*editor.document(), built);
}

#[test]
fn a_broken_material_opens_shows_its_errors_and_can_be_repaired() {
    let mut editor = Editor::open(
        r#"(version: 1, nodes: {
            "odd": (kind: "mystery", values: {"size": 3}, links: {"source": "cells.f1"}),
            "cells": (kind: "cellular", values: {"sclae": 4}),
            "out": (kind: "output", links: {"height": "odd.result"}),
        })"#,
    );
    for label in
        ["odd: It has an error", "cells: It has an error", "Wire to odd.source", "Wire to out.height"]
    {
        assert!(editor.has(label), "{label}");
    }
    editor.click("Node cells");
    assert!(editor.has_part("Did you mean “scale”?"));
    editor.click("Remove sclae");
    editor.click("Node odd");
    editor.key(PLAIN, Key::Delete);
    assert!(!editor.has_part("It has an error"));
    assert_eq!(editor.link("out.height"), None);
}

#[test]
fn badges_and_tooltips_tell_where_tiling_is_lost_and_what_a_node_costs() {
    let mut editor = Editor::open(
        r#"(version: 1, nodes: {
            "squares": (kind: "checker"),
            "turned": (kind: "transform", values: {"rotation": 30}, links: {"input": "squares.value"}),
            "out": (kind: "output", links: {"height": "turned.result"}),
        })"#,
    );
    editor.finish_work();
    assert!(editor.has("turned: The material stops tiling here") && !editor.has_part("squares: "));
    editor.hover(editor.rect("Node squares").center_top() + Vec2::Y * 10.0);
    editor.harness.run_steps(20);
    assert!(editor.has_part("of the material's work"));
}

#[test]
fn a_badge_marks_where_the_compiler_has_put_a_buffer() {
    // Each level reads the one before twice.
    let mut document = Document::default();
    document.nodes.insert("mix0".to_owned(), Node::new("fbm"));
    let mut last = "mix0.value".to_owned();
    for level in 1..=10 {
        let moved = Node::new("transform").with("offset", 0.1).linked("input", &last);
        let mixed = Node::new("mix").linked("a", &last).linked("b", &format!("move{level}.result"));
        document.nodes.extend([(format!("move{level}"), moved), (format!("mix{level}"), mixed)]);
        last = format!("mix{level}.result");
    }
    document.nodes.insert("out".to_owned(), Node::new("output").linked("height", &last));
    let mut editor = Editor::open(&document.to_ron());
    editor.key(PLAIN, Key::Home);
    editor.wait_until("a badge shows", |editor| editor.has_part(": Buffered automatically"));
    editor.click("Node mix0");
    editor.key(PLAIN, Key::Delete);
    editor.wait_until("it goes with the noise", |editor| !editor.has_part(": Buffered automatically"));
}

#[test]
fn every_node_has_a_thumbnail_that_follows_its_values() {
    let mut editor = Editor::open(
        r##"(version: 1, nodes: {
            "paint": (kind: "constant", values: {"value": "#c86432"}),
            "out": (kind: "output", links: {"base_color": "paint.result"}),
        })"##,
    );
    editor.hide_view("3D");
    editor.hide_view("2D");
    editor.click("Node paint");
    for (hex, color) in [("c86432", [200, 100, 50, 255]), ("2080ff", [32, 128, 255, 255])] {
        editor.click("Value hex");
        editor.enter(hex);
        for node in ["Node paint", "Node out"] {
            let picture = editor.picture(node);
            assert_eq!(picture.get_pixel(picture.width() / 2, picture.width() / 2).0, color, "{node}");
        }
    }
}
