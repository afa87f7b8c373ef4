//! Opening, saving and closing tabs.

use std::path::{Path, PathBuf};

use eframe::egui::{Ui, ViewportCommand};
use veinwork_graph::{Diagnostics, Document, Node, Pair};

use super::App;
use super::dock::Pane;
use crate::dialogs::{Dialog, PathPrompt, Purpose};
use crate::files::{file_name, image_folder};
use crate::tab::{Tab, Work};

impl App {
    /// Opens a material in a tab, or brings its tab to the front.
    pub fn open(&mut self, path: &Path) -> Result<(), Diagnostics> {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        match self.tab_of(&path) {
            Some(index) => self.front = Some(index),
            None => self.add_tab(Work::open(&path, &self.library)?),
        }
        self.preferences.note_recent(&path);
        Ok(())
    }

    /// Opens the files that were open when the editor last ran, or else an example.
    pub fn resume(&mut self) {
        for path in self.preferences.open.clone() {
            // One that has gone is still among the recent files, where opening it says why.
            self.open(&path).ok();
        }
        if self.tabs.is_empty() {
            self.open_example();
        }
    }

    /// Opens a material that has no file yet.
    pub fn open_document(&mut self, name: &str, document: Document) {
        self.add_tab(Work::new(name, document, None, &self.library));
    }

    pub(super) fn tab_of(&self, path: &Path) -> Option<usize> {
        let real = path.canonicalize().ok()?;
        let is_it = |own: &PathBuf| own.canonicalize().is_ok_and(|own| own == real);
        self.tabs.iter().position(|tab| tab.work.path.as_ref().is_some_and(is_it))
    }

    pub(super) fn open_or_explain(&mut self, path: &Path) {
        if let Err(problems) = self.open(path) {
            self.explain(format!("Cannot open {}", file_name(path)), problems);
        }
    }

    pub(super) fn explain(&mut self, title: String, problems: Diagnostics) {
        self.dialog = Some(Dialog::Notice { title, problems });
    }

    pub(super) fn add_tab(&mut self, work: Work) {
        self.front = Some(self.tabs.len());
        self.tabs.push(Tab::new(work));
        self.preferences.dock.reveal(Pane::Graph);
    }

    pub(super) fn new_material(&mut self) {
        let mut document = Document::default();
        document.nodes.insert("output".to_owned(), Node::new("output"));
        document.layout.insert("output".to_owned(), Pair(0.0, 0.0));
        let names = (1..)
            .map(|number| if number == 1 { "Untitled".to_owned() } else { format!("Untitled {number}") });
        let name =
            names.take(self.tabs.len() + 1).find(|name| self.tabs.iter().all(|tab| tab.work.name != *name));
        self.open_document(&name.unwrap_or_default(), document);
    }

    /// The folder that the user is most likely to want.
    pub(super) fn likely_folder(&self) -> PathBuf {
        let recent = || self.preferences.recent.first()?.parent().filter(|folder| folder.is_dir());
        let known = self.tab().and_then(|tab| tab.work.folder()).or_else(recent);
        image_folder(known)
    }

    pub(super) fn ask_for(&mut self, purpose: Purpose) {
        self.dialog = Some(Dialog::Path(PathPrompt::new(purpose, &self.likely_folder(), "")));
    }

    pub(super) fn ask_where_to_save(&mut self, then_close: bool) {
        let Some(tab) = self.tab() else { return };
        let name = tab.work.path.as_deref().map_or_else(|| format!("{}.ron", tab.work.stem()), file_name);
        self.dialog =
            Some(Dialog::Path(PathPrompt::new(Purpose::Save { then_close }, &self.likely_folder(), &name)));
    }

    pub(super) fn save(&mut self, then_close: bool) {
        let Some(Tab { work, .. }) = self.tab() else { return };
        match work.path.clone() {
            Some(path) if work.file_has_changed() => {
                self.dialog = Some(Dialog::Overwrite { path, then_close });
            }
            Some(path) => self.save_to(path, then_close),
            None => self.ask_where_to_save(then_close),
        }
    }

    pub(super) fn save_to(&mut self, path: PathBuf, then_close: bool) {
        let Some(front) = self.front else { return };
        let is_renamed = self.tabs[front].work.path.as_ref().is_some_and(|old| *old != path);
        if let Err(problem) = self.tabs[front].work.save(path.clone(), &self.library) {
            self.quitting = false;
            let advice =
                "Nothing on disk has changed, and your work is still here. Save as… can put it elsewhere.";
            return self.explain(format!("Cannot save {}", file_name(&path)), problem.help(advice).into());
        }
        // Exporting again unasked would replace the maps of the material that this one came from.
        self.tabs[front].export.take_if(|_| is_renamed);
        self.preferences.note_recent(&path);
        self.toast.inform(format!("Saved {}", file_name(&path)));
        if then_close {
            self.discard_tab(front);
        }
    }

    /// Closes a tab, asking first if that would lose work.
    pub(super) fn close_tab(&mut self, index: usize) {
        if self.tabs[index].work.is_unsaved() {
            self.front = Some(index);
            self.dialog = Some(Dialog::Unsaved { name: self.tabs[index].work.name.clone() });
        } else {
            self.discard_tab(index);
        }
    }

    pub(super) fn discard_tab(&mut self, index: usize) {
        self.tabs.remove(index);
        let front = self.front.map(|front| if front > index { front - 1 } else { front });
        self.front = front.and_then(|front| Some(front.min(self.tabs.len().checked_sub(1)?)));
    }

    /// Answers a request to close the window: with unsaved tabs it must stay, while they are asked about.
    pub fn hold_open(&mut self) -> bool {
        self.quitting = self.tabs.iter().any(|tab| tab.work.is_unsaved());
        self.quitting
    }

    /// While quitting, asks about each unsaved tab in turn and then closes the window.
    pub(super) fn guard_closing(&mut self, ui: &Ui) {
        if self.quitting && self.dialog.is_none() {
            match self.tabs.iter().position(|tab| tab.work.is_unsaved()) {
                Some(unsaved) => self.close_tab(unsaved),
                None => ui.send_viewport_cmd(ViewportCommand::Close),
            }
            ui.request_repaint();
        }
    }
}
