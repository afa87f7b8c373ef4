//! Fits emission into a PNG, by dividing it by a strength that is known only after the last pixel.
//!
//! A map that holds emission is read back as floats, which wait in memory until then.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use veinwork_codegen::Plan;
use veinwork_render::{Encoding, Lane, Sample};

use super::Canvas;
use crate::ExportError;
use crate::encode::{map_pieces, store};
use crate::maps::Map;

/// The most floats that may wait: the emission of 8192² pixels.
const HELD_FLOATS: u64 = 3 << 26;
const PIECE_PIXELS: usize = 1 << 14;

/// The emission of a bake. Its clones share one strength.
#[derive(Clone, Default)]
pub struct Glow {
    lanes: Vec<Lane>,
    strength: Arc<OnceLock<f32>>,
}

impl Glow {
    pub fn new(lanes: Vec<Lane>) -> Self {
        Self { lanes, strength: Arc::default() }
    }

    /// Whether the map depends on the strength.
    pub fn is_in(&self, map: &Map) -> bool {
        map.samples.iter().any(|sample| sample.encoding != Encoding::F32 && self.lanes.contains(&sample.lane))
    }

    /// What to render for a map.
    pub fn samples(&self, map: &Map) -> Vec<Sample> {
        let raw = || map.samples.iter().map(|sample| sample.lane.encoded(Encoding::F32)).collect();
        if self.is_in(map) { raw() } else { map.samples.clone() }
    }

    /// Whether all of the floats of these maps can wait.
    pub fn can_wait(&self, canvas: &Canvas<'_>, maps: &[Map]) -> bool {
        let floats: usize = maps.iter().filter(|map| self.is_in(map)).map(|map| map.samples.len()).sum();
        floats as u64 * u64::from(canvas.view.size[0]) * canvas.row_count() <= HELD_FLOATS
    }

    /// Settles the strength beforehand, by rendering the emission an extra time.
    pub fn measure(&self, canvas: &mut Canvas<'_>, plan: &Plan) -> Result<(), ExportError> {
        let samples: Vec<_> = self.lanes.iter().map(|lane| lane.encoded(Encoding::F32)).collect();
        let mut peak = 0.0_f32;
        canvas.rows::<ExportError>(plan, std::slice::from_ref(&samples), &mut |_, floats| {
            peak = peak.max(self.peak(&samples, &floats[0]));
            Ok(())
        })?;
        self.settle(peak);
        Ok(())
    }

    /// The brightest emission among the floats of some samples.
    pub fn peak(&self, samples: &[Sample], floats: &[u8]) -> f32 {
        let emissive = samples.iter().enumerate().filter(|(_, sample)| self.lanes.contains(&sample.lane));
        let emissive: Vec<_> = emissive.map(|(index, _)| index).collect();
        let pieces = floats.as_chunks().0.par_chunks(PIECE_PIXELS * samples.len());
        let peaks = pieces.map(|piece| {
            let mut peak = 0.0;
            for pixel in piece.chunks_exact(samples.len()) {
                for number in emissive.iter().map(|&index| f32::from_le_bytes(pixel[index])) {
                    if number > peak {
                        peak = number;
                    }
                }
            }
            peak
        });
        peaks.reduce(|| 0.0, f32::max)
    }

    /// Makes the strength the least power of two that brings `peak` within 1, unless it is settled.
    pub fn settle(&self, peak: f32) {
        // A rounding error above white is not worth half of the map's range.
        self.strength.get_or_init(|| (peak.log2() - 1e-4).ceil().clamp(0.0, 100.0).exp2());
    }

    /// What the emission is divided by, once that is settled.
    pub fn strength(&self) -> Option<f32> {
        self.strength.get().copied()
    }

    /// A map's strips as its file holds them, given those that were rendered.
    pub fn stored<'a>(
        &self,
        map: &Map,
        rendered: impl Iterator<Item = Vec<u8>> + 'a,
    ) -> Box<dyn Iterator<Item = Vec<u8>> + 'a> {
        if !self.is_in(map) {
            return Box::new(rendered);
        }
        let mut rendered = rendered.fuse();
        let waiting: Vec<_> =
            if self.strength().is_none() { rendered.by_ref().collect() } else { Vec::new() };
        // It stays unsettled if the bake has failed.
        let Some(strength) = self.strength() else { return Box::new(std::iter::empty()) };
        let mut samples = map.samples.clone();
        for sample in samples.iter_mut().filter(|sample| self.lanes.contains(&sample.lane)) {
            sample.scale /= strength;
        }
        Box::new(waiting.into_iter().chain(rendered).map(move |floats| quantise(&samples, &floats)))
    }
}

fn quantise(samples: &[Sample], floats: &[u8]) -> Vec<u8> {
    let (count, size) = (samples.len(), samples[0].encoding.bytes());
    let pieces = map_pieces(floats, 4 * count * PIECE_PIXELS, |_, floats| {
        let mut bytes = vec![0; floats.len() / 4 * size];
        for (index, sample) in samples.iter().enumerate() {
            let pixels = floats.as_chunks().0.chunks_exact(count);
            for (to, from) in bytes.chunks_exact_mut(count * size).zip(pixels) {
                store(sample, f32::from_le_bytes(from[index]), &mut to[index * size..]);
            }
        }
        bytes
    });
    pieces.concat()
}
