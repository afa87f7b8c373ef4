//! The process's one renderer, opened on first use and kept with its compiled shaders.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;

use pyo3::prelude::*;
use veinwork_export::ExportError;
use veinwork_render::{Gpu, RenderError, Renderer};

struct Device {
    renderer: Renderer,
    busy_seconds: f64,
}

static DEVICE: Mutex<Option<Device>> = Mutex::new(None);
/// The process that opened the device. The driver's threads do not survive a fork.
static OWNER: OnceLock<u32> = OnceLock::new();

fn is_forked() -> bool {
    OWNER.get().is_some_and(|&owner| owner != std::process::id())
}

/// Runs `work` when no other thread is rendering. The caller must have released the GIL.
pub fn with_renderer<T, E: Into<ExportError>>(
    work: impl FnOnce(&mut Renderer) -> Result<T, E>,
) -> Result<T, ExportError> {
    OWNER.get_or_init(std::process::id);
    if is_forked() {
        let reason =
            "this process was forked after Veinwork had rendered; start workers with the `spawn` method";
        return Err(RenderError::Request(reason.to_owned()).into());
    }
    let mut slot = DEVICE.lock().unwrap_or_else(PoisonError::into_inner);
    let mut device = match slot.take() {
        Some(device) => device,
        None => Device { renderer: Renderer::new(Gpu::new()?), busy_seconds: 0.0 },
    };
    let start = Instant::now();
    let result = work(&mut device.renderer).map_err(Into::into);
    device.busy_seconds += start.elapsed().as_secs_f64();
    if !result.as_ref().is_err_and(ExportError::spoils_device) {
        *slot = Some(device);
    }
    result
}

/// The fields of Python's `Stats`, in order.
#[pyfunction]
pub fn stats(py: Python<'_>) -> (Option<String>, u64, u64, f64) {
    let read = || {
        let slot = DEVICE.lock().unwrap_or_else(PoisonError::into_inner);
        slot.as_ref().map(|Device { renderer, busy_seconds }| {
            let (name, stats) = (renderer.gpu().device.adapter_info().name, renderer.stats());
            (Some(name), stats.compiles, stats.passes, *busy_seconds)
        })
    };
    if is_forked() { None } else { py.detach(read) }.unwrap_or_default()
}
