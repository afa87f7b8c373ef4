//! Asks for a file: typed, picked from its folder, or chosen in the system's own dialog.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Frame, Id, Margin, ScrollArea, TextEdit, Ui};
use rfd::AsyncFileDialog;

use super::{Answer, SystemPicker, buttons, heading};
use crate::files::{IMAGES, MATERIALS, MESHES, PANORAMAS, file_name, has_extension, typed_path};
use crate::theme::{self, icon};
use crate::widgets::{from_right, icon_button, list_row};

/// What a file is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save { then_close: bool },
    Image,
    Mesh,
    Panorama,
}

impl Purpose {
    fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a material",
            Self::Save { .. } => "Save the material",
            Self::Image => "Choose an image",
            Self::Mesh => "Choose a glTF mesh",
            Self::Panorama => "Choose an HDR panorama",
        }
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open | Self::Save { .. } => MATERIALS,
            Self::Image => IMAGES,
            Self::Mesh => MESHES,
            Self::Panorama => PANORAMAS,
        }
    }

    fn saves(self) -> bool {
        matches!(self, Self::Save { .. })
    }
}

/// A path field over a listing of the folder that it names.
pub struct PathPrompt {
    purpose: Purpose,
    text: String,
    /// The text has been set for the user, so the field needs the focus and a new cursor.
    was_set: bool,
    /// The folder listed, and its folders and files.
    listing: (PathBuf, Vec<Entry>),
    /// The file that the user has been warned about replacing.
    replacing: Option<PathBuf>,
    system: SystemPicker,
}

struct Entry {
    is_file: bool,
    name: String,
}

impl PathPrompt {
    pub fn new(purpose: Purpose, folder: &Path, name: &str) -> Self {
        let (listing, system) = Default::default();
        let mut prompt =
            Self { purpose, text: String::new(), was_set: true, listing, replacing: None, system };
        prompt.set(folder, name);
        prompt
    }

    fn set(&mut self, folder: &Path, name: &str) {
        let folder = folder.display().to_string();
        self.text = format!("{}{MAIN_SEPARATOR}{name}", folder.trim_end_matches(MAIN_SEPARATOR));
        self.was_set = true;
    }

    /// The folder typed, and whatever follows its last separator.
    fn parts(&self) -> (PathBuf, String) {
        let (folder, name) =
            self.text.split_at(self.text.rfind(std::path::is_separator).map_or(0, |at| at + 1));
        (typed_path(if folder.is_empty() { "." } else { folder }), name.to_owned())
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        heading(ui, 560.0, self.purpose.title());
        self.path_row(ui);
        let opened = self.entries(ui);
        let mut path = typed_path(&self.text);
        if self.purpose.saves() && !path.is_dir() && !has_extension(&path, MATERIALS) {
            path.as_mut_os_string().push(".ron");
        }
        let warned = self.replacing.as_ref() == Some(&path);
        if warned {
            ui.colored_label(theme::WARNING, format!("{} already exists.", file_name(&path)));
        }
        let verb = if warned {
            "Replace"
        } else if self.purpose.saves() {
            "Save"
        } else {
            "Open"
        };
        let answer = buttons(ui, verb, None, Some("Cancel"));
        if let Some(picked) = self.system.picked() {
            return Some(Answer::Path(self.purpose, picked));
        }
        if !opened && !matches!(answer, Some(Answer::Yes)) {
            return answer;
        }
        if path.is_dir() {
            self.set(&path, "");
        } else if self.purpose.saves() && path.exists() && !warned {
            self.replacing = Some(path);
        } else {
            return Some(Answer::Path(self.purpose, path));
        }
        ui.request_repaint();
        None
    }

    fn path_row(&mut self, ui: &mut Ui) {
        let (folder, name) = self.parts();
        ui.horizontal(|ui| {
            if icon_button(ui, icon::ARROW_UP, "Up one folder", false).clicked() {
                self.set(folder.parent().unwrap_or(&folder), if self.purpose.saves() { &name } else { "" });
            }
            from_right(ui, |ui| {
                if ui.button("Browse…").on_hover_text("Use the system's file dialog").clicked() {
                    let dialog =
                        AsyncFileDialog::new().set_title(self.purpose.title()).set_directory(&folder);
                    let dialog =
                        dialog.add_filter(self.purpose.extensions().join(", "), self.purpose.extensions());
                    if self.purpose.saves() {
                        self.system.open(ui, dialog.set_file_name(&name).save_file());
                    } else {
                        self.system.open(ui, dialog.pick_file());
                    }
                }
                let id = Id::new("path field");
                // The click that set the text would count as one outside the field.
                let can_focus = !ui.is_sizing_pass() && !ui.input(|input| input.pointer.any_click());
                if can_focus && std::mem::take(&mut self.was_set) {
                    self.select_stem(ui, id);
                }
                let field = TextEdit::singleline(&mut self.text).id(id).margin(Margin::symmetric(6, 4));
                let response = ui.add(field.desired_width(ui.available_width()));
                crate::widgets::name_field(&response, "Path");
            });
        });
    }

    /// Focuses the field so that typing replaces the file's name and keeps its extension.
    fn select_stem(&self, ui: &Ui, id: Id) {
        let name = self.parts().1;
        let start = self.text.chars().count() - name.chars().count();
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem).chars().count();
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(start + stem))));
        state.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }

    /// Lists the folder, and says whether a file was double-clicked.
    fn entries(&mut self, ui: &mut Ui) -> bool {
        let (folder, name) = self.parts();
        if self.listing.0 != folder {
            self.listing = (folder.clone(), list(&folder, self.purpose.extensions()));
        }
        let entries = &self.listing.1;
        let mut clicked = None;
        Frame::new().fill(theme::WELL).corner_radius(6).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().id_salt(&folder).auto_shrink(false);
            area.max_height(260.0).min_scrolled_height(260.0).show_rows(
                ui,
                26.0,
                entries.len(),
                |ui, rows| {
                    for entry in &entries[rows] {
                        let icon = if entry.is_file { icon::FILE } else { icon::FOLDER };
                        let row = list_row(ui, icon, &entry.name, "", entry.name == name);
                        if row.clicked() {
                            clicked = Some((entry.is_file, entry.name.clone(), row.double_clicked()));
                        }
                    }
                },
            );
        });
        match &clicked {
            Some((true, file, _)) => self.set(&folder, file),
            Some((false, inner, _)) => {
                self.set(&folder.join(inner), if self.purpose.saves() { &name } else { "" })
            }
            None => {}
        }
        matches!(clicked, Some((true, file, true)) if file == name)
    }
}

/// A folder's visible folders, then its files of the kind wanted.
fn list(folder: &Path, extensions: &[&str]) -> Vec<Entry> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut entries: Vec<_> = paths
        .map(|path| (Entry { is_file: !path.is_dir(), name: file_name(&path) }, path))
        .filter(|(entry, path)| {
            !entry.name.starts_with('.') && (!entry.is_file || has_extension(path, extensions))
        })
        .map(|(entry, _)| entry)
        .collect();
    entries.sort_by_key(|entry| (entry.is_file, entry.name.to_lowercase()));
    entries
}
