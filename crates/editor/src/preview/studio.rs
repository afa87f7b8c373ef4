//! What one worker thread renders with.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use veinwork_graph::{Diagnostic, Diagnostics};
use veinwork_render::lit::LitError;
use veinwork_render::{Cancel, Gpu, RenderError, Renderer, Staging};

use super::display::Display;
use super::lit::Stage;
use super::screen::{Picture, Screen};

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
    #[error("the GPU was lost while rendering this; your material is unharmed")]
    Lost,
}

impl From<Diagnostic> for Failure {
    fn from(problem: Diagnostic) -> Self {
        Self::Material(problem.into())
    }
}

impl Failure {
    /// Whether the device may be unusable, so that the next job should have a new one.
    pub fn spoils_device(&self) -> bool {
        match self {
            Self::Material(_) => false,
            Self::Render(error) => error.spoils_device(),
            Self::Lit(error) => error.spoils_device(),
            Self::Panic | Self::Lost => true,
        }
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
    staging: Staging,
}

/// What has happened in a studio since it was last asked.
#[derive(Default)]
pub struct Tally {
    pub compiled_shaders: u64,
    pub lost_devices: u64,
}

/// A worker's equipment.
pub struct Studio {
    pub screen: Screen,
    /// Stops the present job.
    pub cancel: Cancel,
    pub tally: Tally,
    tools: Option<Tools>,
    /// Set by the device of `tools`.
    is_lost: Arc<AtomicBool>,
}

impl Studio {
    pub fn new(screen: Screen) -> Self {
        Self {
            screen,
            cancel: Cancel::default(),
            tally: Tally::default(),
            tools: None,
            is_lost: Arc::default(),
        }
    }

    /// Opens the device when it is first needed.
    pub fn tools(&mut self) -> Result<&mut Tools, RenderError> {
        let tools = match &mut self.tools {
            Some(tools) => tools,
            empty => {
                let gpu = Gpu::with_memory_hints(wgpu::MemoryHints::Performance)?;
                let is_lost = self.is_lost.clone();
                gpu.device.set_device_lost_callback(move |_, _| is_lost.store(true, Ordering::Relaxed));
                empty.insert(Tools {
                    display: Display::new(&gpu),
                    stage: Stage::default(),
                    staging: Staging::default(),
                    renderer: Renderer::new(gpu),
                })
            }
        };
        tools.renderer.cancel = self.cancel.clone();
        Ok(tools)
    }

    /// Hands the window a copy of an opaque `Rgba8Unorm` texture.
    pub fn publish(&mut self, picture: &wgpu::Texture) -> Result<Picture, RenderError> {
        let window = self.screen.gpu();
        let Tools { renderer, staging, .. } = self.tools()?;
        let copy = renderer.gpu().transfer(picture, &window, staging)?;
        Ok(self.screen.show(&copy))
    }

    /// Runs `work`. If the device turns out to be lost, it runs once more on a new one.
    pub fn attempt<T>(&mut self, work: impl Fn(&mut Self) -> Result<T, Failure>) -> Result<T, Failure> {
        match self.attempt_once(&work) {
            Err(Failure::Lost) => self.attempt_once(&work),
            result => result,
        }
    }

    fn attempt_once<T>(&mut self, work: impl Fn(&mut Self) -> Result<T, Failure>) -> Result<T, Failure> {
        let compiles = |tools: &Tools| tools.renderer.stats().compiles;
        let before = self.tools.as_ref().map_or(0, compiles);
        let result = catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or(Err(Failure::Panic));
        let Some(tools) = &self.tools else { return result };
        self.tally.compiled_shaders += compiles(tools) - before;
        if result.is_err() {
            // A device says that it is lost only when polled, and may panic then too.
            let device = &tools.renderer.gpu().device;
            catch_unwind(AssertUnwindSafe(|| device.poll(wgpu::PollType::wait_indefinitely()))).ok();
        }
        let is_lost = self.is_lost.load(Ordering::Relaxed);
        if is_lost || result.as_ref().is_err_and(Failure::spoils_device) {
            (self.tools, self.is_lost) = (None, Arc::default());
        }
        self.tally.lost_devices += u64::from(is_lost);
        if is_lost { Err(Failure::Lost) } else { result }
    }
}
