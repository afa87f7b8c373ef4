//! Writes Veinwork materials as texture sets and shaders.
//!
//! [`bake`] or a [`TextureSet`] writes the maps that an [`Engine`] wants, and [`export_shader`] the
//! material's code.

mod bake;
mod claims;
mod encode;
mod engine;
mod error;
mod exr_stream;
pub mod gallery;
mod maps;
mod mesh;
mod png_stream;
mod preview;
mod set;
mod shader;

pub use bake::{render_field, write_maps};
pub use claims::{Claims, spare_inputs};
pub use engine::{Companion, Engine, Packing, Parts};
pub use error::ExportError;
pub use maps::{Depth, Map};
pub use mesh::MeshLayout;
pub use preview::{PreviewOptions, preview};
pub use set::{Animation, BakeOptions, Sequence, TextureSet, Written, bake};
pub use shader::{ShaderOptions, export_shader};

fn make_folder_for(file: &std::path::Path) -> Result<(), ExportError> {
    file.parent()
        .map_or(Ok(()), |folder| std::fs::create_dir_all(folder).map_err(ExportError::writing(folder)))
}
