//! Runs Veinwork materials on the GPU, or on the system's software driver.
//!
//! Start with [`Layers`], which renders a material's channels and fields by name.
//!
//! Underneath, a [`Renderer`] runs a plan's passes and then its last shader, and delivers chosen [`Lane`]s of
//! the result to textures or to memory. [`lit`] shades those textures on a mesh.
//!
//! ```
//! use veinwork_codegen::{Plan, Request, Target};
//! use veinwork_graph::{Document, Library, Node, check};
//! use veinwork_render::{Gpu, Lane, Renderer, View};
//!
//! let mut document = Document::default();
//! document.nodes.insert("noise".into(), Node::new("fbm"));
//! let graph = check(&document, &Library::builtin()).into_graph()?;
//! let target = Target::Fields(vec![graph.field("noise.value")?]);
//! let plan = Plan::new(&graph, &Request { target, ..Request::default() })?;
//! let pixels = Renderer::new(Gpu::new()?).pixels(&plan, &View::new([64, 64]), &[Lane::Value(0)])?;
//! assert!(pixels.iter().all(|value| (0.0..=1.0).contains(value)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod entry;
mod error;
mod faults;
mod gpu;
mod image_file;
mod job;
mod kernel;
mod lane;
mod layers;
pub mod lit;
mod passes;
mod read_back;
mod renderer;
mod store;
mod strips;
mod surface_maps;
mod task;
mod textures;
mod view;

pub use check::check_file;
pub use error::RenderError;
pub use faults::hush_device_panics;
pub use gpu::Gpu;
pub use image_file::{check_images, image_files, read_image};
pub use lane::{Encoding, Lane, Sample};
pub use layers::{Layer, Layers};
pub use read_back::Staging;
pub use renderer::{Cancel, Renderer, Stats};
pub use strips::Strip;
pub use surface_maps::SurfaceMaps;
pub use view::View;
pub use wgpu;
