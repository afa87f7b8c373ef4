//! The compiled half of the `veinwork` Python package. Its public API is in `python/veinwork/`.

mod arrays;
mod device;
mod error;
mod files;
mod source;

/// Used only by the `veinwork` package.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::arrays::{Floats, render, sample};
    #[pymodule_export]
    use crate::device::stats;
    #[pymodule_export]
    use crate::files::{export_shader, export_textures, preview};
    #[pymodule_export]
    use crate::source::Source;

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        veinwork_render::hush_device_panics();
        Ok(())
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
