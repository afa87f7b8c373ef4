//! A material's shader in the language of another program.
//!
//! Every language comes from the one exported WGSL module, and offers the same `material_at`,
//! `material_with` and `Parameters`.

mod bevy;
mod freeze;
mod glsl;
pub(crate) mod header;
mod language;
mod page;
mod rename;
mod translate;

pub use language::Language;
pub use page::PageShaders;
use veinwork_graph::{Diagnostic, Diagnostics, Graph, Space};

use crate::{Channel, Channels, ExportOptions, ShaderExport};

/// What `material_view` can show, by number.
pub const VIEWS: [&str; 10] = [
    "color",
    "lit",
    "base_color",
    "normal",
    "roughness",
    "metallic",
    "height",
    "occlusion",
    "opacity",
    "emission",
];

/// How to package a shader.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PackageOptions {
    /// The language.
    pub language: Language,
    /// Starts every top-level name, so that two materials can share a shader. Implies `bare`.
    pub prefix: Option<String>,
    /// Leaves out the `#version` line and the `main` of GLSL and HLSL.
    pub bare: bool,
    /// Keeps only these channels. A normal brings the height with it, and height the depth.
    pub channels: Option<Channels>,
    /// Lets buffers be baked although they depend on time or on parameters, which become constants.
    pub freeze: bool,
    /// The bind group, descriptor set or register space of the textures.
    pub group: u32,
}

/// A shader that is ready to be written, once its textures have names.
#[derive(Clone, Debug)]
pub struct ShaderPackage {
    /// The WGSL that it comes from, its parameters and its textures.
    pub export: ShaderExport,
    /// The parameters that freezing made constant.
    pub fixed_parameters: Vec<String>,
    /// Whether a frozen buffer no longer follows the time.
    pub fixed_time: bool,
    options: PackageOptions,
    /// Empty, or ending in `_`.
    prefix: String,
    space: Space,
}

/// A finished shader.
#[derive(Clone, Debug)]
pub struct PackagedShader {
    /// Text, except for SPIR-V.
    pub bytes: Vec<u8>,
    /// What each parameter is called in this language, which may reserve its name.
    pub members: Vec<String>,
    /// Where each parameter lies in SPIR-V's uniform buffer, in bytes. Empty for other languages.
    pub offsets: Vec<u32>,
    /// Where each texture is to be bound, in this language's terms.
    pub bindings: Vec<String>,
}

impl ShaderPackage {
    /// Compiles a material, or refuses it if a texture would not show what the graph does.
    pub fn new(graph: &Graph, options: &PackageOptions) -> Result<Self, Diagnostics> {
        let prefix = options.prefix.as_deref().map(|prefix| checked_prefix(prefix, options.language));
        let prefix = prefix.transpose()?.unwrap_or_default();
        let mut export = compile(graph, options, options.channels)?;
        freeze::check(graph, &export, options)?;
        let (parameters, fixed_time) = freeze::dependencies(&export);
        if !parameters.is_empty() {
            export = compile(&freeze::with_constants(graph, &parameters), options, options.channels)?;
        }
        Ok(Self {
            export,
            fixed_parameters: parameters.iter().map(|&index| graph.parameters[index].name.clone()).collect(),
            fixed_time,
            options: options.clone(),
            prefix,
            space: graph.space,
        })
    }

    /// [`Self::new`] for a program that binds no textures, which refuses every image and buffer.
    /// `ways_out` writes the help in that program's terms, given the channels that need neither.
    pub fn without_textures(
        graph: &Graph,
        options: &PackageOptions,
        ways_out: impl FnOnce(&[Channel]) -> String,
    ) -> Result<Self, Diagnostics> {
        let export = compile(graph, options, options.channels)?;
        let obstacle = |_: &_| Some("it needs a texture, so the material is more than a shader".to_owned());
        freeze::refuse(graph, &export, options, obstacle, ways_out)?;
        Self::new(graph, options)
    }

