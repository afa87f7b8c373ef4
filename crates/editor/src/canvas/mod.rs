//! The node canvas.

use eframe::egui::Ui;

use crate::command::Command;
use crate::panel::{Action, Context};

/// One tab's view of its nodes.
#[derive(Default)]
pub struct Canvas {}

impl Canvas {
    /// Draws the canvas and its breadcrumb over all of `ui`.
    pub fn show(&mut self, _ui: &mut Ui, _context: &Context<'_>, _actions: &mut Vec<Action>) {}

    /// Whether a command that the app does not handle itself would do anything now.
    pub fn can_run(&self, _command: Command, _context: &Context<'_>) -> bool {
        false
    }

    /// Runs such a command.
    pub fn run(&mut self, _command: Command, _ui: &Ui, _context: &Context<'_>, _actions: &mut Vec<Action>) {}

    /// Pastes the clipboard's text.
    pub fn paste(&mut self, _text: &str, _context: &Context<'_>, _actions: &mut Vec<Action>) {}

    /// Adds a node under the pointer, or else in the middle of the view, and selects it.
    pub fn add(&mut self, _node: veinwork_graph::Node, _context: &Context<'_>, _actions: &mut Vec<Action>) {}

    /// Whether a popup of the canvas is using the keyboard, which suspends shortcuts.
    pub fn wants_keyboard(&self) -> bool {
        false
    }
}
