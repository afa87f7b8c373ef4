//! Exports on a thread of its own, with progress and a way to stop.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::{self, JoinHandle};

use eframe::egui;
use serde::{Deserialize, Serialize};
use veinwork_export::{BakeOptions, Depth, ExportError};
use veinwork_graph::write_atomically;
use veinwork_render::{Cancel, RenderError, Renderer, View};

use crate::files::{file_name, typed_path};
use crate::preview::open_gpu;
use crate::tab::Subject;
use crate::widgets::counted;

/// What to export, and where.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExportSettings {
    /// A shader rather than textures.
    pub shader: bool,
    pub size: [u32; 2],
    pub depth: Depth,
    /// Samples along each side of a pixel.
    pub supersample: u32,
    /// As typed.
    pub folder: String,
    /// What the files' names start with.
    pub name: String,
}

impl Default for ExportSettings {
    fn default() -> Self {
        Self {
            shader: false,
            size: [2048; 2],
            depth: Depth::Png8,
            supersample: 1,
            folder: String::new(),
            name: String::new(),
        }
    }
}

/// An export in progress. Dropping it cancels it.
pub struct Export {
    cancel: Cancel,
    /// The bits of the share that is done.
    progress: Arc<AtomicU32>,
    thread: Option<JoinHandle<Result<Vec<PathBuf>, ExportError>>>,
}

impl Export {
    pub fn start(subject: Arc<Subject>, settings: ExportSettings, time: f32) -> Self {
        let (cancel, progress) = (Cancel::default(), Arc::<AtomicU32>::default());
        let (stop, done) = (cancel.clone(), progress.clone());
        let report = move |share: f32| done.store(share.to_bits(), Ordering::Relaxed);
        let thread = thread::spawn(move || write(&subject, &settings, time, stop, report));
        Self { cancel, progress, thread: Some(thread) }
    }

    pub fn cancel(&self) {
        self.cancel.set(true);
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Ordering::Relaxed))
    }

    /// What to tell the user, once it has ended. Until then it keeps frames coming.
    pub fn outcome(&mut self, context: &egui::Context) -> Option<Result<String, String>> {
        context.request_repaint_after_secs(0.1);
        Some(match self.thread.take_if(|thread| thread.is_finished())?.join() {
            Ok(Ok(files)) => Ok(summary(&files)),
            Ok(Err(ExportError::Render(RenderError::Cancelled))) => {
                Ok("Export cancelled. No file was changed.".to_owned())
            }
            Ok(Err(error)) => Err(error.to_string()),
            Err(_) => Err("Veinwork failed while exporting; your material is unharmed".to_owned()),
        })
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        self.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}

fn summary(files: &[PathBuf]) -> String {
    let what = if let [file] = files { file_name(file) } else { counted(files.len(), "file") };
    let folder = files.first().and_then(|file| file.parent()).unwrap_or(Path::new(""));
    format!("Exported {what} to {}", folder.display())
}

fn write(
    subject: &Subject,
    settings: &ExportSettings,
    time: f32,
    cancel: Cancel,
    mut progress: impl FnMut(f32),
) -> Result<Vec<PathBuf>, ExportError> {
    let graph = subject.checked().clone().into_graph()?;
    let (folder, name) = (typed_path(&settings.folder), settings.name.trim());
    if settings.shader {
        let (path, code) = (folder.join(format!("{name}.wgsl")), veinwork_codegen::to_wgsl(&graph)?);
        std::fs::create_dir_all(&folder).map_err(ExportError::writing(&folder))?;
        write_atomically(&path, code.as_bytes()).map_err(ExportError::writing(&path))?;
        return Ok(vec![path]);
    }
    let mut renderer = Renderer::new(open_gpu()?);
    renderer.cancel = cancel;
    let view = View { time, supersample: settings.supersample, ..View::new(settings.size) };
    let options = BakeOptions { view, depth: settings.depth, ..BakeOptions::default() };
    veinwork_export::bake(&mut renderer, &graph, &folder, name, &options, &mut progress)
}
