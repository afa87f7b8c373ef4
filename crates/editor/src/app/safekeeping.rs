//! Keeps tabs in step with the disk: reloading, recovery and preferences.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use eframe::egui::Ui;

use super::App;
use crate::dialogs::Dialog;
use crate::files::Leftovers;
use crate::panel::Action;
use crate::tab::{Tab, Work};

/// Copying every unsaved document is too much for each frame of a drag.
const DRAFT_INTERVAL: Duration = Duration::from_millis(500);

impl App {
    /// Reloads the materials, images and library nodes that have changed, and asks about the tab in
    /// front if that would replace edits.
    pub(super) fn follow_files(&mut self) {
        let user_library = self.user_library();
        let materials = self.tabs.iter().filter_map(|tab| tab.work.path.as_deref());
        let images = self.tabs.iter().flat_map(|tab| &tab.work.analysis().images).map(PathBuf::as_path);
        let mut others = images.chain(self.library.sources()).chain([user_library.as_path()]);
        let changed = self.watcher.poll(materials.chain(others.clone()));
        let reloads = !changed.is_empty() && others.any(|path| changed.contains(path));
        drop(others);
        self.actions.extend(reloads.then_some(Action::ReloadLibrary));
        for Tab { work, .. } in &mut self.tabs {
            if work.path.as_ref().is_some_and(|path| changed.contains(path)) {
                match work.follow_file(&self.library) {
                    Ok(true) => self.toast.inform(format!("Reloaded {}, which changed on disk", work.name)),
                    Ok(false) => {}
                    Err(problems) => {
                        self.toast.warn(format!("{problems}\nThe tab keeps the last good version."))
                    }
                }
            }
        }
        if let Some(tab) = self.tab().filter(|tab| tab.work.conflict.is_some() && self.dialog.is_none()) {
            self.dialog = Some(Dialog::ChangedOnDisk { name: tab.work.name.clone() });
        }
    }

    pub(super) fn offer(&mut self, leftovers: Leftovers) {
        if let Some(file) = leftovers.damaged.first() {
            self.toast.warn(format!("A recovery file could not be read. It is now at {}", file.display()));
        }
        if leftovers.drafts.is_empty() {
            leftovers.discard().ok();
        } else {
            self.dialog = Some(Dialog::Recover(leftovers));
        }
    }

    pub(super) fn recover(&mut self, mut leftovers: Leftovers) {
        for draft in std::mem::take(&mut leftovers.drafts) {
            let twin = draft.path.as_deref().and_then(|path| self.tab_of(path));
            if let Some(index) = twin.filter(|&index| !self.tabs[index].work.is_unsaved()) {
                self.discard_tab(index);
            }
            self.add_tab(Work::recover(draft, &self.library));
        }
        self.keep_drafts(Some(leftovers));
    }

    fn keep_drafts(&mut self, adopted: Option<Leftovers>) {
        let works = self.tabs.iter().map(|tab| &tab.work);
        let revisions: Vec<_> = works.clone().filter(|work| work.is_unsaved()).map(Work::revision).collect();
        if revisions != self.kept_revisions || adopted.is_some() {
            self.recovery.keep(works.filter_map(Work::draft).collect(), adopted);
            (self.kept_revisions, self.kept_at) = (revisions, Instant::now());
        }
    }

    /// Hands unsaved work to the recovery thread, and stores preferences once a drag has ended.
    pub(super) fn persist(&mut self, ui: &Ui) {
        let dragging = ui.input(|input| input.pointer.any_down());
        match DRAFT_INTERVAL.checked_sub(self.kept_at.elapsed()).filter(|_| dragging) {
            Some(wait) => ui.request_repaint_after(wait),
            None => self.keep_drafts(None),
        }
        self.preferences.zoom = Some(ui.ctx().zoom_factor()).filter(|&zoom| zoom != 1.0);
        // Quitting closes unsaved tabs one by one, and those are to come back too.
        if !self.quitting {
            self.preferences.open = self.tabs.iter().filter_map(|tab| tab.work.path.clone()).collect();
        }
        if self.preferences != self.stored_preferences && !dragging {
            self.stored_preferences = self.preferences.clone();
            if let Err(error) = self.preferences.save(&self.folders.config) {
                self.toast
                    .warn(format!("Cannot store preferences in {}: {error}", self.folders.config.display()));
            }
        }
    }
}

/// However the editor ends, even by a panic, the latest unsaved work is written.
impl Drop for App {
    fn drop(&mut self) {
        self.keep_drafts(None);
    }
}
