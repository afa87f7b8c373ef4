//! Texture sets, shaders and lit pictures, written as the command writes them.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use veinwork_codegen::{Channel, Channels, Language, PackageOptions, Values};
use veinwork_export::{BakeOptions, Depth, Engine, PreviewOptions, ShaderOptions, TextureSet};
use veinwork_render::lit::LitSettings;
use veinwork_render::{RenderError, Renderer};

use crate::arrays::Frame;
use crate::device::with_renderer;
use crate::error::{choose, parse};
use crate::source::Source;

/// The files written, and what the user should be told.
type Written = (Vec<PathBuf>, Vec<String>);

#[pyfunction]
pub fn export_textures(
    py: Python<'_>,
    source: &Source,
    folder: PathBuf,
    stem: &str,
    target: &str,
    bits: u8,
    frame: Frame,
) -> PyResult<Written> {
    let depth = Depth::of_bits(bits)
        .ok_or_else(|| PyValueError::new_err(format!("bits must be 8, 16 or 32, not {bits}")))?;
    let engine = Engine::find(target, None).map_err(|error| PyValueError::new_err(error.to_string()))?;
    let mut options = BakeOptions::new(frame.view());
    (options.depth, options.engine, options.values) = (depth, engine, Values::Live);
    source.run(py, |graph| {
        let set = TextureSet::new(graph, &folder, stem, &options)?;
        // Other threads may render while this set is encoded.
        let written = with_renderer(|renderer| set.render(renderer, &mut |_| {}))?.finish()?;
        Ok((written.files, written.notes))
    })
}

#[pyfunction]
pub fn export_shader(
    py: Python<'_>,
    source: &Source,
    path: PathBuf,
    target: Option<&str>,
    prefix: Option<String>,
    channels: Option<Vec<String>>,
    freeze: bool,
) -> PyResult<Written> {
    let language = match target {
        Some(name) => choose("target", name, &Language::ALL, Language::name)?,
        None => Language::of_file(&path),
    };
    let channel = |name: &String| choose("channel", name, &Channel::ALL, Channel::name);
    let channels =
        channels.map(|names| names.iter().map(channel).collect::<PyResult<Channels>>()).transpose()?;
    let mut options = ShaderOptions::new(PackageOptions {
        language,
        prefix,
        channels,
        freeze,
        ..PackageOptions::default()
    });
    options.about = source.document().about.clone();
    let open_renderer = || {
        with_renderer(|kept| Ok::<_, RenderError>(Renderer::new(kept.gpu().clone())))
            .map_err(|error| RenderError::Request(error.to_string()))
    };
    source.run(py, |graph| {
        let (written, _) = veinwork_export::export_shader(graph, &path, &options, open_renderer)?;
        Ok((written.files, written.notes))
    })
}

#[pyfunction]
pub fn preview(
    py: Python<'_>,
    source: &Source,
    path: PathBuf,
    frame: Frame,
    mesh: Option<&str>,
    environment: &str,
) -> PyResult<()> {
    let view = frame.view();
    let mut settings = LitSettings::for_space(source.document().space);
    settings.environment = parse("environment", environment)?;
    if let Some(mesh) = mesh {
        settings.mesh = parse("mesh", mesh)?;
        settings.camera = settings.mesh.camera();
    }
    let mut options = PreviewOptions::new(settings, view.size);
    options.time = view.time;
    source
        .run(py, |graph| with_renderer(|renderer| veinwork_export::preview(renderer, graph, &path, &options)))
}
