//! Bakes a run of moments: as numbered files, as a flipbook or as a looping image.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use veinwork_codegen::Plan;
use veinwork_graph::Graph;
use veinwork_graph::limits::IMAGE_SIDE;

use super::BakeOptions;
use crate::encode::{Layout, write_image, write_loop};
use crate::files::{Draft, commit};
use crate::{Depth, ExportError};

/// Evenly spaced moments. The last is one step short of the end, so that a loop repeats no frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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
#[non_exhaustive]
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
#[derive(Clone, Copy)]
pub struct Timeline {
    animation: Animation,
    start: f32,
    duration: f32,
    /// A flipbook's columns and rows.
    grid: [u32; 2],
}

impl Animation {
    /// Frame numbers have four digits.
    pub const MAX_FRAMES: u32 = 9999;

    /// So many frames over the material's period.
    pub fn new(frames: u32, sequence: Sequence) -> Self {
        Self { frames, duration: None, sequence }
    }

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

    pub fn files_per_map(&self) -> usize {
        if self.animation.sequence == Sequence::Files { self.animation.frames as usize } else { 1 }
    }

    pub fn files(&self, path: &Path) -> Vec<PathBuf> {
        (0..self.files_per_map()).map(|frame| self.file(path, frame)).collect()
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

    /// Stores the frames of the map that would be at `path`, which come one after another.
    /// With `hurry`, numbered files are committed one by one instead of being returned.
    pub fn write(
        &self,
        path: &Path,
        layout: Layout,
        hurry: bool,
        strips: &mut impl Iterator<Item = Vec<u8>>,
    ) -> Result<Vec<Draft>, ExportError> {
        let Animation { frames, sequence, .. } = self.animation;
        let mut drafts = Vec::new();
        for path in self.files(path) {
            drafts.push(Draft::new(&path, |file| match sequence {
                Sequence::Files => write_image(file, layout, strips),
                Sequence::Loop => write_loop(file, layout, frames, self.duration / frames as f32, strips),
                Sequence::Flipbook { .. } => self.write_sheet(file, layout, strips),
            })?);
            if hurry && sequence == Sequence::Files {
                commit(drafts.pop())?;
            }
        }
        Ok(drafts)
    }

    fn write_sheet(
        &self,
        file: &mut File,
        cell: Layout,
        strips: &mut impl Iterator<Item = Vec<u8>>,
    ) -> io::Result<()> {
        let sheet = Layout { size: [0, 1].map(|axis| cell.size[axis] * self.grid[axis]), ..cell };
        let (columns, frames, line) =
            (self.grid[0] as usize, self.animation.frames as usize, cell.row_bytes());
        let mut shelves = (0..frames).step_by(columns).map_while(|first| {
            let mut shelf = vec![0; sheet.row_bytes() * cell.size[1] as usize];
            for column in 0..columns.min(frames - first) {
                let frame = cell.collect(strips).ok()?;
                for (to, from) in shelf.chunks_mut(line * columns).zip(frame.chunks(line)) {
                    to[column * line..][..line].copy_from_slice(from);
                }
            }
            Some(shelf)
        });
        write_image(file, sheet, &mut shelves)
    }
}
