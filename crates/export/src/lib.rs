//! Writes Veinwork materials as texture sets and shaders.

mod bake;
mod encode;
mod error;
pub mod gallery;
mod maps;
mod png_stream;
mod preview;

pub use bake::{BakeOptions, bake, render_field, write_maps};
pub use error::ExportError;
pub use maps::{Depth, Map};
pub use preview::{PreviewOptions, preview};
