//! The Code view: the shader that exporting gives.

use eframe::egui::{Label, RichText, ScrollArea, TextStyle, Ui};

use super::show_state;
use crate::panel::Action;
use crate::preview::{CodeJob, Preview, Workers};
use crate::tab::Work;
use crate::theme::{self, icon};
use crate::widgets::{from_right, icon_button, toolbar};
use crate::words::counted;

#[derive(Default)]
pub struct CodeView {
    code: Preview<CodeJob>,
}

impl CodeView {
    pub fn show(&mut self, ui: &mut Ui, work: &Work, workers: &Workers, actions: &mut Vec<Action>) {
        self.code.request(workers, CodeJob(work.subject().clone()));
        let code = self.code.latest().map_or("", String::as_str);
        let lines: Vec<_> = code.lines().collect();
        toolbar(ui, |ui| {
            ui.weak(format!("WGSL, {}", counted(lines.len(), "line")));
            if from_right(ui, |ui| icon_button(ui, icon::COPY, "Copy the shader", false)).clicked() {
                ui.ctx().copy_text(code.to_owned());
                actions.push(Action::Inform("Copied the shader".to_owned()));
            }
        });
        let page = ui.available_rect_before_wrap();
        ui.painter().rect_filled(page, 0, theme::CANVAS);
        let height = ui.text_style_height(&TextStyle::Monospace);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = height;
        ScrollArea::both().auto_shrink(false).content_margin(6).show_rows(
            ui,
            height,
            lines.len(),
            |ui, rows| {
                for row in rows {
                    ui.horizontal(|ui| {
                        ui.label(
                            RichText::new(format!("{:>4} ", row + 1))
                                .monospace()
                                .color(theme::CONTROL_HOVERED),
                        );
                        ui.add(Label::new(crate::highlight::wgsl(lines[row])).extend().selectable(true));
                    });
                }
            },
        );
        show_state(ui, page, &self.code);
    }
}
