//! Exports on a thread of its own, with progress and a way to stop.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::{self, JoinHandle};

use eframe::egui;
use serde::{Deserialize, Serialize};
use veinwork_codegen::{Channel, Language, PackageOptions};
use veinwork_export::{
    BakeOptions, Depth, Engine, ExportError, ShaderOptions, TextureSet, Written, export_shader,
};
use veinwork_graph::{Diagnostic, Diagnostics, Graph};
use veinwork_render::{Cancel, Gpu, RenderError, Renderer, View};

use crate::files::{file_name, typed_path};
use crate::tab::Subject;
use crate::words::counted;

/// What to export, and where.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExportSettings {
    /// A shader rather than textures.
    pub shader: bool,
    /// The name of the textures' target.
    pub engine: String,
    pub language: Language,
    /// The channels that a shader does without.
    pub left_out: Vec<Channel>,
    /// Whether a shader's buffers may be fixed at their present values.
    pub freeze: bool,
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
            engine: "plain".to_owned(),
            language: Language::default(),
            left_out: Vec::new(),
            freeze: false,
            size: [2048; 2],
            depth: Depth::Png8,
            supersample: 1,
            folder: String::new(),
            name: String::new(),
        }
    }
}

impl ExportSettings {
    fn shader_path(&self) -> PathBuf {
        typed_path(&self.folder).join(format!("{}.{}", self.name.trim(), self.language.extension()))
    }

    fn bake_options(&self, time: f32) -> Result<BakeOptions, ExportError> {
        let engine = Engine::find(&self.engine, Engine::user_folder().as_deref())?;
        let view = View { time, supersample: self.supersample, ..View::new(self.size) };
        let mut options = BakeOptions::new(view);
        (options.depth, options.engine) = (self.depth, engine);
        Ok(options)
    }

    /// The files that exporting may write; of a shader, only its own.
    pub fn files(&self, graph: &Graph) -> Result<Vec<PathBuf>, ExportError> {
        if self.shader {
            return Ok(vec![self.shader_path()]);
        }
        let (folder, options) = (typed_path(&self.folder), self.bake_options(0.0)?);
        Ok(TextureSet::new(graph, &folder, self.name.trim(), &options)?.files())
    }
}

/// What the output depends on. Work in progress beside it may be as broken as it likes.
pub fn graph_to_export(subject: &Subject) -> Result<Graph, Diagnostics> {
    let mut document = subject.document.clone();
    document.remove_unused();
    Subject::new(&document, Some(&subject.folder), &subject.library).checked().clone().into_graph()
}

/// An export in progress. Dropping it cancels it.
pub struct Export {
    cancel: Cancel,
    /// The bits of the share that is done.
    progress: Arc<AtomicU32>,
    thread: Option<JoinHandle<Result<Written, ExportError>>>,
}

impl Export {
    /// `file` is the material's own, which is never replaced.
    pub fn start(subject: Arc<Subject>, file: Option<PathBuf>, settings: ExportSettings, time: f32) -> Self {
        let (cancel, progress) = (Cancel::default(), Arc::<AtomicU32>::default());
        let (stop, done) = (cancel.clone(), progress.clone());
        let report = move |share: f32| done.store(share.to_bits(), Ordering::Relaxed);
        let thread = thread::spawn(move || write(&subject, file, &settings, time, stop, report));
        Self { cancel, progress, thread: Some(thread) }
    }

    pub fn cancel(&self) {
        self.cancel.set(true);
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Ordering::Relaxed))
    }

    /// What to tell the user, once it has ended. Until then it keeps frames coming.
    pub fn outcome(&mut self, context: &egui::Context) -> Option<Result<String, Diagnostics>> {
        context.request_repaint_after_secs(0.1);
        Some(match self.thread.take_if(|thread| thread.is_finished())?.join() {
            Ok(Ok(written)) => Ok(summary(&written)),
            Ok(Err(ExportError::Render(RenderError::Cancelled))) => {
                Ok("Export cancelled. No file was changed.".to_owned())
            }
            Ok(Err(ExportError::Material(problems))) => Err(problems),
            Ok(Err(error)) => Err(Diagnostic::error(error.to_string()).into()),
            Err(_) => {
                Err(Diagnostic::error("Veinwork failed while exporting; your material is unharmed").into())
            }
        })
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        self.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}

fn summary(Written { files, notes, .. }: &Written) -> String {
    let what = if let [file] = &files[..] { file_name(file) } else { counted(files.len(), "file") };
    let folder = files.first().and_then(|file| file.parent()).unwrap_or(Path::new(""));
    let notes: String = notes.iter().map(|note| format!("\nNote: {note}")).collect();
    format!("Exported {what} to {}{notes}", folder.display())
}

fn write(
    subject: &Subject,
    file: Option<PathBuf>,
    settings: &ExportSettings,
    time: f32,
    cancel: Cancel,
    mut progress: impl FnMut(f32),
) -> Result<Written, ExportError> {
    let mut graph = graph_to_export(subject)?;
    graph.file = file;
    let (folder, name) = (typed_path(&settings.folder), settings.name.trim());
    let open_renderer = || {
        let mut renderer = Renderer::new(Gpu::new()?);
        renderer.cancel = cancel;
        Ok(renderer)
    };
    if settings.shader {
        let ExportSettings { language, freeze, .. } = *settings;
        let kept = Channel::ALL.into_iter().filter(|channel| !settings.left_out.contains(channel));
        let channels = (!settings.left_out.is_empty()).then(|| kept.collect());
        let package = PackageOptions { language, channels, freeze, ..PackageOptions::default() };
        let mut options = ShaderOptions::new(package);
        (options.time, options.about) = (time, subject.document.about.clone());
        return Ok(export_shader(&graph, &settings.shader_path(), &options, open_renderer)?.0);
    }
    let options = settings.bake_options(time)?;
    TextureSet::new(&graph, &folder, name, &options)?.write(&mut open_renderer()?, &mut progress)
}
