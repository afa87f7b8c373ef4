use std::path::PathBuf;

use veinwork_export::{BakeOptions, Depth};
use veinwork_graph::Library;

use crate::device::Device;
use crate::material::Material;
use crate::options::{Overrides, Pixels};
use crate::report;

/// Renders one output of one node to an image.
///
/// A PNG holds a colour as sRGB and anything else as linear data from 0 to 1. An EXR holds raw
/// 32-bit floats as R, G, B and A.
#[derive(clap::Args)]
pub struct Render {
    /// A RON or JSON material.
    file: PathBuf,
    /// The field to render, such as cells.edge.
    #[arg(long, value_name = "NODE.PORT")]
    output: String,
    /// The .png or .exr file to write.
    #[arg(short = 'o', long = "out", value_name = "IMAGE")]
    image: PathBuf,
    #[command(flatten)]
    pixels: Pixels,
    #[command(flatten)]
    overrides: Overrides,
}

impl Render {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        let is = |depth: &Depth| {
            self.image.extension().is_some_and(|own| own.eq_ignore_ascii_case(depth.extension()))
        };
        let depth = [self.pixels.bits, Depth::Exr].into_iter().find(is);
        let depth = depth.unwrap_or_else(|| {
            report::usage("the image's name must end in .exr, or in .png for 8 or 16 bits")
        });
        let mut device = Device::open();
        let material = Material::open(&self.file, &self.overrides, library)?;
        material.graph.field(&self.output).map_err(|error| material.explain(error))?;
        let mut options = BakeOptions::new(self.pixels.view());
        options.depth = depth;
        veinwork_export::render_field(
            device.renderer()?,
            &material.graph,
            &self.output,
            &self.image,
            &options,
        )
        .map_err(|error| material.explain(error))
    }
}
