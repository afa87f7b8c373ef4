//! The one way from a plan to image files.
//!
//! The material is evaluated once for all maps. Each map has a thread that encodes its rows while later
//! ones are rendered, and that goes on when the renderer is free for another bake.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use veinwork_codegen::Plan;
use veinwork_render::{Encoding, RenderError, Sample};

use super::{Canvas, Glow};
use crate::ExportError;
use crate::encode::write_image;
use crate::files::Draft;
use crate::maps::Map;

/// How far the renderer may get ahead of an encoder.
const QUEUED_STRIPS: usize = 2;
/// A draft keeps two files open, and some systems allow only 256.
const MOST_DRAFTS: usize = 96;

/// Threads that are making drafts of maps. Dropping it discards those.
pub struct Writers(Vec<JoinHandle<Result<Vec<Draft>, ExportError>>>);

enum Interruption {
    /// This map is not opaque after all.
    NeedsAlpha(usize),
    /// This map's thread has ended, and knows why.
    Stopped(usize),
    Failed(RenderError),
}

impl From<RenderError> for Interruption {
    fn from(error: RenderError) -> Self {
        Self::Failed(error)
    }
}

impl Writers {
    /// Renders maps and settles the strength of their `glow`. An optional alpha that turns out to be
    /// needed is moved into its map's samples.
    pub fn fill(
        canvas: &mut Canvas<'_>,
        plan: &Plan,
        maps: &mut [Map],
        glow: &Glow,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Self, ExportError> {
        canvas.renderer.gpu().check_size(canvas.view.size)?;
        // Most colours are opaque, so each is written without alpha until a pixel shows otherwise.
        loop {
            let (queues, mut writers) = Self::start(canvas, maps, glow);
            match feed(canvas, plan, maps, glow, queues, progress) {
                Ok(()) => return Ok(writers),
                Err(Interruption::NeedsAlpha(index)) => {
                    let Map { samples, optional_alpha, .. } = &mut maps[index];
                    samples.extend(optional_alpha.take());
                }
                Err(Interruption::Stopped(index)) => {
                    return Err(join(writers.0.remove(index)).err().expect("it had not had all of its rows"));
                }
                Err(Interruption::Failed(error)) => return Err(error.into()),
            }
        }
    }

    fn start(canvas: &Canvas<'_>, maps: &[Map], glow: &Glow) -> (Vec<SyncSender<Vec<u8>>>, Self) {
        let timeline = canvas.timeline;
        let hurry = timeline.is_some_and(|timeline| timeline.files_per_map() * maps.len() > MOST_DRAFTS);
        let start = |map: &Map| {
            let (queue, rendered) = sync_channel(QUEUED_STRIPS);
            let (layout, map, glow) = (map.layout(canvas.view.size), map.clone(), glow.clone());
            let thread = thread::spawn(move || {
                let strips = &mut glow.stored(&map, rendered.into_iter());
                match timeline {
                    Some(timeline) => timeline.write(&map.path, layout, hurry, strips),
                    None => Ok(vec![Draft::new(&map.path, |file| write_image(file, layout, strips))?]),
                }
            });
            (queue, thread)
        };
        let (queues, threads) = maps.iter().map(start).unzip();
        (queues, Self(threads))
    }

    /// Waits for the drafts of each map.
    pub fn finish(mut self) -> Result<Vec<Vec<Draft>>, ExportError> {
        let outcomes: Vec<_> = self.0.drain(..).map(join).collect();
        outcomes.into_iter().collect()
    }
}

impl Drop for Writers {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

fn join<T>(thread: JoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Sends each map's rows to its queue, and then closes that.
fn feed(
    canvas: &mut Canvas<'_>,
    plan: &Plan,
    maps: &[Map],
    glow: &Glow,
    queues: Vec<SyncSender<Vec<u8>>>,
    progress: &mut dyn FnMut(f32),
) -> Result<(), Interruption> {
    // An alpha keeps its place among the samples when it is added, so the shader stays the same.
    let groups = maps.iter().flat_map(|map| [glow.samples(map), map.optional_alpha.into_iter().collect()]);
    let (mut done, total, mut peak) = (0, canvas.row_count(), 0.0_f32);
    canvas.rows(plan, &groups.collect::<Vec<_>>(), &mut |count, strips| {
        let is_clear = |(map, strips): (&Map, &[Vec<u8>])| {
            map.optional_alpha.is_some_and(|alpha| !is_opaque(&strips[1], alpha))
        };
        if let Some(index) = maps.iter().zip(strips.chunks(2)).position(is_clear) {
            return Err(Interruption::NeedsAlpha(index));
        }
        for (index, strip) in strips.into_iter().step_by(2).enumerate() {
            if glow.strength().is_none() && glow.is_in(&maps[index]) {
                peak = peak.max(glow.peak(&maps[index].samples, &strip));
            }
            queues[index].send(strip).map_err(|_| Interruption::Stopped(index))?;
        }
        done += u64::from(count);
        progress(done as f32 / total as f32);
        Ok(())
    })?;
    glow.settle(peak);
    Ok(())
}

fn is_opaque(bytes: &[u8], alpha: Sample) -> bool {
    match alpha.encoding {
        Encoding::F32 => bytes.as_chunks().0.iter().all(|number| f32::from_le_bytes(*number) >= 1.0 - 1e-6),
        _ => bytes.iter().fold(u8::MAX, |all, byte| all & byte) == u8::MAX,
    }
}
