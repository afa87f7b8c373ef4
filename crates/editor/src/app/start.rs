//! The start screen: the gallery and recent files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Frame, Margin, Panel, RichText, ScrollArea, Ui, vec2};
use veinwork_export::gallery;
use veinwork_graph::{Document, Library};
use veinwork_render::lit::LitSettings;

use super::App;
use crate::command::Command;
use crate::files::file_name;
use crate::panel::Action;
use crate::preview::{CardJob, Preview, Workers};
use crate::tab::Subject;
use crate::theme::{self, icon};
use crate::widgets::{card, large_button, list_row, primary_button};
use crate::words::sentence_case;

/// The gallery's pictures, kept from one visit to the next.
#[derive(Default)]
pub struct StartScreen {
    examples: Vec<Example>,
}

struct Example {
    title: String,
    document: Document,
    subject: Arc<Subject>,
    picture: Preview<CardJob>,
}

/// The material that the editor opens on.
const SHOWPIECE: &str = "cobblestone";

/// The title and the document of one of the gallery's materials.
fn example(name: &str) -> Option<(String, Document)> {
    let document = Document::from_ron(gallery::get(name)?).ok()?;
    let title = Some(document.about.title.clone()).filter(|title| !title.is_empty());
    Some((title.unwrap_or_else(|| sentence_case(name)), document))
}

impl StartScreen {
    /// Drops the pictures still to be made, which would hold up a tab's thumbnails.
    pub fn leave(&mut self) {
        let unfinished = self.examples.iter_mut().filter(|example| example.picture.latest().is_none());
        unfinished.for_each(|example| example.picture.withdraw());
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        library: &Arc<Library>,
        workers: &Workers,
        cache: &Path,
    ) -> Option<&Example> {
        const GAP: f32 = 12.0;
        if self.examples.is_empty() {
            let examples = gallery::MATERIALS.iter().filter_map(|(name, _)| example(name));
            self.examples.extend(examples.map(|(title, document)| {
                let subject = Arc::new(Subject::new(&document, None, library));
                Example { title, document, subject, picture: Preview::default() }
            }));
        }
        ui.heading("Gallery");
        ui.weak("Open a copy of any of these, and take it apart.");
        ui.add_space(10.0);
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let columns = ((ui.available_width() + GAP) / (160.0 + GAP)).floor().max(1.0);
        let side = ((ui.available_width() + GAP) / columns - GAP).floor();
        let pixels = (192.0 * ui.pixels_per_point()) as u32;
        let mut chosen = None;
        for row in self.examples.chunks_mut(columns as usize) {
            ui.horizontal(|ui| {
                for example in row {
                    let mut response = card(ui, side, &example.title, false, || {
                        example.picture.request(
                            workers,
                            CardJob::new(
                                &example.subject,
                                LitSettings::for_space(example.document.space),
                                pixels,
                            )
                            .kept_in(cache),
                        );
                        example.picture.latest().map(|picture| picture.id)
                    });
                    if !example.document.about.description.is_empty() {
                        response = response.on_hover_text(&example.document.about.description);
                    }
                    if response.clicked() {
                        chosen = Some(&*example);
                    }
                }
            });
        }
        chosen
    }
}

impl App {
    /// Opens a copy of the gallery's showpiece.
    pub fn open_example(&mut self) {
        if let Some((title, document)) = example(SHOWPIECE) {
            self.open_document(&title, document);
        }
    }

    pub(super) fn show_start_screen(&mut self, ui: &mut Ui) {
        let frame = Frame::new().inner_margin(Margin::symmetric(28, 24));
        let side = Panel::left("start").frame(frame.fill(theme::PANEL)).exact_size(300.0);
        let recent =
            side.resizable(false).show_separator_line(false).show(ui, |ui| self.start_menu(ui)).inner;

        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme::CANVAS);
        let example = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let chosen = frame
                .show(ui, |ui| self.start_screen.show(ui, &self.library, &self.workers, &self.folders.cache))
                .inner;
            chosen.map(|example| (example.title.clone(), example.document.clone()))
        });
        if let Some((title, document)) = example.inner {
            self.open_document(&title, document);
        } else if let Some(path) = recent {
            self.open_or_explain(&path);
        }
    }

    /// Returns the recent file that was clicked.
    fn start_menu(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        ui.label(RichText::new("Veinwork").font(theme::strong_font(28.0)).color(theme::TEXT_STRONG));
        ui.weak("Procedural materials, from nodes");
        ui.add_space(18.0);
        for (command, button) in [(Command::New, primary_button as fn(_) -> _), (Command::Open, large_button)]
        {
            if ui.add_sized([ui.available_width(), 32.0], button(command.about().title)).clicked() {
                self.actions.push(Action::Run(command));
            }
        }
        ui.add_space(22.0);
        ui.label(RichText::new("Recent").font(theme::strong_font(theme::TEXT_SIZE)));
        if self.preferences.recent.is_empty() {
            ui.weak("Materials that you open or save appear here. You can also drop files on this window.");
        }
        ScrollArea::vertical().show(ui, |ui| self.recent_files(ui)).inner
    }

    /// Lists them, and returns the one that was clicked.
    pub(super) fn recent_files(&self, ui: &mut Ui) -> Option<PathBuf> {
        ui.spacing_mut().item_spacing.y = 1.0;
        let clicked = self.preferences.recent.iter().filter(|path| {
            let row = list_row(ui, icon::FILE, &file_name(path), "", false);
            row.on_hover_text(path.display().to_string()).clicked()
        });
        clicked.last().cloned()
    }
}