    /// The shader, under a comment that gives the `title` and the file of each texture.
    /// For [`Language::Html`] it is the page's WGSL; [`Self::page_shaders`] gives both of its shaders.
    pub fn write(&self, title: &str, texture_files: &[String]) -> Result<PackagedShader, Diagnostic> {
        let Self { export, options, prefix, .. } = self;
        let wgsl = &export.code;
        let bindings: Vec<_> = (0..export.textures.len()).map(|index| self.binding(index)).collect();
        let mut members: Vec<_> = export.parameters.iter().map(|exposed| exposed.member.clone()).collect();
        let is_whole = !options.bare && prefix.is_empty();
        let (first_line, prelude, code) = match options.language {
            Language::Spirv => {
                let (bytes, offsets) = translate::spirv(export, options.group)?;
                return Ok(PackagedShader { bytes, members, offsets, bindings });
            }
            Language::Wgsl => ("", "", wgsl.clone()),
            Language::Html => ("", "", self.page_wgsl()),
            Language::Bevy => ("", "", bevy::shader(export, self.space)),
            Language::Glsl => ("#version 410 core\n", "", glsl::functions(wgsl, false)?),
            Language::GlslEs => (glsl::ES_VERSION, glsl::ES_PRECISION, glsl::functions(wgsl, true)?),
            Language::Shadertoy => ("", "", glsl::functions(wgsl, true)?),
            Language::Hlsl => ("", "", translate::hlsl(wgsl)?),
            Language::Msl => ("", translate::MSL_PRELUDE, translate::msl(wgsl)?),
        };
        if !matches!(options.language, Language::Wgsl | Language::Html | Language::Bevy) {
            members = rename::members_of(&code, "Parameters");
            members.truncate(export.parameters.len());
        }
        let mut shader = PackagedShader { bytes: Vec::new(), members, offsets: Vec::new(), bindings };
        let entry = match options.language {
            Language::Glsl | Language::GlslEs if is_whole => include_str!("main.glsl").to_owned(),
            Language::Hlsl if is_whole => include_str!("main.hlsl").to_owned(),
            Language::Shadertoy => glsl::shadertoy_entry(export, &shader.members),
            _ => String::new(),
        };
        let text = [
            if is_whole { first_line } else { "" },
            &header::comment_for(self, &shader, title, texture_files),
            prelude,
            &rename::prefixed(&code, prefix),
            &entry,
        ];
        shader.bytes = text.concat().into_bytes();
        Ok(shader)
    }

    fn binding(&self, index: usize) -> String {
        let (prefix, group) = (&self.prefix, self.options.group);
        match self.options.language {
            Language::Wgsl | Language::Html => format!("@group({group}) @binding({index})"),
            Language::Glsl | Language::GlslEs | Language::Shadertoy => {
                format!("{prefix}{}", glsl::sampler_name(index))
            }
            Language::Hlsl => format!("register(t{index}, space{group})"),
            Language::Msl => format!("texture_{index}"),
            Language::Spirv => format!("set {group}, binding {index}"),
            Language::Bevy => format!("#[texture({})]", bevy::FIRST_TEXTURE + index),
        }
    }
}

fn compile(
    graph: &Graph,
    options: &PackageOptions,
    channels: Option<Channels>,
) -> Result<ShaderExport, Diagnostics> {
    let with_relief = |kept: Channels| {
        let has_relief = kept.contains(Channel::Normal) || kept.contains(Channel::Height);
        kept.iter().chain([Channel::Height, Channel::Depth].into_iter().filter(|_| has_relief)).collect()
    };
    let shows_itself = matches!(options.language, Language::Shadertoy | Language::Html);
    // A finished shader has nowhere to put extra outputs, so they should not cost it a texture.
    let channels = channels.or((!options.language.is_library()).then_some(Channels::ALL));
    let options = ExportOptions {
        channels: channels.map(with_relief),
        texture_group: options.group,
        with_view: shows_itself,
    };
    ShaderExport::new(graph, &options)
}

fn checked_prefix(prefix: &str, language: Language) -> Result<String, Diagnostic> {
    if !language.is_library() {
        return Err(Diagnostic::error(format!("`{language}` is a whole shader, so it takes no prefix")));
    }
    let joined = format!("{}_", prefix.strip_suffix('_').unwrap_or(prefix));
    let is_name = joined.starts_with(|c: char| c.is_ascii_alphabetic())
        && joined.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    // GLSL keeps both of these for itself.
    if !is_name || joined.contains("__") || joined.to_ascii_lowercase().starts_with("gl_") {
        return Err(Diagnostic::error(format!("{prefix:?} cannot start a name in a shader"))
            .help("use ASCII letters, digits and single underscores, starting with a letter but not `gl_`"));
    }
    Ok(joined)
}
