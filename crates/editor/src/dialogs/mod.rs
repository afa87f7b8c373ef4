//! Modal dialogs. Each only gathers an answer; the app acts on it.

mod export;
mod palette;
mod path;
mod shortcuts;
mod system;

use std::path::{Path, PathBuf};

use eframe::egui::{Align2, Color32, Frame, Id, Key, Label, Modal, RichText, ScrollArea, Ui, vec2};
pub use export::ExportForm;
pub use palette::Palette;
pub use path::{PathPrompt, Purpose};
use system::SystemPicker;
use veinwork_graph::Diagnostics;

use crate::command::Command;
use crate::exporting::ExportSettings;
use crate::files::{Leftovers, file_name};
use crate::panel::Selection;
use crate::problem::show_placed_problem;
use crate::theme;
use crate::widgets::{from_right, large_button, primary_button};
use crate::words::counted;

/// The dialog over the window.
pub enum Dialog {
    Palette(Palette),
    Shortcuts,
    Path(PathPrompt),
    Export(Box<ExportForm>),
    /// Save the tab in front before closing it?
    Unsaved {
        name: String,
    },
    /// Reload the tab in front over its edits?
    ChangedOnDisk {
        name: String,
    },
    /// Save the tab in front over a version of its file that it has not seen?
    Overwrite {
        path: PathBuf,
        then_close: bool,
    },
    /// Reopen the work of a run that did not end well?
    Recover(Leftovers),
    Notice {
        title: String,
        problems: Diagnostics,
    },
}

/// How a dialog ended.
#[derive(Clone)]
pub enum Answer {
    Yes,
    No,
    Cancel,
    Run(Command),
    /// Select this, and bring it into sight.
    Reach(Selection),
    Path(Purpose, PathBuf),
    Export(ExportSettings),
}

impl Dialog {
    /// Draws the dialog, and gives its answer once there is one.
    pub fn show(&mut self, ui: &Ui) -> Option<Answer> {
        let id = Id::new(("dialog", std::mem::discriminant(self)));
        let mut modal =
            Modal::new(id).frame(Frame::window(ui.style())).backdrop_color(Color32::from_black_alpha(130));
        if let Self::Palette(_) = self {
            let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0));
            modal = modal.area(area).frame(Frame::window(ui.style()).inner_margin(8));
        }
        let shown = modal.show(ui.ctx(), |ui| self.contents(ui));
        let dismissed = shown.should_close();
        shown.inner.or(dismissed.then_some(Answer::Cancel))
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<Answer> {
        match self {
            Self::Palette(palette) => palette.show(ui),
            Self::Shortcuts => shortcuts::show(ui),
            Self::Path(prompt) => prompt.show(ui),
            Self::Export(form) => form.show(ui),
            Self::Unsaved { name } => {
                heading(ui, 400.0, &format!("Save changes to {name}?"));
                ui.label("They are lost if you close it without saving.");
                buttons(ui, "Save", Some("Don't save"), Some("Cancel"))
            }
            Self::ChangedOnDisk { name } => {
                heading(ui, 420.0, &format!("{name} changed on disk"));
                ui.label("You have unsaved edits here. Reloading replaces them, and Undo brings them back.");
                ui.label("If you keep them, your next save replaces the version on disk.");
                buttons(ui, "Reload", Some("Keep my edits"), None)
            }
            Self::Overwrite { path, .. } => {
                heading(ui, 420.0, &format!("Replace the newer {}?", file_name(path)));
                ui.label("Something else has changed the file since this tab read it.");
                buttons(ui, "Save as…", Some("Replace"), Some("Cancel"))
            }
            Self::Recover(leftovers) => {
                heading(ui, 420.0, "Recover unsaved work?");
                ui.label("Veinwork stopped before these were saved:");
                for draft in &leftovers.drafts {
                    ui.horizontal(|ui| {
                        ui.strong(format!("{}  {}", theme::icon::FILE, draft.name));
                        let folder = draft.path.as_deref().and_then(Path::parent);
                        let nodes = counted(draft.document.nodes.len(), "node");
                        let place =
                            folder.map_or("never saved".to_owned(), |at| format!("in {}", at.display()));
                        ui.add(Label::new(RichText::new(format!("{nodes}, {place}")).weak()).truncate());
                    });
                }
                buttons(ui, "Recover", Some("Discard"), Some("Ask next time"))
            }
            Self::Notice { title, problems } => {
                heading(ui, 560.0, title);
                ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    ui.style_mut().interaction.selectable_labels = true;
                    problems.errors().take(20).for_each(|problem| show_placed_problem(ui, problem));
                });
                buttons(ui, "OK", None, None)
            }
        }
    }
}

fn heading(ui: &mut Ui, width: f32, text: &str) {
    ui.set_width(width);
    ui.label(RichText::new(text).heading().color(theme::TEXT_STRONG));
    ui.add_space(6.0);
}

/// The row at a dialog's foot. Enter means `yes`, unless something else has the focus.
fn buttons(ui: &mut Ui, yes: &str, no: Option<&str>, cancel: Option<&str>) -> Option<Answer> {
    let entered =
        ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
    ui.add_space(12.0);
    let row = ui.horizontal(|ui| {
        from_right(ui, |ui| {
            let mut answer = (ui.add(primary_button(yes)).clicked() || entered).then_some(Answer::Yes);
            for (text, own) in [(cancel, Answer::Cancel), (no, Answer::No)] {
                if text.is_some_and(|text| ui.add(large_button(text)).clicked()) {
                    answer = Some(own);
                }
            }
            answer
        })
    });
    row.inner
}
