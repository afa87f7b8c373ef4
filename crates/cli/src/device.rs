//! Opens the GPU while a command reads and plans its material.

use std::thread::{self, JoinHandle};

use veinwork_render::{Gpu, RenderError, Renderer};

/// A renderer that may not be ready yet.
pub struct Device {
    opening: Option<JoinHandle<Result<Gpu, RenderError>>>,
    renderer: Option<Renderer>,
}

impl Device {
    pub fn open() -> Self {
        Self { opening: Some(thread::spawn(Gpu::new)), renderer: None }
    }

    /// Waits for it.
    pub fn renderer(&mut self) -> Result<&mut Renderer, RenderError> {
        let renderer = match (self.renderer.take(), self.opening.take()) {
            (Some(renderer), _) => renderer,
            (None, Some(opening)) => Renderer::new(opening.join().expect("opening returns its errors")?),
            (None, None) => Renderer::new(Gpu::new()?),
        };
        Ok(self.renderer.insert(renderer))
    }

    /// Lets go of a device that may be lost, so that the next render opens another.
    pub fn forget(&mut self) {
        self.renderer = None;
    }
}

impl Drop for Device {
    /// A driver can crash if the process ends while it is loading.
    fn drop(&mut self) {
        self.opening.take().map(JoinHandle::join);
    }
}
