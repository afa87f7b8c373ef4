//! An editor in a test harness, with folders of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{self, Event, Key, Modifiers, Rect};
use eframe::egui_wgpu::RendererOptions;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state, default_wgpu_setup};
use image::RgbaImage;
use tempfile::TempDir;
use veinwork_editor::{App, Folders};
use veinwork_graph::{Document, Library};

pub const CTRL: Modifiers = Modifiers::COMMAND;

/// A small material with a place for every node.
pub const CELLS: &str = r#"(
    version: 1,
    nodes: {
        "cells": (kind: "cellular", values: {"scale": 4}),
        "tint": (kind: "ramp", links: {"input": "cells.f1"}),
        "out": (kind: "output", links: {"base_color": "tint.color", "height": "cells.f1"}),
    },
    layout: {"cells": (0, 0), "tint": (220, 0), "out": (440, 0)},
)"#;

pub struct Editor {
    /// The app is made during the first frame, which is when the harness has a context.
    pub harness: Harness<'static, Option<App>>,
    /// Holds the editor's own folders, and any materials.
    pub folder: Arc<TempDir>,
}

impl Editor {
    /// The editor on its start screen.
    pub fn empty() -> Self {
        Self::in_folder(Arc::new(TempDir::new().unwrap()))
    }

    pub fn in_folder(folder: Arc<TempDir>) -> Self {
        Self::starting(folder, |_| {})
    }

    /// The editor after `start`, which comes before its first frame.
    pub fn starting(folder: Arc<TempDir>, start: fn(&mut App)) -> Self {
        let folders = Folders::under(folder.path());
        let window = create_render_state(default_wgpu_setup(), RendererOptions::PREDICTABLE);
        let renderer = WgpuTestRenderer::from_render_state(window.clone());
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            Some(app) => {
                app.show(&mut ui.new_child(egui::UiBuilder::new().max_rect(ui.ctx().content_rect())))
            }
            None => {
                let app = app.insert(App::new(ui.ctx(), &window, Library::builtin(), folders.clone()));
                app.hold_previews(true);
                start(app);
            }
        };
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 20.0);
        Self { harness: builder.renderer(renderer).build_ui_state(frame, None), folder }
    }

    /// The editor on a file, `test.ron`, that holds this text.
    pub fn open(ron: &str) -> Self {
        let mut editor = Self::empty();
        editor.open_new_file("test.ron", ron);
        editor
    }

    pub fn open_new_file(&mut self, name: &str, ron: &str) {
        let path = self.path(name);
        std::fs::write(&path, ron).unwrap();
        self.app_mut().open(&path).unwrap();
        self.settle();
    }

    /// Ends this run without saving, and starts another with the same folders.
    pub fn restart(self) -> Self {
        drop(self.harness);
        let mut editor = Self::in_folder(self.folder);
        editor.settle();
        editor
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// How many runs have unsaved work on disk.
    pub fn drafts(&self) -> usize {
        let runs = std::fs::read_dir(self.path("recovery")).into_iter().flatten().flatten();
        runs.filter(|run| run.path().join("0.json").exists()).count()
    }

    pub fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    pub fn app_mut(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn document(&self) -> &Document {
        self.app().document().expect("a tab is in front")
    }

    /// Runs the queued input, and the few frames that its effects take to show.
    pub fn settle(&mut self) {
        self.harness.run_steps(4);
    }

    /// Runs frames until something that another thread does has happened.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut happened: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        while !happened(self) {
            assert!(started.elapsed() < Duration::from_secs(240), "gave up waiting until {what}");
            std::thread::sleep(Duration::from_millis(50));
            self.harness.step();
        }
        self.settle();
    }

    /// Waits until every preview and export is finished and shown. Until this is called, previews
    /// are held, so that tests that need no pictures compile no shaders.
    pub fn finish_work(&mut self) {
        self.app_mut().hold_previews(false);
        self.settle();
        // A result can lead to one more job, such as reading the value under the pointer.
        for _ in 0..2 {
            self.wait_until("the workers are idle", |editor| !editor.app().is_busy());
        }
    }

    pub fn has(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).next().is_some()
    }

    pub fn has_part(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The whole of the label that holds this text.
    #[track_caller]
    pub fn label_with(&self, text: &str) -> String {
        self.harness.get_by_label_contains(text).value().unwrap_or_default()
    }

    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        self.harness.get_by_label(label).rect()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.settle();
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Types into whatever has the focus.
    pub fn type_text(&mut self, text: &str) {
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
    }

    /// Replaces the text of the field that has the focus, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.key(CTRL, Key::A);
        self.type_text(text);
        self.key(Modifiers::NONE, Key::Enter);
    }

    pub fn hide_view(&mut self, title: &str) {
        self.harness.get_by_label(title).click_secondary();
        self.settle();
        self.click("Hide this view");
    }

    /// What the window shows in an area.
    pub fn pixels(&mut self, area: Rect) -> RgbaImage {
        let window = self.harness.render().unwrap();
        let [x, y, width, height] =
            [area.left(), area.top(), area.width(), area.height()].map(|n| n.round() as u32);
        image::imageops::crop_imm(&window, x, y, width, height).to_image()
    }

    /// What a widget shows once all previews are finished.
    pub fn picture(&mut self, label: &str) -> RgbaImage {
        self.harness.remove_cursor();
        self.finish_work();
        self.pixels(self.rect(label))
    }

    /// Starts a bake into `export/` through the dialog.
    pub fn start_texture_export(&mut self, side: u32) {
        self.key(CTRL | Modifiers::SHIFT, Key::E);
        for field in ["Width", "Height"] {
            self.click(field);
            self.key(CTRL, Key::A);
            self.type_text(&side.to_string());
        }
        self.harness.get_by_role_and_label(egui::accesskit::Role::Button, "Export").click();
        self.settle();
    }

    pub fn export_textures(&mut self, side: u32) {
        self.start_texture_export(side);
        self.wait_for_export();
    }

    pub fn wait_for_export(&mut self) {
        self.wait_until("the export ends", |editor| !editor.app().is_busy());
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.settle();
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
