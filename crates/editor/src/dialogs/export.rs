//! The export dialog.

use eframe::egui::{Button, ComboBox, DragValue, Grid, Margin, TextEdit, Ui};
use rfd::AsyncFileDialog;
use veinwork_codegen::{Channel, Language};
use veinwork_export::{Depth, Engine};
use veinwork_graph::Graph;
use veinwork_graph::limits::IMAGE_SIDE;

use super::{Answer, SystemPicker, buttons, heading};
use crate::exporting::{ExportSettings, graph_to_export};
use crate::files::{file_name, typed_path};
use crate::tab::Subject;
use crate::theme;
use crate::widgets::{from_right, name_field};
use crate::words::{counted, sentence_case};

const WIDTH: f32 = 500.0;
const FIELD_WIDTH: f32 = 390.0;

/// A title, and a line of help.
type Words = [String; 2];

/// The settings being chosen.
pub struct ExportForm {
    settings: ExportSettings,
    /// The name of each target for textures, and its words for people.
    engines: Vec<(String, Words)>,
    system: SystemPicker,
    /// Nothing if the material has errors, which exporting reports.
    graph: Option<Graph>,
    /// The settings last looked at, and what they would write.
    forecast: Option<(ExportSettings, Forecast)>,
}

/// The files that an export would write.
struct Forecast {
    names: Vec<String>,
    existing: usize,
}

impl ExportForm {
    pub fn new(settings: ExportSettings, subject: &Subject) -> Self {
        let folder = Engine::user_folder();
        let engines = Engine::names(folder.as_deref()).into_iter().map(|name| {
            let words = match Engine::find(&name, folder.as_deref()) {
                Ok(engine) if engine.title.is_empty() => [name.clone(), engine.help],
                Ok(engine) => [engine.title, engine.help],
                Err(problem) => [name.clone(), problem.to_string()],
            };
            (name, words)
        });
        let graph = graph_to_export(subject).ok();
        Self { settings, engines: engines.collect(), system: SystemPicker::default(), graph, forecast: None }
    }

    fn show_forecast(&mut self, ui: &mut Ui) {
        // Dragging the size changes no name, and each forecast compiles the material.
        let settings = ExportSettings { size: [1; 2], ..self.settings.clone() };
        self.forecast.take_if(|(before, _)| *before != settings);
        let (_, Forecast { names, existing }) = self.forecast.get_or_insert_with(|| {
            let files = self.graph.as_ref().and_then(|graph| settings.files(graph).ok()).unwrap_or_default();
            let existing = files.iter().filter(|file| file.exists()).count();
            (settings, Forecast { names: files.iter().map(|file| file_name(file)).collect(), existing })
        });
        if !names.is_empty() {
            ui.weak(format!("Writes {}.", names.join(", ")));
        }
        if *existing > 0 {
            ui.colored_label(
                theme::WARNING,
                format!("Replaces {} in that folder.", counted(*existing, "file")),
            );
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        heading(ui, WIDTH, "Export");
        if let Some(folder) = self.system.picked() {
            self.settings.folder = folder.display().to_string();
        }
        Grid::new("settings").min_col_width(WIDTH - FIELD_WIDTH - 10.0).spacing([10.0, 9.0]).show(ui, |ui| {
            let settings = &mut self.settings;
            row(ui, "What", |ui| segments(ui, &mut settings.shader, [(false, "Textures"), (true, "Shader")]));
            if settings.shader {
                shader_rows(ui, settings);
            } else {
                row(ui, "For", |ui| targets(ui, &mut settings.engine, &self.engines));
                texture_rows(ui, settings);
            }
            row(ui, "Folder", |ui| {
                from_right(ui, |ui| {
                    if ui.button("Browse…").clicked() {
                        let dialog = AsyncFileDialog::new().set_directory(typed_path(&settings.folder));
                        self.system.open(ui, dialog.pick_folder());
                    }
                    text_field(ui, &mut settings.folder, "Export folder");
                });
            });
            row(ui, "Name", |ui| text_field(ui, &mut settings.name, "Export name"));
        });
        ui.add_space(6.0);
        let name = self.settings.name.trim();
        let mistake = if self.settings.folder.trim().is_empty() {
            Some("Choose a folder.")
        } else if name.is_empty() || name.contains(std::path::is_separator) {
            Some("Give the files a name, with no folder in it.")
        } else {
            None
        };
        match mistake {
            Some(mistake) => _ = ui.colored_label(theme::WARNING, mistake),
            None => self.show_forecast(ui),
        }
        match buttons(ui, "Export", None, Some("Cancel"))? {
            Answer::Yes => mistake.is_none().then(|| Answer::Export(self.settings.clone())),
            other => Some(other),
        }
    }
}

/// A list of targets, of which one is chosen.
fn targets<T: Clone + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, Words)]) {
    let chosen = choices.iter().find(|choice| choice.0 == *value).map_or("", |choice| &choice.1[0]);
    let list = ComboBox::from_id_salt("target").selected_text(chosen).width(FIELD_WIDTH).height(400.0);
    let list = list.show_ui(ui, |ui| {
        for (choice, [title, help]) in choices {
            ui.selectable_value(value, choice.clone(), title).on_hover_text(help);
        }
    });
    name_field(&list.response, "Export target");
}

