use std::path::PathBuf;

use veinwork_export::ExportError;
use veinwork_graph::{Library, write_atomically};

use crate::material::Material;
use crate::options::Overrides;

/// Writes a material as a shader. Needs no GPU unless the graph has buffers.
#[derive(clap::Args)]
pub struct Export {
    /// A RON or JSON material.
    file: PathBuf,
    /// The shader language.
    #[arg(long, default_value = "wgsl", value_parser = ["wgsl"])]
    target: String,
    /// The file to write.
    #[arg(short = 'o', long = "out", value_name = "PATH")]
    path: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

impl Export {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        let material = Material::open(&self.file, &self.overrides, library)?;
        let code = veinwork_codegen::to_wgsl(&material.graph).map_err(|error| material.explain(error))?;
        Ok(write_atomically(&self.path, code.as_bytes()).map_err(ExportError::writing(&self.path))?)
    }
}
