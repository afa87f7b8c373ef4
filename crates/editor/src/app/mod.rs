//! The window: tabs, bars, docked views and dialogs.

mod actions;
mod answers;
mod commands;
mod dock;
mod drops;
mod exports;
mod files;
mod menus;
mod panes;
mod safekeeping;
mod start;
mod status;
mod tab_strip;
mod toast;
mod workspace;

use std::sync::Arc;
use std::time::Instant;

pub use dock::Dock;
use eframe::egui::{self, CentralPanel, Frame, Ui};
use eframe::egui_wgpu::RenderState;
use start::StartScreen;
use toast::Toast;
use veinwork_graph::{Document, Library};

use crate::dialogs::Dialog;
use crate::exporting::Export;
use crate::files::{Folders, Leftovers, Preferences, Recovery, Watcher};
use crate::panel::{Action, Selection};
use crate::preview::Workers;
use crate::tab::Tab;
use crate::theme;

/// The editor.
pub struct App {
    library: Arc<Library>,
    folders: Folders,
    preferences: Preferences,
    /// The preferences as they are on disk.
    stored_preferences: Preferences,
    tabs: Vec<Tab>,
    /// The tab in front; `None` for the start screen.
    front: Option<usize>,
    start_screen: StartScreen,
    dialog: Option<Dialog>,
    toast: Toast,
    /// Actions for the end of this frame.
    actions: Vec<Action>,
    /// Actions that wait until the panels have drawn once more.
    next_frame: Vec<Action>,
    /// The text field that had the focus in the last frame.
    focused_field: Option<egui::Id>,
    workers: Workers,
    export: Option<Export>,
    recovery: Recovery,
    /// The revisions of the unsaved tabs that `recovery` has.
    kept_revisions: Vec<u64>,
    kept_at: Instant,
    watcher: Watcher,
    /// The user has asked to quit, and is being asked about unsaved tabs.
    quitting: bool,
    window_title: String,
    /// The tab that the strip last brought into sight.
    scrolled_to: Option<egui::Id>,
}

impl App {
    /// An editor with no tab open, which `window` draws. It offers any unsaved work that it finds in `folders`.
    pub fn new(context: &egui::Context, window: &RenderState, library: Library, folders: Folders) -> Self {
        theme::install(context);
        let preferences = Preferences::load(&folders.config);
        context.set_zoom_factor(preferences.zoom.filter(|zoom| (0.5..=3.0).contains(zoom)).unwrap_or(1.0));
        let mut app = Self {
            library: Arc::new(library),
            stored_preferences: preferences.clone(),
            preferences,
            tabs: Vec::new(),
            front: None,
            start_screen: StartScreen::default(),
            dialog: None,
            toast: Toast::default(),
            actions: Vec::new(),
            next_frame: Vec::new(),
            focused_field: None,
            workers: Workers::start(context, window),
            export: None,
            recovery: Recovery::start(&folders.recovery, context.clone()),
            kept_revisions: Vec::new(),
            kept_at: Instant::now(),
            watcher: Watcher::start(context.clone()),
            quitting: false,
            window_title: String::new(),
            scrolled_to: None,
            folders,
        };
        app.offer(Leftovers::find(&app.folders.recovery));
        app
    }

    /// The 2D view's picture, and its width in pixels.
    pub fn flat_picture(&self) -> Option<(egui::TextureId, u32)> {
        let texture = &self.tab()?.views.flat.picture()?.pieces.first()?.texture;
        Some((texture.id, texture.size.x as u32))
    }

    /// The device that rendered that picture.
    pub fn flat_device(&self) -> Option<&wgpu::Device> {
        Some(&self.tab()?.views.flat.picture()?.gpu.device)
    }

    /// The material in front.
    pub fn document(&self) -> Option<&Document> {
        self.tab().map(|tab| tab.work.document())
    }

    /// What is selected in it.
    pub fn selection(&self) -> Option<&Selection> {
        self.tab().map(|tab| tab.work.selection())
    }

    /// Whether a preview or an export is still being worked on.
    pub fn is_busy(&self) -> bool {
        self.workers.is_busy() || self.export.is_some()
    }

    /// Does what a panel could ask for, at the end of the next frame.
    pub fn queue(&mut self, action: Action) {
        self.actions.push(action);
    }

    /// Stops making new pictures, or starts again.
    pub fn hold_previews(&mut self, held: bool) {
        self.workers.held = held;
    }

    /// How many shaders the previews have compiled so far.
    pub fn compiled_shaders(&self) -> u64 {
        self.workers.compiled_shaders()
    }

    fn tab(&self) -> Option<&Tab> {
        self.tabs.get(self.front?)
    }

    fn tab_mut(&mut self) -> Option<&mut Tab> {
        self.tabs.get_mut(self.front?)
    }

    /// Runs one frame over all of `ui`.
    pub fn show(&mut self, ui: &mut Ui) {
        self.workers.tidy();
        self.follow_files();
        self.take_dropped_files(ui);
        let waiting = std::mem::take(&mut self.next_frame);
        self.read_keys(ui);

        self.top_bar(ui);
        self.status_bar(ui);
        CentralPanel::no_frame().frame(Frame::new().fill(theme::CHROME)).show(ui, |ui| match self.front {
            Some(front) => self.show_tab(ui, front),
            None => self.show_start_screen(ui),
        });
        self.show_dialog(ui);
        self.toast.show(ui);
        drops::invite_drop(ui);

        self.actions.extend(waiting);
        self.perform_actions(ui);
        self.start_previews(ui);
        self.end_finished_gesture(ui);
        if !self.next_frame.is_empty() {
            ui.request_repaint();
        }
        self.follow_export(ui);
        self.guard_closing(ui);
        self.persist(ui);
    }

    fn start_previews(&mut self, ui: &Ui) {
        if let Some(tab) = self.front.and_then(|front| self.tabs.get_mut(front)) {
            tab.views.flat.follow_values(ui, &tab.work, &self.workers);
        }
        self.workers.dispatch();
        if self.workers.has_lost_a_device() {
            self.tabs.iter_mut().for_each(|tab| tab.views.flat.render_again());
            ui.request_repaint();
            self.toast
                .warn("The GPU was lost, so previews have started again. Your work is unharmed.".to_owned());
        }
    }
}
