//! The values of the selected node, or of the material.

use eframe::egui::Ui;

use crate::panel::{Action, Context};

/// One tab's inspector.
#[derive(Default)]
pub struct Inspector {}

impl Inspector {
    /// Draws the inspector over all of `ui`, with its own margins and scrolling.
    pub fn show(&mut self, _ui: &mut Ui, _context: &Context<'_>, _actions: &mut Vec<Action>) {}
}
