//! The bar along the bottom of the window: hints, progress and problems.

use eframe::egui::{Button, FontId, Panel, ProgressBar, RichText, Ui, WidgetInfo, WidgetType};

use super::App;
use crate::command::Command;
use crate::panel::Action;
use crate::theme::{self, icon};
use crate::widgets::{bar, from_left, from_right};
use crate::words::counted;

const HINTS: [(&str, &str); 5] = [
    ("Space", "add a node"),
    ("Wheel", "zoom"),
    ("Middle drag", "pan"),
    ("Ctrl+Space", "maximise"),
    ("F1", "shortcuts"),
];

impl App {
    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        bar(Panel::bottom("status bar"), 26.0).show(ui, |ui| {
            ui.style_mut().override_font_id = Some(FontId::proportional(11.5));
            from_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 14.0;
                self.problem_count(ui);
                if let Some(error) = self.recovery.failure() {
                    let folder = self.folders.recovery.display();
                    ui.colored_label(theme::WARNING, format!("{} Unsaved work has no backup", icon::WARNING))
                        .on_hover_text(format!("Cannot write in {folder}: {error}"));
                }
                if let Some(tab) = self.tab() {
                    ui.weak(counted(tab.work.body().nodes.len(), "node"));
                }
                if let Some(export) = &self.export {
                    ui.visuals_mut().extreme_bg_color = theme::CONTROL;
                    if ui.small_button("Cancel export").clicked() {
                        export.cancel();
                    }
                    ui.add(
                        ProgressBar::new(export.progress())
                            .desired_width(160.0)
                            .desired_height(6.0)
                            .fill(theme::ACCENT),
                    );
                    ui.label("Exporting");
                } else if self.workers.held {
                    let held = RichText::new(format!("{} Previews held", icon::PAUSE)).color(theme::WARNING);
                    self.workers.held =
                        !ui.add(Button::new(held).frame(false)).on_hover_text("Resume").clicked();
                } else if self.workers.is_slow() {
                    ui.colored_label(theme::ACCENT, "Rendering…");
                }
                if self.front.is_some() {
                    from_left(ui, |ui| {
                        ui.spacing_mut().item_spacing.x = 5.0;
                        for (input, effect) in HINTS {
                            ui.label(input);
                            ui.weak(effect);
                            ui.add_space(10.0);
                        }
                    });
                }
            });
        });
    }

    fn problem_count(&mut self, ui: &mut Ui) {
        let Some(problems) = self.tab().map(|tab| tab.work.diagnostics()) else { return };
        let (icon, color, text) = match (problems.errors().count(), problems.len()) {
            (0, 0) => (icon::CHECK, theme::TEXT_WEAK, "No problems".to_owned()),
            (0, warnings) => (icon::WARNING, theme::WARNING, counted(warnings, "warning")),
            (errors, _) => (icon::X_CIRCLE, theme::ERROR, counted(errors, "error")),
        };
        let response = ui.add(Button::new(RichText::new(format!("{icon} {text}")).color(color)).frame(false));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &text));
        if response.clicked() {
            self.actions.push(Action::Run(Command::ShowProblems));
        }
    }
}
