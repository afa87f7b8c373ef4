//! What is kept from one render to the next.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use veinwork_codegen::Values;

use crate::Gpu;
use crate::job::Workspace;
use crate::kernel::Kernel;
use crate::passes::Baked;
use crate::store::Store;

/// Runs plans. Keep one for as long as the device lives: it remembers compiled shaders by their
/// text and passes by their contents, so after an edit only what changed is done again.
///
/// Its methods block, and those that return a texture may return before the GPU has filled it;
/// later work on the same queue sees it filled.
pub struct Renderer {
    pub(crate) gpu: Gpu,
    pub(crate) kernels: Store<Kernel>,
    pub(crate) baked: Store<Baked>,
    pub(crate) workspace: Workspace,
    pub(crate) in_flight: Option<wgpu::SubmissionIndex>,
    pub(crate) stats: Stats,
    /// Stops the render in progress, and later ones, until it is cleared or replaced.
    pub cancel: Cancel,
    /// Bytes of finished passes kept for reuse, beyond those that the present render needs.
    pub cache_bytes: u64,
}

/// What a renderer has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Shaders compiled.
    pub compiles: u64,
    /// Passes run or images read, not counting those found in the cache.
    pub passes: u64,
    /// Textures allocated for passes, not counting those that were recycled.
    pub allocations: u64,
}

/// A flag that any thread can set to stop a render at its next band of rows.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Sets or clears the flag.
    pub fn set(&self, cancelled: bool) {
        self.0.store(cancelled, Ordering::Relaxed);
    }

    /// Whether it is set.
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Renderer {
    /// A renderer with empty caches.
    pub fn new(gpu: Gpu) -> Self {
        Self {
            gpu,
            kernels: Store::default(),
            baked: Store::default(),
            workspace: Workspace::default(),
            in_flight: None,
            stats: Stats::default(),
            cancel: Cancel::default(),
            cache_bytes: 256 << 20,
        }
    }

    /// The device.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The way to plan that finishes soonest here, and compiles again no more often than `values` does.
    ///
    /// A GPU spends a render compiling, which stages make several times quicker. A software driver spends
    /// it evaluating, which they make slower.
    pub fn quickest(&self, values: Values) -> Values {
        if self.gpu.is_software() { values } else { Values::Staged }
    }

    /// What it has done so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Blocks until the textures returned so far are filled.
    pub fn finish(&mut self) -> Result<(), crate::RenderError> {
        self.in_flight.take().map_or(Ok(()), |submission| self.gpu.wait(submission))
    }
}