fn shader_rows(ui: &mut Ui, settings: &mut ExportSettings) {
    let words =
        |language: Language| [language.help().to_owned(), format!("A .{} file", language.extension())];
    let languages = Language::ALL.map(|language| (language, words(language)));
    row(ui, "As", |ui| targets(ui, &mut settings.language, &languages));
    // Depth, which is last, goes with the height.
    for (title, channels) in ["Channels", ""].into_iter().zip(Channel::ALL.chunks(4)) {
        row(ui, title, |ui| {
            ui.columns(channels.len(), |columns| {
                for (ui, &channel) in columns.iter_mut().zip(channels) {
                    let mut is_kept = !settings.left_out.contains(&channel);
                    if ui.checkbox(&mut is_kept, sentence_case(channel.name())).changed() {
                        settings.left_out.retain(|&other| other != channel);
                        settings.left_out.extend((!is_kept).then_some(channel));
                    }
                }
            });
        });
    }
    row(ui, "Buffers", |ui| {
        ui.checkbox(&mut settings.freeze, "Freeze at their present values").on_hover_text(
            "Blurs, occlusion and other buffers are shipped as textures, which cannot follow time or parameters.",
        );
    });
}

fn texture_rows(ui: &mut Ui, settings: &mut ExportSettings) {
    row(ui, "Size", |ui| {
        let [width, height] = settings.size;
        let list = ComboBox::from_id_salt("size").selected_text(format!("{width} × {height}")).width(150.0);
        let list = list.show_ui(ui, |ui| {
            for side in [256, 512, 1024, 2048, 4096, 8192] {
                ui.selectable_value(&mut settings.size, [side; 2], format!("{side} × {side}"));
            }
        });
        name_field(&list.response, "Size in pixels");
        for (side, name) in settings.size.iter_mut().zip(["Width", "Height"]) {
            let field = DragValue::new(side).range(1..=IMAGE_SIDE).prefix(format!("{}  ", &name[..1]));
            name_field(&ui.add_sized([80.0, 22.0], field), name);
        }
    });
    let depths = [(Depth::Png8, "PNG, 8 bit"), (Depth::Png16, "PNG, 16 bit"), (Depth::Exr, "EXR, float")];
    row(ui, "Format", |ui| segments(ui, &mut settings.depth, depths));
    let samples = [(1, "Off"), (2, "4 samples"), (4, "16 samples")];
    row(ui, "Antialiasing", |ui| segments(ui, &mut settings.supersample, samples));
}

fn row(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.weak(title);
    ui.horizontal(|ui| {
        ui.set_width(FIELD_WIDTH);
        contents(ui);
    });
    ui.end_row();
}

/// Buttons side by side, of which one is chosen.
fn segments<T: PartialEq, const N: usize>(ui: &mut Ui, value: &mut T, choices: [(T, &str); N]) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let width = (FIELD_WIDTH + 3.0) / N as f32 - 3.0;
    for (choice, title) in choices {
        if ui.add_sized([width, 24.0], Button::new(title).selected(*value == choice)).clicked() {
            *value = choice;
        }
    }
}

fn text_field(ui: &mut Ui, text: &mut String, name: &str) {
    let field =
        TextEdit::singleline(text).margin(Margin::symmetric(6, 4)).desired_width(ui.available_width());
    name_field(&ui.add(field), name);
}
