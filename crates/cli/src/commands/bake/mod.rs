mod batch;
mod outcomes;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;

use veinwork_codegen::Values;
use veinwork_export::{Animation, BakeOptions, Engine, MeshLayout, Sequence};
use veinwork_graph::Library;

use crate::device::Device;
use crate::options::{Overrides, Pixels, finite};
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
    /// Packs and names the maps for gltf, godot, unity-urp, unity-hdrp, unreal, bevy, blender or
    /// materialx, or as a .ron or .json target of your own says.
    #[arg(long, value_name = "ENGINE", default_value = "plain")]
    target: String,
    #[command(flatten)]
    pixels: Pixels,
    #[command(flatten)]
    overrides: Overrides,
    /// Bakes N seeds, from the material's own on, as STEM_000, STEM_001 and so on.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    variants: Option<u32>,
    /// Keeps running, and bakes a material again when it or one of its images changes.
    #[arg(long)]
    watch: bool,
    /// Prints the results as a JSON list, on one line.
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Animation")]
    motion: Motion,
    #[command(flatten, next_help_heading = "Solid materials")]
    onto: Onto,
}

#[derive(clap::Args)]
struct Motion {
    /// Bakes N moments from --time on, as MAP_0001.png and so on.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Animation::MAX_FRAMES)))]
    frames: Option<u32>,
    /// The time that the frames span [default: the material's period]
    #[arg(long, value_name = "SECONDS", requires = "frames", value_parser = positive)]
    duration: Option<f32>,
    /// Puts each map's frames on one sheet. --size is that of a frame.
    #[arg(long, requires = "frames")]
    flipbook: bool,
    /// Frames across a flipbook [default: a nearly square sheet]
    #[arg(long, value_name = "N", requires = "flipbook", value_parser = clap::value_parser!(u32).range(1..))]
    columns: Option<u32>,
    /// Makes each map a looping animated PNG.
    #[arg(long = "loop", requires = "frames", conflicts_with = "flipbook")]
    looping: bool,
}

#[derive(clap::Args)]
struct Onto {
    /// Bakes into the UVs of this .gltf or .glb file.
    #[arg(long, value_name = "FILE")]
    mesh: Option<PathBuf>,
    /// How far the edge of each UV island is carried outwards.
    #[arg(long, value_name = "PIXELS", requires = "mesh", default_value_t = MeshLayout::PADDING)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=256))]
    padding: u32,
    /// How many tiles of the material span the mesh, as in `preview`.
    #[arg(long, value_name = "N", requires = "mesh", default_value = "1", value_parser = positive)]
    tiles: f32,
}

fn positive(text: &str) -> Result<f32, String> {
    finite(text).ok().filter(|number| *number > 0.0).ok_or_else(|| "expected a number above 0".to_owned())
}

impl Bake {
    pub fn run(mut self, library: &Library) -> anyhow::Result<()> {
        let mut seen = std::collections::HashSet::new();
        self.files.retain(|file| seen.insert(file.clone()));
        let options = self.options()?;
        let mut device = Device::open();
        let mut watcher = watch::Watcher::default();
        loop {
            let failures = batch::run(&self, &options, library, &mut device, &mut watcher)?;
            if !self.watch {
                return report::outcome(failures);
            }
            report::warn("Watching for changes. Press Ctrl+C to stop.");
            watcher.wait();
        }
    }

    fn options(&self) -> anyhow::Result<BakeOptions> {
        let engine = match Engine::find(&self.target, Engine::user_folder().as_deref()) {
            Err(unknown) if unknown.location.is_none() => {
                report::usage(format!("{}; {}", unknown.message, unknown.help.as_deref().unwrap_or_default()))
            }
            found => found?,
        };
        let Motion { frames, duration, flipbook, columns, looping } = self.motion;
        let sequence = match (flipbook, looping) {
            (true, _) => Sequence::Flipbook { columns },
            (_, true) => Sequence::Loop,
            _ => Sequence::Files,
        };
        let mesh = self.onto.mesh.as_deref().map(MeshLayout::load).transpose()?;
        let mut options = BakeOptions::new(self.pixels.view());
        (options.depth, options.engine) = (self.pixels.bits, engine);
        options.values = if self.variants.is_some() { Values::Live } else { Values::Constant };
        options.mesh = mesh.map(|mut mesh| {
            (mesh.padding, mesh.tiles) = (self.onto.padding, self.onto.tiles);
            Arc::new(mesh)
        });
        options.animation = frames.map(|frames| {
            let mut animation = Animation::new(frames, sequence);
            animation.duration = duration;
            animation
        });
        Ok(options)
    }
}
