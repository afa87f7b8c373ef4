use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use veinwork_codegen::{Channel, Language, PackageOptions};
use veinwork_export::{ShaderOptions, export_shader};
use veinwork_graph::Library;
use veinwork_render::{Gpu, Renderer};

use crate::material::Material;
use crate::options::{Overrides, finite, size};
use crate::report;

/// Writes a material as a shader. Needs no GPU unless the graph has buffers.
///
/// Images and buffers are written beside it as textures, and its opening comment says how to bind them.
#[derive(clap::Args)]
pub struct Export {
    /// A RON or JSON material.
    file: PathBuf,
    /// The shader language [default: by the extension of PATH, or else wgsl]
    #[arg(long, ignore_case = true, value_parser = language())]
    target: Option<Language>,
    /// The file to write.
    #[arg(short = 'o', long = "out", value_name = "PATH")]
    path: PathBuf,
    /// Starts every name with NAME_, so that two materials can share a shader. Implies --bare.
    #[arg(long, value_name = "NAME")]
    prefix: Option<String>,
    /// Leaves out the #version line and the example `main`, for a file that is to be included.
    #[arg(long)]
    bare: bool,
    /// Keeps only these channels. The others get their defaults.
    #[arg(long, value_name = "CHANNEL,…", value_delimiter = ',', ignore_case = true, value_parser = channel())]
    channels: Option<Vec<Channel>>,
    /// Prints the files, the parameters and the bindings as JSON.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten, next_help_heading = "Buffers and images")]
    buffers: Buffers,
}

#[derive(clap::Args)]
struct Buffers {
    /// Bakes buffers that depend on time or on parameters, and lists the parameters that this fixes.
    #[arg(long)]
    freeze: bool,
    /// The moment to freeze.
    #[arg(long, value_name = "SECONDS", default_value = "0", allow_negative_numbers = true, value_parser = finite)]
    time: f32,
    /// The size of buffers.
    #[arg(long, value_name = "N|WxH", default_value = "1024", value_parser = size)]
    size: [u32; 2],
    /// The bind group, descriptor set or register space of the textures.
    #[arg(long, value_name = "N", default_value = "0")]
    group: u8,
}

fn language() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(
        Language::ALL.map(|language| PossibleValue::new(language.name()).help(language.help())),
    )
    .map(|name| Language::named(&name.to_lowercase()).expect("it is one of the names"))
}

fn channel() -> impl TypedValueParser<Value = Channel> {
    PossibleValuesParser::new(Channel::ALL.map(Channel::name))
        .map(|name| Channel::named(&name.to_lowercase()).expect("it is one of the names"))
}

impl Export {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        let material = Material::open(&self.file, &self.overrides, library)?;
        let Buffers { freeze, time, size, group } = self.buffers;
        let package = PackageOptions {
            language: self.target.unwrap_or_else(|| Language::of_file(&self.path)),
            prefix: self.prefix,
            bare: self.bare,
            channels: self.channels.map(|channels| channels.into_iter().collect()),
            freeze,
            group: group.into(),
        };
        let mut options = ShaderOptions::new(package);
        (options.buffer_size, options.time) = (size, time);
        options.about = material.file.document.about.clone();
        let (written, mut interface) =
            export_shader(&material.graph, &self.path, &options, || Gpu::new().map(Renderer::new))
                .map_err(|error| material.explain(error))?;
        report::written(&self.file, &written, !self.json)?;
        interface["files"] = report::paths(&written.files);
        if self.json { report::say(interface) } else { Ok(()) }
    }
}
