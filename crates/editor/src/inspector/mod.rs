//! The values of the selected node, or else of the material or the group being edited.
//!
//! Every control is built from a declaration: [`fields`] has one editor for each type of input.

mod code;
mod fields;
mod frame;
mod kind;
mod material;
mod node;
mod outputs;
mod parameters;
mod rows;

use std::path::PathBuf;

use eframe::egui::{Frame, Id, Margin, ScrollArea, Ui};
pub(crate) use fields::{Slider, TextField, display_color, pick_color, shown_value, switch};
pub(crate) use frame::rename_frame;
pub(crate) use parameters::rename_parameter;
pub(crate) use rows::Row;
use veinwork_graph::{Diagnostic, Document, Scope};

use crate::panel::{Action, Context};

/// One tab's inspector.
#[derive(Default)]
pub struct Inspector {
    /// The image field that has asked for a file, and the answer.
    wanted_image: Option<(Id, Option<PathBuf>)>,
    /// Whether code is edited in a window of its own.
    code_in_window: bool,
}

/// What one frame of the inspector reads and asks for.
struct Page<'a> {
    context: &'a Context<'a>,
    actions: &'a mut Vec<Action>,
    state: &'a mut Inspector,
}

impl Inspector {
    /// Answers [`Action::AskForImage`].
    pub fn give_image(&mut self, path: PathBuf) {
        if let Some((_, answer)) = &mut self.wanted_image {
            *answer = Some(path);
        }
    }

    /// Draws the inspector over all of `ui`, with its own margins and scrolling.
    pub fn show(&mut self, ui: &mut Ui, context: &Context<'_>, actions: &mut Vec<Action>) {
        let selection = context.selection;
        let frame = selection.frames.first().filter(|_| selection.nodes.is_empty());
        // Each thing has its own scroll position and half-typed text.
        let subject = (context.tab, context.instances, &selection.active, frame);
        let mut page = Page { context, actions, state: self };
        ui.push_id(subject, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                Frame::new().inner_margin(Margin { left: 10, right: 8, top: 8, bottom: 12 }).show(ui, |ui| {
                    ui.spacing_mut().item_spacing = [4.0, 4.0].into();
                    match (&selection.active, frame, context.scope) {
                        (Some(id), ..) => page.node(ui, id),
                        (_, Some(title), _) => page.frame(ui, title),
                        _ if !selection.nodes.is_empty() => page.several(ui),
                        (.., Scope::Group(name)) => page.kind(ui, name),
                        (.., Scope::Material) => page.material(ui),
                    }
                });
            });
        });
    }
}

impl Page<'_> {
    /// Makes a change that checks itself, or shows why it cannot be made.
    fn attempt<T>(&mut self, change: impl FnOnce(&mut Document) -> Result<T, Diagnostic>) -> Option<T> {
        self.context.change(self.actions, change)
    }

    /// Makes a plain change, unless it would add an error.
    fn set(&mut self, change: impl FnOnce(&mut Document)) {
        let library = self.context.library;
        self.attempt(|document| {
            document.change(library, |document| {
                change(document);
                Ok(())
            })
        });
    }
}
