//! Opening, saving, closing and exporting tabs.

use std::path::{Path, PathBuf};

use eframe::egui::{Align2, Color32, Id, LayerId, Order, Ui, ViewportCommand};
use veinwork_graph::{Diagnostics, Document, Node, Pair};
use veinwork_render::lit::MeshSource;

use super::App;
use super::dock::Pane;
use crate::dialogs::{Dialog, ExportForm, PathPrompt, Purpose};
use crate::exporting::{Export, ExportSettings};
use crate::files::{IMAGES, MESHES, file_name, has_extension, image_folder};
use crate::tab::{Tab, Work};
use crate::theme;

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

    pub(super) fn ask_what_to_open(&mut self) {
        self.dialog = Some(Dialog::Path(PathPrompt::new(Purpose::Open, &self.likely_folder(), "")));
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
        if let Err(problem) = self.tabs[front].work.save(path.clone(), &self.library) {
            self.quitting = false;
            let advice =
                "Nothing on disk has changed, and your work is still here. Save as… can put it elsewhere.";
            return self.explain(format!("Cannot save {}", file_name(&path)), problem.help(advice).into());
        }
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

    pub(super) fn take_dropped_files(&mut self, ui: &Ui) {
        let paths: Vec<PathBuf> =
            ui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        for path in paths.into_iter().filter(|_| self.dialog.is_none()).collect::<Vec<_>>() {
            if has_extension(&path, IMAGES) {
                self.add_image(&path);
                self.perform_actions(ui);
            } else if has_extension(&path, MESHES) {
                self.use_mesh(path);
            } else {
                self.open_or_explain(&path);
            }
        }
    }

    pub(super) fn use_mesh(&mut self, path: PathBuf) {
        let space = self.document().map(|document| document.space).unwrap_or_default();
        *self.preferences.staging.mesh_mut(space) = MeshSource::File(path);
    }

    fn add_image(&mut self, path: &Path) {
        if self.front.is_none() {
            self.new_material();
        }
        self.with_canvas(|canvas, context, actions| {
            let node = Node::new("image").with("path", context.image_path(path).as_str());
            canvas.add(node, context, actions);
        });
    }

    pub(super) fn ask_how_to_export(&mut self) {
        let Some(tab) = self.tab() else { return };
        let settings = tab.export.clone().unwrap_or_else(|| {
            let mut settings = ExportSettings { name: tab.work.stem(), ..self.preferences.export.clone() };
            if settings.folder.is_empty() {
                settings.folder = self.likely_folder().join("export").display().to_string();
            }
            settings
        });
        self.dialog = Some(Dialog::Export(ExportForm::new(settings, tab.work.subject())));
    }

    pub(super) fn start_export(&mut self, settings: ExportSettings) {
        let Some(tab) = self.front.map(|front| &mut self.tabs[front]) else { return };
        let time = tab.views.clock.seconds();
        self.export = Some(Export::start(tab.work.subject().clone(), settings.clone(), time));
        tab.export = Some(settings.clone());
        self.preferences.export = settings;
    }

    pub(super) fn follow_export(&mut self, ui: &Ui) {
        let Some(outcome) = self.export.as_mut().and_then(|export| export.outcome(ui.ctx())) else { return };
        self.export = None;
        match outcome {
            Ok(summary) => self.toast.inform(summary),
            Err(problems) if self.dialog.is_some() => self.toast.warn(format!("Cannot export: {problems}")),
            Err(problems) => self.explain("Cannot export".to_owned(), problems),
        }
    }
}

/// Says what dropping does, while files are held over the window.
pub fn invite_drop(ui: &Ui) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::new("drop")));
        let (window, text) =
            (ui.ctx().content_rect(), "Drop a material to open it, or an image to add it as a node");
        painter.rect_filled(window, 0, Color32::from_black_alpha(170));
        painter.text(
            window.center(),
            Align2::CENTER_CENTER,
            text,
            theme::strong_font(18.0),
            theme::TEXT_STRONG,
        );
    }
}
