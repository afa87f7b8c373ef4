//! Writes Veinwork materials as texture sets and shaders.
//!
//! [`bake`] or a [`TextureSet`] writes the maps that an [`Engine`] wants, and [`export_shader`] the
//! material's code. No export replaces an old file until all of its new ones are whole.
//!
//! ```
//! use veinwork_export::{BakeOptions, Engine, bake};
//! use veinwork_graph::{Document, Library, Node, check};
//! use veinwork_render::{Gpu, Renderer, View};
//!
//! let mut document = Document::default();
//! document.nodes.insert("noise".into(), Node::new("fbm"));
//! document.nodes.insert("out".into(), Node::new("output").linked("height", "noise.value"));
//! let graph = check(&document, &Library::builtin()).into_graph()?;
//!
//! let mut options = BakeOptions::new(View::new([64, 64]));
//! options.engine = Engine::find("godot", None)?;
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! let written = bake(&mut Renderer::new(Gpu::new()?), &graph, folder, "hills", &options)?;
//! assert!(written.files.contains(&folder.join("hills.tres")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encode;
mod engine;
mod error;
mod field;
mod files;
pub mod gallery;
mod maps;
mod mesh;
mod preview;
mod set;
mod shader;

pub use engine::Engine;
pub use error::ExportError;
pub use field::render_field;
pub use files::{Claims, Written};
pub use maps::Depth;
pub use mesh::MeshLayout;
pub use preview::{PreviewOptions, preview};
pub use set::{Animation, BakeOptions, RenderedSet, Sequence, TextureSet, bake};
pub use shader::{ShaderOptions, export_shader};
