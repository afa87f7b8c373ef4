//! Rendering into memory, a strip of rows at a time. The GPU packs the samples, so little is read
//! back, and it renders the next strip while the caller handles this one.

use std::ops::Range;

use veinwork_codegen::Plan;
use wgpu::BufferUsages;

use crate::entry::Write;
use crate::job::{Job, Resources};
use crate::task::Task;
use crate::{Encoding, Lane, RenderError, Renderer, Sample, View};

/// Where a sample is in a pixel's words.
#[derive(Clone, Copy, Debug)]
struct Place {
    plane: usize,
    first_byte: usize,
    bytes: usize,
}

/// Some finished rows.
#[derive(Clone, Debug)]
pub struct Strip<'a> {
    /// Which rows of the view these are.
    pub rows: Range<u32>,
    pixels: usize,
    places: &'a [Place],
    words: &'a [u8],
}

impl Strip<'_> {
    /// The bytes of a range of the samples, interleaved pixel by pixel and row by row.
    pub fn gather(&self, samples: Range<usize>) -> Vec<u8> {
        let places = &self.places[samples];
        let stride: usize = places.iter().map(|place| place.bytes).sum();
        let mut gathered = vec![0; self.pixels * stride];
        let mut offset = 0;
        // Samples that stand side by side in one word are copied together.
        for run in places.chunk_by(|a, b| a.plane == b.plane && a.first_byte + a.bytes == b.first_byte) {
            let plane = self.words[4 * self.pixels * run[0].plane..].as_chunks::<4>().0;
            let bytes: usize = run.iter().map(|place| place.bytes).sum();
            let copy = [copy_run::<1>, copy_run::<2>, copy_run::<3>, copy_run::<4>][bytes - 1];
            copy(plane, run[0].first_byte, &mut gathered[offset..], stride);
            offset += bytes;
        }
        gathered
    }
}

fn copy_run<const BYTES: usize>(plane: &[[u8; 4]], first_byte: usize, to: &mut [u8], stride: usize) {
    let copy = |(pixel, word): (&mut [u8], &[u8; 4])| {
        let bytes = (u32::from_le_bytes(*word) >> (8 * first_byte)).to_le_bytes();
        pixel[..BYTES].copy_from_slice(&bytes[..BYTES]);
    };
    // The usual case, which a constant stride makes several times as fast.
    if stride == BYTES {
        to.chunks_exact_mut(BYTES).zip(plane).for_each(copy);
    } else {
        to.chunks_mut(stride).zip(plane).for_each(copy);
    }
}

/// Packs samples into words, first fit, keeping those that wait for the normal apart.
fn pack(samples: &[Sample]) -> (Vec<Write>, Vec<Place>) {
    let is_normal = |sample: &Sample| matches!(sample.lane, Lane::Normal(..));
    let filled = |word: &[Sample]| word.iter().map(|sample| sample.encoding.bytes()).sum::<usize>();
    let mut words: Vec<Vec<Sample>> = Vec::new();
    let mut places = Vec::new();
    for sample in samples {
        let bytes = sample.encoding.bytes();
        let fits = |word: &Vec<Sample>| filled(word) + bytes <= 4 && is_normal(&word[0]) == is_normal(sample);
        let plane = words.iter().position(fits).unwrap_or_else(|| {
            words.push(Vec::new());
            words.len() - 1
        });
        places.push(Place { plane, first_byte: filled(&words[plane]), bytes });
        words[plane].push(*sample);
    }
    (words.into_iter().enumerate().map(|(plane, samples)| Write::Word { plane, samples }).collect(), places)
}

impl Renderer {
    /// Renders samples from top to bottom, handing each strip to `consume` until it fails.
    pub fn strips<E: From<RenderError>>(
        &mut self,
        plan: &Plan,
        view: &View,
        samples: &[Sample],
        mut consume: impl FnMut(&Strip<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (writes, places) = pack(samples);
        let task = Task::last(plan, view, writes, Vec::new());
        self.with_inputs(&task, |renderer, passes| {
            let gpu = renderer.gpu.clone();
            let (job, staging) = gpu.guarded(|| {
                let job = Job::new(renderer, &task, &Resources { passes, ..Resources::default() })?;
                let staging = [(); 2]
                    .map(|()| gpu.buffer(job.word_bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST));
                Ok((job, staging))
            })?;
            let mut started = job.bands().zip(staging.iter().cycle()).map(|(rows, staging)| {
                let submission = job.submit(renderer, &rows, Some(staging))?;
                let (mapped, on_mapped) = std::sync::mpsc::channel();
                staging.map_async(wgpu::MapMode::Read, .., move |outcome| drop(mapped.send(outcome)));
                Ok::<_, RenderError>((rows, staging, submission, on_mapped))
            });
            let mut next = started.next();
            while let Some(band) = next {
                let (rows, staging, submission, on_mapped) = band?;
                next = started.next();
                gpu.wait(submission)?;
                // Another thread that polls the device may be the one to run the callback.
                on_mapped.recv().map_err(RenderError::device)?.map_err(RenderError::device)?;
                let words = staging.get_mapped_range(..).map_err(RenderError::device)?;
                let pixels = view.size[0] as usize * rows.len();
                if let Err(error) = consume(&Strip { rows, pixels, places: &places, words: &words }) {
                    return Ok(Err(error));
                }
                drop(words);
                staging.unmap();
            }
            Ok(Ok(()))
        })?
    }

    /// Renders lanes into memory, interleaved pixel by pixel and row by row.
    pub fn pixels(&mut self, plan: &Plan, view: &View, lanes: &[Lane]) -> Result<Vec<f32>, RenderError> {
        let samples: Vec<_> = lanes.iter().map(|lane| lane.encoded(Encoding::F32)).collect();
        let mut numbers = Vec::new();
        self.strips(plan, view, &samples, |strip| {
            numbers.extend(
                strip.gather(0..lanes.len()).as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)),
            );
            Ok::<_, RenderError>(())
        })?;
        Ok(numbers)
    }

    /// Evaluates lanes at any positions, interleaved point by point. Buffers are 1024².
    pub fn sample(
        &mut self,
        plan: &Plan,
        points: &[[f32; 3]],
        time: f32,
        lanes: &[Lane],
    ) -> Result<Vec<f32>, RenderError> {
        const SIDE: usize = 2048;
        let mut numbers = Vec::with_capacity(points.len() * lanes.len());
        for batch in points.chunks(SIDE * SIDE) {
            let (width, height) = (batch.len().min(SIDE), batch.len().div_ceil(SIDE));
            let is_solid = plan.space == veinwork_graph::Space::Solid;
            let mut texels: Vec<[f32; 4]> =
                batch.iter().map(|&[x, y, z]| [x, y, if is_solid { z } else { 0.0 }, 0.0]).collect();
            texels.resize(width * height, [0.0; 4]);
            let positions = self.gpu.upload(
                [width as u32, height as u32],
                wgpu::TextureFormat::Rgba32Float,
                bytemuck::cast_slice(&texels),
            )?;
            numbers.extend(
                &self.pixels(plan, &View { time, ..View::at(&positions) }, lanes)?
                    [..batch.len() * lanes.len()],
            );
        }
        Ok(numbers)
    }
}
