//! Opens the window.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use eframe::egui::{self, ViewportBuilder, ViewportCommand};
use veinwork_graph::{Diagnostics, Library, MaterialFile};

use crate::pacing::Pacer;
use crate::{App, Folders};

/// Why the editor could not start, or had to stop.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The material named cannot be read.
    #[error(transparent)]
    Material(#[from] Diagnostics),
    /// There is nowhere to keep unsaved work.
    #[error("cannot find your home folder, where the editor keeps preferences and unsaved work")]
    NoHome,
    /// There is no display, or no GPU driver for it.
    #[error(
        "cannot open a window: {0}\n  help: the editor needs a display and a Vulkan, Metal or Direct3D 12 driver"
    )]
    Window(String),
    /// The GPU that draws the window stopped working.
    #[error("the GPU was lost ({0})\n  help: start Veinwork again, and it will offer your unsaved work")]
    DeviceLost(String),
}

/// Runs the editor on a material, or else on the last run's or an example, until its window closes.
pub fn run(file: Option<PathBuf>, library: Library) -> Result<(), Error> {
    if let Some(path) = &file {
        // Said in the terminal, before any window flashes by.
        MaterialFile::open(path)?.into_document()?;
    }
    let folders = Folders::of_user().ok_or(Error::NoHome)?;
    let options = eframe::NativeOptions {
        viewport: ViewportBuilder::default()
            .with_app_id("veinwork")
            .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../icon.png")).expect("it is a PNG"))
            .with_inner_size([1600.0, 960.0])
            .with_min_inner_size([900.0, 560.0]),
        persistence_path: Some(folders.config.join("window.ron")),
        // Dithering would move previews away from the baked values.
        dithering: false,
        ..Default::default()
    };
    let lost = Arc::new(OnceLock::new());
    let start = |creation: &eframe::CreationContext<'_>| {
        let window = creation.wgpu_render_state.as_ref().expect("wgpu is the only renderer built in");
        close_when_lost(&window.device, &creation.egui_ctx, &lost);
        let mut app = App::new(&creation.egui_ctx, window, library, folders);
        match &file {
            Some(path) => app.open(path)?,
            None => app.resume(),
        }
        Ok(Box::new(Window { app, lost: lost.clone(), pacer: Pacer::default() }) as Box<dyn eframe::App>)
    };
    // egui panics if the device is lost in the middle of a frame.
    let outcome = catch_unwind(AssertUnwindSafe(|| eframe::run_native("Veinwork", options, Box::new(start))));
    match lost.get() {
        Some(reason) => Err(Error::DeviceLost(reason.clone())),
        None => outcome
            .unwrap_or_else(|panic| resume_unwind(panic))
            .map_err(|error| Error::Window(cause_of(&error))),
    }
}

fn close_when_lost(device: &wgpu::Device, context: &egui::Context, lost: &Arc<OnceLock<String>>) {
    let (context, lost) = (context.clone(), lost.clone());
    device.set_device_lost_callback(move |_, message| {
        lost.get_or_init(|| message);
        context.request_repaint();
    });
}

/// The app in a window. However the window ends, dropping the app writes out unsaved work.
struct Window {
    app: App,
    lost: Arc<OnceLock<String>>,
    pacer: Pacer,
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _frame: &mut eframe::Frame) {
        if self.lost.get().is_some() {
            // Nothing can be drawn any more, not even a question about unsaved tabs.
            ui.send_viewport_cmd(ViewportCommand::Close);
        } else {
            self.app.show(ui);
        }
    }

    /// A hidden window draws nothing, so it must be shown to ask about unsaved tabs.
    fn logic(&mut self, context: &egui::Context, _frame: &mut eframe::Frame) {
        let closing = context.input(|input| input.viewport().close_requested());
        if closing && self.lost.get().is_none() && self.app.hold_open() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
        }
    }

    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        if self.pacer.pace(&mut input.events) {
            context.request_repaint();
        }
    }

    fn clear_color(&self, _visuals: &egui::Visuals) -> [f32; 4] {
        crate::theme::CHROME.to_normalized_gamma_f32()
    }

    /// Widgets' memory is keyed by tabs, which do not outlive a run.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}

/// winit starts its messages with a place in its own source, which tells a user nothing.
fn cause_of(error: &eframe::Error) -> String {
    let message = error.to_string();
    let after_place = message.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    after_place.map_or(message.as_str(), |(_, cause)| cause).to_owned()
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;
    use egui_kittest::wgpu::{create_render_state, default_wgpu_setup};
    use veinwork_graph::Document;

    use super::*;
    use crate::files::Leftovers;
    use crate::panel::Action;

    #[test]
    fn losing_the_windows_device_closes_it_and_keeps_unsaved_work() {
        let folder = tempfile::TempDir::new().unwrap();
        let folders = Folders::under(folder.path());
        let window = create_render_state(default_wgpu_setup(), Default::default());
        let work = Document { seed: 7, ..Document::default() };
        let mut harness = Harness::new_eframe(|creation| {
            let lost = Arc::default();
            close_when_lost(&window.device, &creation.egui_ctx, &lost);
            let mut app = App::new(&creation.egui_ctx, &window, Library::builtin(), folders.clone());
            app.hold_previews(true);
            app.open_document("work", Document::default());
            Window { app, lost, pacer: Pacer::default() }
        });
        let closes = |harness: &mut Harness<'_, Window>| {
            harness.step();
            let commands = &harness.output().viewport_output[&egui::ViewportId::ROOT].commands;
            commands.contains(&ViewportCommand::Close)
        };
        harness.state_mut().app.queue(Action::Replace(Box::new(work.clone())));
        assert!(!closes(&mut harness));

        window.device.destroy();
        window.device.poll(wgpu::PollType::wait_indefinitely()).ok();
        assert!(closes(&mut harness));
        drop(harness);
        let drafts = Leftovers::find(&folders.recovery).drafts;
        assert_eq!(drafts.iter().map(|draft| &draft.document).collect::<Vec<_>>(), [&work]);
    }
}
