//! The export dialog.

use eframe::egui::Ui;

use super::Answer;
use crate::exporting::ExportSettings;

pub struct ExportForm(ExportSettings);

impl ExportForm {
    pub fn new(settings: ExportSettings) -> Self {
        Self(settings)
    }
    pub(super) fn show(&mut self, _ui: &mut Ui) -> Option<Answer> {
        Some(Answer::Export(self.0.clone()))
    }
}
