//! The node canvas.

mod arranging;
pub mod clipboard;
mod groups;
mod search;
mod values;
mod wires;

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use veinwork_graph::{Document, Node};

use crate::support::{CTRL, Editor};

pub const PLAIN: Modifiers = Modifiers::NONE;

impl Editor {
    pub fn at(&self, label: &str) -> Pos2 {
        self.rect(label).center()
    }

    /// A point of the canvas, as shares of its width and height.
    pub fn spot(&self, x: f32, y: f32) -> Pos2 {
        self.rect("Canvas").lerp_inside(vec2(x, y))
    }

    pub fn hover(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        self.settle();
    }

    pub fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.harness.hover_at(pos);
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: PLAIN });
    }

    pub fn click_at(&mut self, button: PointerButton, at: Pos2) {
        self.button(button, at, true);
        self.button(button, at, false);
        self.settle();
    }

    pub fn double_click(&mut self, at: Pos2) {
        // Long enough that an earlier click is not counted.
        self.harness.run_steps(14);
        self.harness.hover_at(at);
        for pressed in [true, false, true, false] {
            self.harness.event(Event::PointerButton {
                pos: at,
                button: PointerButton::Primary,
                pressed,
                modifiers: PLAIN,
            });
        }
        self.settle();
    }

    /// Presses at one point and moves to another, without letting go.
    pub fn hold(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.button(button, from, true);
        (1..=4).for_each(|step| self.harness.hover_at(from.lerp(to, step as f32 / 4.0)));
        self.settle();
    }

    pub fn release(&mut self, button: PointerButton, at: Pos2) {
        self.button(button, at, false);
        self.settle();
    }

    /// Does something with modifier keys held down.
    pub fn holding(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self)) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        act(self);
        self.harness.event(Event::ModifiersChanged(PLAIN));
        self.settle();
    }

    /// Drags from one labelled thing to another.
    pub fn connect(&mut self, from: &str, to: &str) {
        self.drag(self.at(from), self.at(to));
    }

    /// Selects nodes by clicking them.
    pub fn select(&mut self, ids: &[&str]) {
        self.click(&format!("Node {}", ids[0]));
        for id in &ids[1..] {
            self.holding(Modifiers::SHIFT, |editor| editor.click(&format!("Node {id}")));
        }
    }

    pub fn selected(&self) -> Vec<&str> {
        self.app().selection().unwrap().nodes.iter().map(String::as_str).collect()
    }

    /// Adds the search's best match at a point.
    pub fn add(&mut self, query: &str, at: Pos2) {
        self.hover(at);
        self.key(PLAIN, Key::Space);
        self.enter(query);
    }

    /// What `"node.input"` is linked to.
    pub fn link(&self, input: &str) -> Option<&str> {
        let (id, input) = input.split_once('.').unwrap();
        self.document().nodes[id].links.get(input).map(String::as_str)
    }

    /// Checks that one undo takes the document back to `before`, and that redo returns.
    #[track_caller]
    pub fn assert_one_step_from(&mut self, before: &Document) {
        let after = self.document().clone();
        assert_ne!(after, *before);
        self.key(CTRL, Key::Z);
        assert_eq!(self.document(), before);
        self.key(CTRL | Modifiers::SHIFT, Key::Z);
        assert_eq!(*self.document(), after);
    }
}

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
