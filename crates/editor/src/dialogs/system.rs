//! The system's own file dialog.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use eframe::egui::Ui;
use rfd::FileHandle;

/// The system's file dialog, waited for on a thread so that the editor keeps drawing.
#[derive(Default)]
pub struct SystemPicker(Option<Receiver<PathBuf>>);

impl SystemPicker {
    pub fn open(&mut self, ui: &Ui, dialog: impl Future<Output = Option<FileHandle>> + Send + 'static) {
        let (sender, receiver) = mpsc::channel();
        let context = ui.ctx().clone();
        thread::spawn(move || {
            if let Some(file) = pollster::block_on(dialog) {
                sender.send(file.path().to_owned()).ok();
                context.request_repaint();
            }
        });
        self.0 = Some(receiver);
    }

    pub fn picked(&self) -> Option<PathBuf> {
        self.0.as_ref()?.try_recv().ok()
    }
}
