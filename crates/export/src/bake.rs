//! Renders maps with one evaluation of a material, and writes them.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use veinwork_codegen::{Plan, Request, Target};
use veinwork_graph::Graph;
use veinwork_render::{Lane, Renderer, Sample, View};

use crate::encode::Encoder;
use crate::{BakeOptions, Depth, ExportError, Map};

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
    maps.iter().try_for_each(|map| crate::make_folder_for(&map.path))?;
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
