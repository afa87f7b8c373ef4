//! Asks how to export the tab in front, starts that and reports how it ended.

use eframe::egui::Ui;

use super::App;
use crate::dialogs::{Dialog, ExportForm};
use crate::exporting::{Export, ExportSettings};

impl App {
    pub(super) fn ask_how_to_export(&mut self) {
        let Some(tab) = self.tab() else { return };
        let settings = tab.export.clone().unwrap_or_else(|| {
            let mut settings = ExportSettings { name: tab.work.stem(), ..self.preferences.export.clone() };
            if settings.folder.is_empty() {
                settings.folder = self.likely_folder().join("export").display().to_string();
            }
            settings
        });
        self.dialog = Some(Dialog::Export(Box::new(ExportForm::new(settings, tab.work.subject()))));
    }

    pub(super) fn start_export(&mut self, settings: ExportSettings) {
        let Some(tab) = self.front.map(|front| &mut self.tabs[front]) else { return };
        let time = tab.views.clock.seconds();
        let (subject, file) = (tab.work.subject().clone(), tab.work.path.clone());
        self.export = Some(Export::start(subject, file, settings.clone(), time));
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
