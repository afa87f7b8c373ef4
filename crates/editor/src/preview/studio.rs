//! What one worker thread renders with.
//!
//! Each worker opens a device of its own, and pictures reach the window through memory. A queue runs
//! its work in order, and software drivers compile there too, so sharing the window's would freeze it.

use eframe::egui::{self, ColorImage, TextureHandle, TextureOptions};
use veinwork_graph::{Diagnostic, Diagnostics};
use veinwork_render::lit::LitError;
use veinwork_render::{Cancel, Gpu, RenderError, Renderer};

use super::display::Display;
use super::lit::Stage;

/// Why a job has no result.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Material(#[from] Diagnostics),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    Lit(#[from] LitError),
    #[error("Veinwork failed while rendering this; your material is unharmed")]
    Panic,
}

impl From<Diagnostic> for Failure {
    fn from(problem: Diagnostic) -> Self {
        Self::Material(problem.into())
    }
}

impl Failure {
    /// Whether the device may be unusable, so that the next job should have a new one.
    pub fn spoils_device(&self) -> bool {
        matches!(self, Self::Panic | Self::Render(RenderError::Device(_) | RenderError::OutOfMemory))
    }

    /// One line for a view to show.
    pub fn summary(&self) -> String {
        match self {
            Self::Material(problems) => {
                problems.errors().next().map(|error| error.message.clone()).unwrap_or_default()
            }
            other => other.to_string(),
        }
    }
}

/// A device and all that is cached on it.
pub struct Tools {
    pub renderer: Renderer,
    pub display: Display,
    pub stage: Stage,
}

/// A worker's equipment.
pub struct Studio {
    pub context: egui::Context,
    /// Stops the present job.
    pub cancel: Cancel,
    tools: Option<Tools>,
}

impl Studio {
    pub fn new(context: egui::Context) -> Self {
        Self { context, cancel: Cancel::default(), tools: None }
    }

    /// Opens the device when it is first needed.
    pub fn tools(&mut self) -> Result<&mut Tools, RenderError> {
        let tools = match &mut self.tools {
            Some(tools) => tools,
            empty => {
                let gpu = Gpu::new()?;
                empty.insert(Tools {
                    display: Display::new(&gpu),
                    stage: Stage::default(),
                    renderer: Renderer::new(gpu),
                })
            }
        };
        tools.renderer.cancel = self.cancel.clone();
        Ok(tools)
    }

    /// Hands a picture to the window.
    pub fn publish(&self, name: &str, image: ColorImage) -> TextureHandle {
        self.context.load_texture(name, image, TextureOptions::LINEAR)
    }

    pub fn compiled_shaders(&self) -> u64 {
        self.tools.as_ref().map_or(0, |tools| tools.renderer.stats().compiles)
    }

    /// Lets go of the device.
    pub fn reset(&mut self) {
        self.tools = None;
    }
}
