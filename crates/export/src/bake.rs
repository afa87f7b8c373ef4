//! Renders a material's maps with one evaluation of it, and writes them.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use veinwork_codegen::{Channel, Plan, Request, Target, Values};
use veinwork_graph::{Diagnostic, Graph};
use veinwork_render::{Lane, Renderer, Sample, View};

use crate::encode::Encoder;
use crate::{Depth, ExportError, Map};

/// How to bake.
#[derive(Clone, Debug, PartialEq)]
pub struct BakeOptions {
    /// The size, the time and any supersampling.
    pub view: View,
    /// The depth of every map. Height has at least 16 bits.
    pub depth: Depth,
    /// [`Values::Live`] lets later bakes with other values reuse the compiled shader.
    pub values: Values,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self { view: View::new([2048; 2]), depth: Depth::Png8, values: Values::Constant }
    }
}

/// Writes `folder/stem_CHANNEL.png` for each channel in use and each extra output, and returns the
/// paths. `progress` is told the share that is done.
pub fn bake(
    renderer: &mut Renderer,
    graph: &Graph,
    folder: &Path,
    stem: &str,
    options: &BakeOptions,
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<PathBuf>, ExportError> {
    let plan = options.view.plan(graph, &Request { target: Target::Material, values: options.values })?;
    let path = |name: &str, depth: Depth| folder.join(format!("{stem}_{name}.{}", depth.extension()));
    let material = &plan.roots[0];
    let is_baked = |channel: &Channel| match channel {
        Channel::Normal => {
            material.channels.contains(Channel::Normal) || material.channels.contains(Channel::Height)
        }
        Channel::Depth => false,
        _ => material.channels.contains(*channel),
    };
    let channels = Channel::ALL.into_iter().filter(is_baked).map(|channel| {
        let depth = if channel == Channel::Height { options.depth.max(Depth::Png16) } else { options.depth };
        Map::of_channel(path(channel.name(), depth), material, channel, depth)
    });
    let extras = plan.roots[1..]
        .iter()
        .map(|root| Map::of_field(path(&root.name, options.depth), root, options.depth));
    let maps: Vec<Map> = channels.chain(extras).collect();
    if maps.is_empty() {
        return Err(Diagnostic::error("nothing is linked to the output, so there is nothing to bake")
            .at(["nodes"])
            .into());
    }
    write_maps(renderer, &plan, &options.view, maps, progress)
}

/// Writes the field `"node.port"` as one image. An EXR holds its raw R, G, B and A.
pub fn render_field(
    renderer: &mut Renderer,
    graph: &Graph,
    field: &str,
    path: &Path,
    options: &BakeOptions,
) -> Result<(), ExportError> {
    let plan = options.view.plan(
        graph,
        &Request { target: Target::Fields(vec![graph.field(field)?]), values: options.values },
    )?;
    let map = match options.depth {
        Depth::Exr => Map::data(path.to_owned(), &Lane::rgba(&plan.roots[0]), Depth::Exr),
        depth => Map::of_field(path.to_owned(), &plan.roots[0], depth),
    };
    write_maps(renderer, &plan, &options.view, vec![map], &mut |_| {}).map(drop)
}

/// Renders and writes maps. No file is replaced until all of them are encoded.
pub fn write_maps(
    renderer: &mut Renderer,
    plan: &Plan,
    view: &View,
    mut maps: Vec<Map>,
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<PathBuf>, ExportError> {
    for folder in maps.iter().filter_map(|map| map.path.parent()) {
        std::fs::create_dir_all(folder).map_err(ExportError::writing(folder))?;
    }
    // Most colours are opaque, so each is written without alpha until a pixel shows otherwise.
    let encoders = loop {
        match encode(renderer, plan, view, &maps, progress) {
            Ok(encoders) => break encoders,
            Err(Interruption::Failed(error)) => return Err(error),
            Err(Interruption::NeedsAlpha(index)) => {
                let Map { samples, optional_alpha, .. } = &mut maps[index];
                samples.extend(optional_alpha.take());
            }
        }
    };
    let finish = |(encoder, map): (Encoder, &Map)| encoder.finish().map_err(ExportError::writing(&map.path));
    let files: Vec<_> = encoders.into_par_iter().zip(&maps).map(finish).collect::<Result<_, _>>()?;
    files
        .into_par_iter()
        .zip(&maps)
        .try_for_each(|(file, map)| file.commit().map_err(ExportError::writing(&map.path)))?;
    Ok(maps.into_iter().map(|map| map.path).collect())
}

enum Interruption {
    NeedsAlpha(usize),
    Failed(ExportError),
}

impl<E: Into<ExportError>> From<E> for Interruption {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

fn encode(
    renderer: &mut Renderer,
    plan: &Plan,
    view: &View,
    maps: &[Map],
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<Encoder>, Interruption> {
    renderer.gpu().check_size(view.size)?;
    let mut samples: Vec<Sample> = Vec::new();
    let mut jobs = Vec::new();
    for map in maps {
        let range = samples.len()..samples.len() + map.samples.len();
        samples.extend(map.samples.iter().chain(&map.optional_alpha));
        jobs.push((Encoder::new(map, view.size).map_err(ExportError::writing(&map.path))?, range));
    }
    renderer.strips(plan, view, &samples, |strip| {
        jobs.par_iter_mut().zip(maps).enumerate().try_for_each(|(index, ((encoder, range), map))| {
            if let Some(alpha) = map.optional_alpha
                && !is_opaque(&strip.gather(range.end..range.end + 1), alpha)
            {
                return Err(Interruption::NeedsAlpha(index));
            }
            Ok(encoder.push(&strip.gather(range.clone())).map_err(ExportError::writing(&map.path))?)
        })?;
        progress(strip.rows.end as f32 / view.size[1] as f32);
        Ok::<_, Interruption>(())
    })?;
    Ok(jobs.into_iter().map(|job| job.0).collect())
}

fn is_opaque(bytes: &[u8], alpha: Sample) -> bool {
    match alpha.encoding {
        veinwork_render::Encoding::F32 => {
            bytes.as_chunks().0.iter().all(|number| f32::from_le_bytes(*number) >= 1.0 - 1e-6)
        }
        _ => bytes.iter().fold(u8::MAX, |all, byte| all & byte) == u8::MAX,
    }
}
