//! Turns each way in which wgpu reports a failing device into a [`RenderError`].

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use wgpu::ErrorFilter;

use crate::{Gpu, RenderError};

/// wgpu has no error for a device that fails during a wait or while a new buffer is filled. It panics,
/// with messages that start so.
const DEVICE_PANICS: [&str; 2] = ["Error in Device::poll", "Failed to get mapped range"];

fn device_panic(payload: &(dyn Any + Send)) -> Option<&String> {
    let is_known = |message: &&String| DEVICE_PANICS.iter().any(|start| message.starts_with(start));
    payload.downcast_ref().filter(is_known)
}

/// Keeps the panics with which wgpu reports a failing device off standard error, since renders return
/// them as errors. It wraps the process's panic hook, so it is for a program to call, once.
pub fn hush_device_panics() {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if device_panic(panic.payload()).is_none() {
            hook(panic);
        }
    }));
}

impl Gpu {
    /// Runs `work`, and turns what wgpu reports meanwhile into its error.
    pub fn guarded<T>(&self, work: impl FnOnce() -> Result<T, RenderError>) -> Result<T, RenderError> {
        let (outcome, reported) = self.scoped(|| panic::catch_unwind(AssertUnwindSafe(work)));
        let result = outcome.unwrap_or_else(|payload| match device_panic(&*payload) {
            Some(message) => Err(RenderError::device(message)),
            None => panic::resume_unwind(payload),
        });
        match (reported, result) {
            (Some(wgpu::Error::OutOfMemory { .. }), _) | (_, Err(RenderError::OutOfMemory)) => {
                Err(RenderError::OutOfMemory)
            }
            (Some(_), _) | (_, Err(RenderError::Device(_))) if self.is_lost() => Err(RenderError::Lost),
            (Some(error), _) => Err(RenderError::device(error)),
            (None, result) => result,
        }
    }

    /// Running out of memory is the error that is kept, as it causes the others.
    fn scoped<T>(&self, work: impl FnOnce() -> T) -> (T, Option<wgpu::Error>) {
        let filters = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
        let scopes = filters.map(|filter| self.device.push_error_scope(filter));
        let result = work();
        let reported: Vec<_> =
            scopes.into_iter().rev().map(|scope| pollster::block_on(scope.pop())).collect();
        (result, reported.into_iter().flatten().next())
    }

    /// A lost device makes nothing and reports no error. Its one callback belongs to its owner.
    fn is_lost(&self) -> bool {
        let (buffer, reported) = self.scoped(|| {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: 16,
                usage: wgpu::BufferUsages::MAP_WRITE,
                mapped_at_creation: true,
            })
        });
        reported.is_none() && buffer.get_mapped_range(..).is_err()
    }
}
