//! Shows the open dialog, and acts on its answer.

use eframe::egui::Ui;
use veinwork_render::lit::Environment;

use super::App;
use crate::command::Command;
use crate::dialogs::{Answer, Dialog, Purpose};
use crate::panel::Action;

impl App {
    pub(super) fn show_dialog(&mut self, ui: &Ui) {
        let Some(answer) = self.dialog.as_mut().and_then(|dialog| dialog.show(ui)) else { return };
        let Some(dialog) = self.dialog.take() else { return };
        ui.request_repaint();
        match (dialog, answer, self.front) {
            (_, Answer::Run(command), _) => self.actions.push(Action::Run(command)),
            (_, Answer::Reach(selection), _) => {
                self.actions.extend([Action::Select(selection), Action::Run(Command::ZoomToSelection)]);
            }
            (_, Answer::Path(Purpose::Open, path), _) => self.open_or_explain(&path),
            (_, Answer::Path(Purpose::Save { then_close }, path), _) => self.save_to(path, then_close),
            (_, Answer::Path(Purpose::Image, path), Some(front)) => {
                self.tabs[front].inspector.give_image(path)
            }
            (_, Answer::Path(Purpose::Mesh, path), _) => self.use_mesh(path),
            (_, Answer::Path(Purpose::Panorama, path), _) => {
                self.preferences.staging.environment = Environment::File(path);
            }
            (_, Answer::Export(settings), _) => self.start_export(settings),
            (Dialog::Unsaved { .. }, Answer::Yes, _) => self.save(true),
            (Dialog::Unsaved { .. }, Answer::No, Some(front)) => self.discard_tab(front),
            (Dialog::Overwrite { then_close, .. }, Answer::Yes, _) => self.ask_where_to_save(then_close),
            (Dialog::Overwrite { path, then_close }, Answer::No, _) => self.save_to(path, then_close),
            (Dialog::ChangedOnDisk { .. }, answer, Some(front)) => {
                self.tabs[front].work.settle_conflict(matches!(answer, Answer::Yes), &self.library);
            }
            (Dialog::Recover(leftovers), Answer::Yes, _) => self.recover(leftovers),
            (Dialog::Recover(leftovers), Answer::No, _) => {
                if let Err(error) = leftovers.discard() {
                    self.toast.warn(format!("Cannot delete the recovery files: {error}"));
                }
            }
            _ => self.quitting = false,
        }
    }
}
