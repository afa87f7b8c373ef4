//! Writes a shader, with the textures that it needs.

mod page;
mod textures;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use veinwork_codegen::{ExportedParameter, Language, PackageOptions, PackagedShader, ShaderPackage};
use veinwork_graph::{About, Graph, Pair};
use veinwork_render::{RenderError, Renderer, View};

use crate::engine::short;
use crate::files::{Draft, behind_links, commit, path_in};
use crate::{Claims, ExportError, Written};

/// How to export a shader.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShaderOptions {
    /// The language, and what the code is to hold.
    pub package: PackageOptions,
    /// The size of buffers that do not pin their own.
    pub buffer_size: [u32; 2],
    /// The moment at which buffers are frozen, and at which a page starts.
    pub time: f32,
    /// The title and the description. With no title, the file's name stands in.
    pub about: About,
}

impl Default for ShaderOptions {
    /// WGSL.
    fn default() -> Self {
        Self::new(PackageOptions::default())
    }
}

impl ShaderOptions {
    /// This package, with buffers of 1024² at time 0.
    pub fn new(package: PackageOptions) -> Self {
        Self { package, buffer_size: [1024; 2], time: 0.0, about: About::default() }
    }
}

/// Writes the shader to `path` and its textures beside it. Returns also its parameters and bindings
/// as JSON, which for SPIR-V is written to `path` plus `.json`.
///
/// `open_renderer` is called only if the graph has buffers.
pub fn export_shader(
    graph: &Graph,
    path: &Path,
    options: &ShaderOptions,
    open_renderer: impl FnOnce() -> Result<Renderer, RenderError>,
) -> Result<(Written, Value), ExportError> {
    let language = options.package.language;
    let group = if language == Language::Html { 0 } else { options.package.group };
    let package = ShaderPackage::new(graph, &PackageOptions { group, ..options.package.clone() })?;
    let view = View { time: options.time, ..View::new(options.buffer_size) };
    let textures = textures::make(&package.export, &view, open_renderer)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let title = if options.about.title.is_empty() { &*stem } else { &options.about.title };

    let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    let mut names = Vec::new();
    for (index, texture) in textures.iter().enumerate().filter(|_| language != Language::Html) {
        let (extension, bytes) =
            texture.encoded().map_err(std::io::Error::other).map_err(ExportError::writing(path))?;
        names.push(format!("{stem}_texture_{index}.{extension}"));
        files.push((path_in(path.parent().unwrap_or(path), &names[index])?, bytes));
    }
    let shader = package.write(title, &names)?;
    let interface = interface(&package, &shader, &names);
    if language == Language::Spirv {
        files.push((path.with_added_extension("json"), format!("{interface:#}\n").into_bytes()));
    }
    let bytes = match language {
        Language::Html => page::html(graph, &package, &textures, title, options)?.into_bytes(),
        _ => shader.bytes,
    };

    let paths: Vec<_> =
        [path.to_owned()].into_iter().chain(files.iter().map(|file| file.0.clone())).collect();
    Claims::check(graph, None, &paths)?;
    let others = files.iter().map(|(path, bytes)| Draft::of_bytes(path, bytes));
    let (others, shader) =
        (others.collect::<Result<Vec<_>, _>>()?, Draft::of_bytes(&behind_links(path), &bytes)?);
    // The shader comes last, so that whatever watches it finds its textures ready.
    commit(others)?;
    commit([shader])?;
    Ok((Written { files: paths, notes: notes(&package, options.time) }, interface))
}

fn notes(package: &ShaderPackage, time: f32) -> Vec<String> {
    let fixed: Vec<_> = package.fixed_parameters.iter().map(|name| format!("`{name}`")).collect();
    let parameters =
        (!fixed.is_empty()).then(|| format!("freezing fixed these parameters: {}", fixed.join(", ")));
    let time = package.fixed_time.then(|| format!("buffers are frozen at {time} s, and no longer move"));
    parameters.into_iter().chain(time).collect()
}

/// What a control needs to know of a parameter.
fn describe(exposed: &ExportedParameter) -> Value {
    let parameter = &exposed.parameter;
    let numbers: Vec<_> = parameter.value.components().iter().copied().map(short).collect();
    let (ty, default) = match parameter.value {
        veinwork_graph::Value::Seed(seed) => ("seed", json!(seed)),
        veinwork_graph::Value::Vector(_) => ("vector", json!(numbers)),
        veinwork_graph::Value::Color(_) => ("color", json!(numbers)),
        _ => ("float", json!(numbers[0])),
    };
    let ends = |range: Option<Pair>| range.map(|Pair(low, high)| [low, high]);
    let declared = &parameter.declaration;
    json!({
        "name": parameter.name,
        "type": ty,
        "default": default,
        "soft": ends(declared.soft),
        "range": ends(declared.range),
        "help": declared.help,
    })
}

fn interface(package: &ShaderPackage, shader: &PackagedShader, files: &[String]) -> Value {
    let export = &package.export;
    let parameters = export.parameters.iter().enumerate().map(|(index, exposed)| {
        let mut entry = describe(exposed);
        entry["member"] = json!(shader.members[index]);
        if let Some(offset) = shader.offsets.get(index) {
            entry["offset"] = json!(offset);
        }
        entry
    });
    let textures = export.textures.iter().zip(&shader.bindings).zip(files).map(|((texture, binding), file)| {
        json!({"file": file, "binding": binding, "holds": export.plan.passes[texture.pass].label})
    });
    json!({
        "parameters": parameters.collect::<Vec<_>>(),
        "fixed_parameters": package.fixed_parameters,
        "textures": textures.collect::<Vec<_>>(),
    })
}
