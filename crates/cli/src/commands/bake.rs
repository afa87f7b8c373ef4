use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::bail;
use veinwork_export::BakeOptions;
use veinwork_graph::Library;
use veinwork_render::{Gpu, Renderer};

use crate::material::Material;
use crate::options::{Overrides, Pixels};
use crate::report;

/// Writes a texture for each channel in use: DIR/STEM_base_color.png, STEM_normal.png and so on.
#[derive(clap::Args)]
pub struct Bake {
    /// RON or JSON materials.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder to write to. It is made if need be.
    #[arg(short = 'o', long = "out", value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    pixels: Pixels,
    #[command(flatten)]
    overrides: Overrides,
}

impl Bake {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        let options =
            BakeOptions { view: self.pixels.view(), depth: self.pixels.bits, ..BakeOptions::default() };
        let mut renderer = Renderer::new(Gpu::new()?);
        let mut stems = HashMap::new();
        report::each_file(&self.files, |path| {
            let material = Material::open(path, &self.overrides, library)?;
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            if let Some(other) = stems.insert(stem.to_lowercase(), path.clone()) {
                bail!(
                    "{} would overwrite the maps of {}; rename one of them",
                    path.display(),
                    other.display()
                );
            }
            let maps = veinwork_export::bake(
                &mut renderer,
                &material.graph,
                &self.folder,
                &stem,
                &options,
                &mut |_| {},
            );
            maps.map_err(|error| material.explain(error))?
                .iter()
                .try_for_each(|map| report::say(map.display()))
        })
    }
}
