//! What a user does with the pointer, and what tests then ask of the canvas.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use veinwork_graph::Document;

use crate::canvas::PLAIN;
use crate::support::{CTRL, Editor};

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

    fn press_and_move(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.button(button, from, true);
        (1..=4).for_each(|step| self.harness.hover_at(from.lerp(to, step as f32 / 4.0)));
    }

    /// Presses at one point and moves to another, without letting go.
    pub fn hold(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.press_and_move(button, from, to);
        self.settle();
    }

    pub fn release(&mut self, button: PointerButton, at: Pos2) {
        self.button(button, at, false);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.press_and_move(PointerButton::Primary, from, to);
        self.release(PointerButton::Primary, to);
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
