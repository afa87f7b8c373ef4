//! Bakes a run of moments: as numbered files, as a flipbook or as a looping image.

use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use png::{BitDepth, ColorType};
use rayon::prelude::*;
use veinwork_codegen::Plan;
use veinwork_graph::Graph;
use veinwork_graph::limits::IMAGE_SIDE;
use veinwork_render::Encoding;

use super::BakeOptions;
use super::canvas::{Canvas, Files, samples_of};
use crate::{Depth, ExportError, Map, make_folder_for};

/// Evenly spaced moments. The last is one step short of the end, so that a loop repeats no frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Animation {
    /// How many, up to [`Self::MAX_FRAMES`].
    pub frames: u32,
    /// The seconds that they span, if not the material's period.
    pub duration: Option<f32>,
    /// How they are stored.
    pub sequence: Sequence,
}

/// How the frames of a map are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    /// `MAP_0001.png` and so on.
    Files,
    /// `MAP_8x4.png`, read like a page. Each cell has the size that was asked for.
    Flipbook {
        /// Cells across, if the sheet is not to be nearly square.
        columns: Option<u32>,
    },
    /// `MAP_loop.png`, an animated PNG.
    Loop,
}

/// An animation that suits its material.
pub(super) struct Timeline {
    animation: Animation,
    start: f32,
    duration: f32,
    /// A flipbook's columns and rows.
    grid: [u32; 2],
}

impl Animation {
    /// Frame numbers have four digits.
    pub const MAX_FRAMES: u32 = 9999;

    pub(super) fn timeline(self, graph: &Graph, options: &BakeOptions) -> Result<Timeline, String> {
        let duration = self.duration.unwrap_or(graph.period);
        if !(duration > 0.0 && duration.is_finite()) {
            return Err(
                "an animation needs a length: give the material a `period`, or use `--duration`".to_owned()
            );
        }
        if !(1..=Self::MAX_FRAMES).contains(&self.frames) {
            return Err(format!("an animation has from 1 to {} frames", Self::MAX_FRAMES));
        }
        let grid = match self.sequence {
            Sequence::Loop if options.depth == Depth::Exr => {
                return Err("a looping image is a PNG; use 8 or 16 bits".to_owned());
            }
            Sequence::Flipbook { columns } => {
                let columns = columns.unwrap_or_else(|| even_columns(self.frames)).clamp(1, self.frames);
                [columns, self.frames.div_ceil(columns)]
            }
            _ => [1, 1],
        };
        let [width, height] = [0, 1].map(|axis| options.view.size[axis].saturating_mul(grid[axis]));
        if grid != [1, 1] && width.max(height) > IMAGE_SIDE {
            return Err(format!(
                "the flipbook would be {width}×{height}, and a side can be at most {IMAGE_SIDE}; the size is that of one frame"
            ));
        }
        Ok(Timeline { animation: self, start: options.view.time, duration, grid })
    }
}

/// The columns of a nearly square sheet, with no empty cell if that can be had.
fn even_columns(frames: u32) -> u32 {
    let side = (frames - 1).isqrt() + 1;
    (side..2 * side).find(|&columns| frames.is_multiple_of(columns)).unwrap_or(side)
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{suffix}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}

impl Timeline {
    pub fn times(&self) -> Vec<f32> {
        let frames = self.animation.frames;
        (0..frames).map(|frame| self.start + self.duration * frame as f32 / frames as f32).collect()
    }

    /// Where a frame of the map that would be at `path` goes.
    fn file(&self, path: &Path, frame: usize) -> PathBuf {
        match self.animation.sequence {
            Sequence::Files => with_suffix(path, &format!("{:04}", frame + 1)),
            Sequence::Flipbook { .. } => with_suffix(path, &format!("{}x{}", self.grid[0], self.grid[1])),
            Sequence::Loop => with_suffix(path, "loop"),
        }
    }

    pub fn files(&self, path: &Path) -> Vec<PathBuf> {
        let count = if self.animation.sequence == Sequence::Files { self.animation.frames } else { 1 };
        (0..count as usize).map(|frame| self.file(path, frame)).collect()
    }

    pub fn note(&self, graph: &Graph, plan: &Plan) -> Option<String> {
        let periods = self.duration / graph.period;
        let loops = periods >= 0.5 && (periods - periods.round()).abs() < 1e-4;
        let note = if !plan.is_animated() {
            "the material does not change with time, so every frame is the same"
        } else if self.animation.sequence != Sequence::Files && !loops {
            "the duration is not a whole number of the material's `period`, so the loop will jump"
        } else {
            return None;
        };
        Some(note.to_owned())
    }

