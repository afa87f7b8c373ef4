//! Renders maps onto the tile or onto a mesh's layout, a few rows at a time.

use std::path::PathBuf;

use rayon::prelude::*;
use veinwork_codegen::Plan;
use veinwork_render::{Encoding, Lane, Renderer, Sample, View};

use crate::encode::Encoder;
use crate::{ExportError, Map, MeshLayout, write_maps};

/// Takes a number of rows, and their bytes for each group of samples.
pub(crate) type Consume<'a> = &'a mut dyn FnMut(u32, Vec<Vec<u8>>) -> Result<(), ExportError>;

/// Renders groups of samples from top to bottom, each group interleaved on its own.
pub(crate) fn gather_rows(
    renderer: &mut Renderer,
    plan: &Plan,
    view: &View,
    groups: &[Vec<Sample>],
    consume: Consume<'_>,
) -> Result<(), ExportError> {
    renderer.strips(plan, view, &groups.concat(), |strip| {
        let mut end = 0;
        let bytes = groups.iter().map(|group| {
            end += group.len();
            strip.gather(end - group.len()..end)
        });
        consume(strip.rows.len() as u32, bytes.collect())
    })
}

/// Where a bake is rendered, and at which times.
pub(super) struct Canvas<'a> {
    pub renderer: &'a mut Renderer,
    pub view: &'a View,
    pub mesh: Option<&'a MeshLayout>,
    pub times: Vec<f32>,
}

impl Canvas<'_> {
    pub fn rows(
        &mut self,
        plan: &Plan,
        time: f32,
        groups: &[Vec<Sample>],
        consume: Consume<'_>,
    ) -> Result<(), ExportError> {
        let view = View { time, ..self.view.clone() };
        match self.mesh {
            Some(mesh) => mesh.gather_rows(self.renderer, plan, &view, groups, consume),
            None => gather_rows(self.renderer, plan, &view, groups, consume),
        }
    }

    /// The least and the greatest value of each lane, over every pixel and time.
    pub fn ranges(&mut self, plan: &Plan, lanes: &[Lane]) -> Result<Vec<[f32; 2]>, ExportError> {
        let groups: Vec<_> = lanes.iter().map(|lane| vec![lane.encoded(Encoding::F32)]).collect();
        let mut ranges = vec![[f32::INFINITY, f32::NEG_INFINITY]; lanes.len()];
        let distinct = if plan.is_animated() { self.times.len() } else { 1 };
        for index in 0..distinct {
            self.rows(plan, self.times[index], &groups, &mut |_, bytes| {
                for ([low, high], bytes) in ranges.iter_mut().zip(bytes) {
                    for number in bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)) {
                        (*low, *high) = (low.min(number), high.max(number));
                    }
                }
                Ok(())
            })?;
        }
        Ok(ranges)
    }

    /// Keeps or drops each optional alpha, for all pixels and times at once.
    pub fn settle_alphas(&mut self, plan: &Plan, maps: &mut [Map]) -> Result<(), ExportError> {
        for map in maps {
            let Some(alpha) = map.optional_alpha.take() else { continue };
            let range = self.ranges(plan, &[alpha.lane])?[0];
            if range.iter().any(|end| end * alpha.scale + alpha.offset < 1.0 - 1e-6) {
                map.samples.push(alpha);
            }
        }
        Ok(())
    }

    /// Writes the maps of one moment.
    pub fn write(
        &mut self,
        plan: &Plan,
        time: f32,
        mut maps: Vec<Map>,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Vec<PathBuf>, ExportError> {
        if self.mesh.is_none() {
            return write_maps(self.renderer, plan, &View { time, ..self.view.clone() }, maps, progress);
        }
        self.settle_alphas(plan, &mut maps)?;
        let (size, mut done) = (self.view.size, 0);
        let mut files = Files::new(&maps, size)?;
        self.rows(plan, time, &samples_of(&maps), &mut |count, bytes| {
            done += count;
            progress(done as f32 / size[1] as f32);
            files.push(&bytes)
        })?;
        files.commit()
    }
}

pub(super) fn samples_of(maps: &[Map]) -> Vec<Vec<Sample>> {
    maps.iter().map(|map| map.samples.clone()).collect()
}

/// The files of maps whose rows are put together on the CPU.
pub(super) struct Files(Vec<(Encoder, PathBuf)>);

impl Files {
    pub fn new(maps: &[Map], size: [u32; 2]) -> Result<Self, ExportError> {
        let start = |map: &Map| {
            crate::make_folder_for(&map.path)?;
            Ok((Encoder::new(map, size).map_err(ExportError::writing(&map.path))?, map.path.clone()))
        };
        maps.iter().map(start).collect::<Result<_, _>>().map(Self)
    }

    /// Adds rows to each.
    pub fn push(&mut self, rows: &[Vec<u8>]) -> Result<(), ExportError> {
        let files = self.0.par_iter_mut().zip(rows);
        files.try_for_each(|((encoder, path), rows)| encoder.push(rows).map_err(ExportError::writing(path)))
    }

    pub fn commit(self) -> Result<Vec<PathBuf>, ExportError> {
        let commit = |(encoder, path): (Encoder, PathBuf)| {
            encoder.finish().and_then(|file| file.commit()).map_err(ExportError::writing(&path))?;
            Ok(path)
        };
        self.0.into_par_iter().map(commit).collect()
    }
}
