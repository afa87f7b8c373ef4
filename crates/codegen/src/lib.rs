//! Compiles a checked Veinwork graph to a plan of WGSL passes.
//!
//! 1. `template` specialises each node's WGSL for its choices, types and used outputs.
//! 2. `lower` turns the nodes in use into a `program` of values, and `tiling` classifies each.
//! 3. `budget` counts the work, and buffers or refuses what explodes.
//! 4. `emit` writes one WGSL module for each pass of the [`Plan`], for each of a pass's `stages`, or
//!    for a [`ShaderExport`].
//! 5. A [`ShaderPackage`] translates that for other programs.
//!
//! ```
//! use veinwork_graph::{Document, Library, Node, check};
//!
//! let mut document = Document::default();
//! document.nodes.insert("cells".into(), Node::new("cellular"));
//! document.nodes.insert("out".into(), Node::new("output").linked("height", "cells.edge"));
//! let graph = check(&document, &Library::builtin()).into_graph()?;
//! let wgsl = veinwork_codegen::to_wgsl(&graph)?;
//! assert!(wgsl.contains("fn material_at(position: vec3f, time: f32) -> Material"));
//! # Ok::<(), veinwork_graph::Diagnostics>(())
//! ```

mod budget;
mod cache;
mod channel;
mod check;
mod emit;
mod export;
mod lower;
mod package;
mod plan;
mod planner;
mod program;
mod report;
mod reuse;
mod shader;
mod source;
mod stages;
mod template;
mod tiling;

pub use channel::{Channel, Channels};
pub use check::check;
pub use export::{ExportOptions, ExportedParameter, ExportedTexture, ShaderExport, to_wgsl};
pub use package::{Language, PackageOptions, PackagedShader, PageShaders, ShaderPackage, VIEWS};
pub use plan::{Extent, Pass, PassIndex, Plan, Request, Root, Runs, Target, Values, Work};
pub use report::{NodeCost, Report};
pub use shader::Shader;
