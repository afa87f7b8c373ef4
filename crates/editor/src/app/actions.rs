//! Carries out what panels ask for.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::Ui;
use veinwork_graph::{Diagnostic, Kinds, Library};

use super::App;
use crate::canvas::Canvas;
use crate::dialogs::Purpose;
use crate::panel::{Action, Context, Selection};

impl App {
    /// Where groups are saved for other materials.
    pub(super) fn user_library(&self) -> PathBuf {
        self.folders.config.join("nodes")
    }

    /// Lets the canvas in front act outside its own panel.
    pub(super) fn with_canvas<T>(
        &mut self,
        act: impl FnOnce(&mut Canvas, &Context<'_>, &mut Vec<Action>) -> T,
    ) -> Option<T> {
        let user_library = self.user_library();
        let tab = self.tabs.get_mut(self.front?)?;
        let kinds = Kinds::new(tab.work.document(), &self.library);
        let context = tab.work.context(&kinds, &user_library, tab.views.thumbnails.by_node(&tab.work));
        Some(act(&mut tab.canvas, &context, &mut self.actions))
    }

    pub(super) fn perform_actions(&mut self, ui: &Ui) {
        while !self.actions.is_empty() {
            ui.request_repaint();
            // A run of edits, such as moving many nodes, is checked once.
            let mut stale = false;
            for action in std::mem::take(&mut self.actions) {
                let changes = matches!(
                    action,
                    Action::Edit(_)
                        | Action::DragParameter(..)
                        | Action::Replace(_)
                        | Action::InitialLayout(_)
                );
                if std::mem::replace(&mut stale, changes) && !changes {
                    self.refresh();
                }
                if let Err(refusal) = self.perform(action, ui) {
                    self.toast.refuse(&refusal);
                }
            }
            if stale {
                self.refresh();
            }
        }
    }

    /// Ends the undo step, unless a drag goes on or a text field keeps the focus.
    pub(super) fn end_finished_gesture(&mut self, ui: &Ui) {
        let field = ui.memory(|memory| memory.focused()).filter(|_| ui.ctx().text_edit_focused());
        let typing = std::mem::replace(&mut self.focused_field, field) == field && field.is_some();
        let goes_on = typing || ui.input(|input| input.pointer.any_down());
        if let Some(tab) = self.tab_mut().filter(|tab| !goes_on && !tab.canvas.is_carrying()) {
            tab.work.end_gesture();
        }
    }

    pub(super) fn refresh(&mut self) {
        if let Some(front) = self.front {
            self.tabs[front].work.refresh(&self.library);
        }
    }

    fn perform(&mut self, action: Action, ui: &Ui) -> Result<(), Diagnostic> {
        match (action, self.front.map(|front| &mut self.tabs[front])) {
            (Action::Run(command), _) => self.run(command, ui),
            (Action::Inform(text), _) => self.toast.inform(text),
            (Action::Refuse(refusal), _) => return Err(refusal),
            (Action::ReloadLibrary, _) => self.reload_library()?,
            (Action::AskForImage, _) => self.ask_for(Purpose::Image),
            (_, None) => {}
            (Action::Edit(edit), Some(tab)) => tab.work.edit(edit, &self.library)?,
            (Action::DragParameter(name, value), Some(tab)) => tab.work.set_parameter(&name, value),
            (Action::Replace(document), Some(tab)) => tab.work.replace(*document),
            (Action::InitialLayout(arranged), Some(tab)) => tab.work.fill_layout(&arranged),
            (Action::EndGesture, Some(tab)) => tab.work.end_gesture(),
            (Action::Select(selection), Some(tab)) => {
                if selection.active.is_some() {
                    self.preferences.dock.uncover_inspector();
                }
                tab.work.select(selection);
            }
            (Action::Preview { id, output }, Some(tab)) => {
                tab.views.flat.show_output(&tab.work.path_of(&id), &output);
                tab.work.select(Selection::node(&id));
            }
            (Action::Enter(id), Some(tab)) => tab.work.go_to([tab.work.instances(), &[id]].concat()),
            (Action::LeaveTo(depth), Some(tab)) => {
                tab.work.go_to(tab.work.instances().iter().take(depth).cloned().collect());
            }
        }
        Ok(())
    }

    fn reload_library(&mut self) -> Result<(), Diagnostic> {
        let mut folders = self.library.folders().to_vec();
        let own = self.user_library();
        if own.is_dir() && !folders.contains(&own) {
            folders.push(own);
        }
        let mut library = Library::builtin();
        folders.iter().try_for_each(|folder| library.add_folder(folder))?;
        self.library = Arc::new(library);
        self.tabs.iter_mut().for_each(|tab| tab.work.refresh(&self.library));
        Ok(())
    }
}