    /// Writes maps whose alphas are settled.
    pub fn write(
        &self,
        canvas: &mut Canvas<'_>,
        plan: &Plan,
        maps: &[Map],
        progress: &mut dyn FnMut(f32),
    ) -> Result<Vec<PathBuf>, ExportError> {
        let renamed = |frame: usize| -> Vec<Map> {
            maps.iter().map(|map| Map { path: self.file(&map.path, frame), ..map.clone() }).collect()
        };
        let (times, size) = (self.times(), canvas.view.size);
        canvas.renderer.gpu().check_size(size)?;
        let mut advance = |frames: f32| progress(frames / times.len() as f32);
        if self.animation.sequence == Sequence::Files {
            let mut files = Vec::new();
            for (frame, &time) in times.iter().enumerate() {
                files.extend(
                    canvas.write(plan, time, renamed(frame), &mut |share| advance(frame as f32 + share))?,
                );
            }
            return Ok(files);
        }
        let (maps, groups) = (renamed(0), samples_of(maps));
        let frames = times.iter().zip(1..).map(|(&time, done)| {
            let mut frame = vec![Vec::new(); groups.len()];
            canvas.rows(plan, time, &groups, &mut |_, rows| {
                frame.iter_mut().zip(rows).for_each(|(whole, rows)| whole.extend(rows));
                Ok(())
            })?;
            advance(done as f32);
            Ok(frame)
        });
        match self.animation.sequence {
            Sequence::Loop => self.write_loops(maps, size, frames),
            _ => self.write_sheets(&maps, size, frames),
        }
    }

    fn write_sheets(
        &self,
        maps: &[Map],
        [width, height]: [u32; 2],
        mut frames: impl Iterator<Item = Result<Vec<Vec<u8>>, ExportError>>,
    ) -> Result<Vec<PathBuf>, ExportError> {
        let [columns, rows] = self.grid;
        let mut files = Files::new(maps, [width * columns, height * rows])?;
        for _ in 0..rows {
            let mut shelves = vec![Vec::new(); maps.len()];
            for (column, frame) in frames.by_ref().take(columns as usize).enumerate() {
                for (shelf, cell) in shelves.iter_mut().zip(frame?) {
                    shelf.resize(cell.len() * columns as usize, 0);
                    let line = cell.len() / height as usize;
                    for (to, from) in shelf.chunks_mut(line * columns as usize).zip(cell.chunks(line)) {
                        to[column * line..][..line].copy_from_slice(from);
                    }
                }
            }
            files.push(&shelves)?;
        }
        files.commit()
    }

    fn write_loops(
        &self,
        maps: Vec<Map>,
        size: [u32; 2],
        frames: impl Iterator<Item = Result<Vec<Vec<u8>>, ExportError>>,
    ) -> Result<Vec<PathBuf>, ExportError> {
        let open = |map: &Map| {
            make_folder_for(&map.path)?;
            AtomicWriteFile::open(&map.path).map_err(ExportError::writing(&map.path))
        };
        let mut files = maps.iter().map(open).collect::<Result<Vec<_>, _>>()?;
        let start = |(file, map)| self.start_loop(file, map, size).map_err(ExportError::writing(&map.path));
        let mut writers = files.iter_mut().zip(&maps).map(start).collect::<Result<Vec<_>, _>>()?;
        for frame in frames {
            writers.par_iter_mut().zip(frame?).zip(&maps).try_for_each(|((writer, bytes), map)| {
                writer.write_image_data(&bytes).map_err(ExportError::writing(&map.path))
            })?;
        }
        for (writer, map) in writers.into_iter().zip(&maps) {
            writer.finish().map_err(ExportError::writing(&map.path))?;
        }
        for (file, map) in files.into_iter().zip(&maps) {
            file.commit().map_err(ExportError::writing(&map.path))?;
        }
        Ok(maps.into_iter().map(|map| map.path).collect())
    }

    fn start_loop<'a>(
        &self,
        file: &'a mut AtomicWriteFile,
        map: &Map,
        [width, height]: [u32; 2],
    ) -> Result<png::Writer<&'a mut AtomicWriteFile>, png::EncodingError> {
        let mut png = png::Encoder::new(file, width, height);
        png.set_color(match map.samples.len() {
            1 => ColorType::Grayscale,
            3 => ColorType::Rgb,
            _ => ColorType::Rgba,
        });
        png.set_depth(if map.samples[0].encoding == Encoding::U16 {
            BitDepth::Sixteen
        } else {
            BitDepth::Eight
        });
        png.set_compression(png::Compression::Fast);
        if map.samples[0].srgb {
            png.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        }
        png.set_animated(self.animation.frames, 0)?;
        // The delay is a fraction of two 16-bit numbers.
        let seconds = self.duration / self.animation.frames as f32;
        let denominator = (60_000.0 / seconds.max(1.0)).max(1.0).floor();
        png.set_frame_delay((seconds * denominator).round() as u16, denominator as u16)?;
        png.write_header()
    }
}
