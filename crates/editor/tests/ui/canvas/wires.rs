use eframe::egui::{Key, Modifiers, PointerButton, Vec2};

use super::PLAIN;
use crate::support::{CELLS, CTRL, Editor};

#[test]
fn a_wire_is_moved_pulled_off_and_drawn_backwards() {
    let mut editor = Editor::open(CELLS);
    let before = editor.document().clone();
    editor.connect("Input out.height", "Input out.roughness");
    assert_eq!((editor.link("out.height"), editor.link("out.roughness")), (None, Some("cells.f1")));
    editor.assert_one_step_from(&before);
    editor.drag(editor.at("Input out.roughness"), editor.spot(0.5, 0.95));
    assert_eq!(editor.link("out.roughness"), None);
    editor.connect("Input out.metallic", "Output cells.edge");
    assert_eq!(editor.link("out.metallic"), Some("cells.edge"));
    editor.connect("Output cells.id", "Node out");
    assert_eq!(editor.link("out.height"), Some("cells.id"), "dropped on the node, it finds an input");
    editor.connect("Input out.height", "Input out.metallic");
    assert_eq!(
        (editor.link("out.height"), editor.link("out.metallic")),
        (Some("cells.edge"), Some("cells.id"))
    );
}

#[test]
fn hidden_sockets_are_a_click_or_a_hover_away() {
    let mut editor = Editor::open(CELLS);
    assert!(!editor.has("Output cells.f2"));
    editor.click("More sockets of cells");
    editor.connect("Output cells.f2", "Input out.occlusion");
    editor.click("Fewer sockets of cells");
    assert!(editor.has("Output cells.f2") && !editor.has("Output cells.f3"));

    editor.hold(PointerButton::Primary, editor.at("Input out.metallic"), editor.at("Node cells"));
    editor.hover(editor.at("Output cells.f3"));
    editor.release(PointerButton::Primary, editor.at("Output cells.f3"));
    assert_eq!(editor.link("out.metallic"), Some("cells.f3"));
}

#[test]
fn a_wire_that_cannot_connect_says_why() {
    let mut editor = Editor::open(CELLS);
    editor.click("More sockets of cells");
    let before = editor.document().clone();
    for (from, to, why) in [
        ("Output tint.color", "Input cells.scale", "links form a cycle"),
        ("Output cells.local", "Input out.roughness", "a vector cannot become a float"),
    ] {
        editor.hold(PointerButton::Primary, editor.at(from), editor.at(to));
        assert!(editor.has_part(why), "{why}");
        editor.release(PointerButton::Primary, editor.at(to));
        assert_eq!(*editor.document(), before);
    }
}

#[test]
fn a_node_dropped_on_a_wire_is_inserted_and_deleting_it_reconnects() {
    let mut editor = Editor::open(CELLS);
    editor.add("invert", editor.spot(0.3, 0.9));
    let before = editor.document().clone();
    editor.connect("Node invert", "Wire to tint.input");
    assert_eq!(
        (editor.link("invert.input"), editor.link("tint.input")),
        (Some("cells.f1"), Some("invert.result"))
    );
    assert!(editor.rect("Node invert").right() < editor.rect("Node tint").left(), "room is made");
    editor.assert_one_step_from(&before);
    editor.key(CTRL, Key::Delete);
    assert_eq!(editor.link("tint.input"), Some("cells.f1"));
    assert!(!editor.has("Node invert"));
}

#[test]
fn a_stroke_cuts_the_wires_that_it_crosses() {
    let mut editor = Editor::open(CELLS);
    let before = editor.document().clone();
    let x = editor.at("Wire to out.base_color").x;
    let [top, bottom] = [0.1, 0.9].map(|y| Vec2::new(x, editor.spot(0.0, y).y).to_pos2());
    editor.holding(Modifiers::COMMAND, |editor| editor.drag(top, bottom));
    assert!(editor.document().nodes["out"].links.is_empty());
    assert_eq!(editor.link("tint.input"), Some("cells.f1"));
    editor.assert_one_step_from(&before);
}

#[test]
fn escape_abandons_a_drag() {
    let mut editor = Editor::open(CELLS);
    let (before, place, away) = (editor.document().clone(), editor.at("Node tint"), editor.spot(0.5, 0.9));
    for label in ["Node tint", "Input out.height"] {
        editor.hold(PointerButton::Primary, editor.at(label), away);
        editor.key(PLAIN, Key::Escape);
        editor.release(PointerButton::Primary, away);
        assert_eq!((editor.document(), editor.at("Node tint")), (&before, place));
    }
}

#[test]
fn a_double_click_puts_a_reroute_on_a_wire_and_a_right_click_any_node() {
    let mut editor = Editor::open(CELLS);
    editor.double_click(editor.at("Wire to out.base_color"));
    assert_eq!(
        (editor.link("reroute.input"), editor.link("out.base_color")),
        (Some("tint.color"), Some("reroute.result"))
    );
    editor.connect("Output reroute.result", "Input out.emission");
    assert_eq!(editor.link("out.emission"), Some("reroute.result"));

    editor.click_at(PointerButton::Secondary, editor.at("Wire to tint.input"));
    editor.enter("levels");
    assert_eq!(
        (editor.link("levels.input"), editor.link("tint.input")),
        (Some("cells.f1"), Some("levels.result"))
    );
}

#[test]
fn all_wires_of_an_output_move_to_another_but_for_the_one_that_feeds_it() {
    let mut editor = Editor::open(
        &CELLS.replace(r#""height": "cells.f1""#, r#""height": "cells.f1", "metallic": "cells.f1""#),
    );
    let before = editor.document().clone();
    editor.holding(Modifiers::SHIFT, |editor| {
        editor.drag(editor.at("Output cells.f1"), editor.spot(0.5, 0.95))
    });
    assert_eq!(*editor.document(), before);
    editor.holding(Modifiers::SHIFT, |editor| editor.connect("Output cells.f1", "Node tint"));
    assert_eq!(
        ["out.height", "out.metallic", "tint.input"].map(|input| editor.link(input)),
        [Some("tint.color"), Some("tint.color"), Some("cells.f1")]
    );
    editor.assert_one_step_from(&before);
}
