//! Renders samples onto the tile or onto a mesh's layout, a few rows at a time.

use rayon::prelude::*;
use veinwork_codegen::Plan;
use veinwork_render::{RenderError, Renderer, Sample, View};

use super::animation::Timeline;
use crate::MeshLayout;

/// Takes a number of rows, and their bytes for each group of samples.
pub type Consume<'a, E> = &'a mut dyn FnMut(u32, Vec<Vec<u8>>) -> Result<(), E>;

/// Renders groups of samples from top to bottom, each group interleaved on its own.
pub fn gather_rows<E: From<RenderError>>(
    renderer: &mut Renderer,
    plan: &Plan,
    view: &View,
    groups: &[Vec<Sample>],
    consume: Consume<'_, E>,
) -> Result<(), E> {
    let range = |index: usize| {
        let start = groups[..index].iter().map(Vec::len).sum();
        start..start + groups[index].len()
    };
    let ranges: Vec<_> = (0..groups.len()).map(range).collect();
    renderer.strips(plan, view, &groups.concat(), |strip| {
        consume(strip.rows.len() as u32, ranges.par_iter().map(|range| strip.gather(range.clone())).collect())
    })
}

/// Where a bake is rendered, and at which times.
pub struct Canvas<'a> {
    pub renderer: &'a mut Renderer,
    pub view: &'a View,
    pub mesh: Option<&'a MeshLayout>,
    pub timeline: Option<Timeline>,
}

impl Canvas<'_> {
    fn times(&self) -> Vec<f32> {
        self.timeline.map_or_else(|| vec![self.view.time], |timeline| timeline.times())
    }

    /// The rows of all frames together.
    pub fn row_count(&self) -> u64 {
        self.times().len() as u64 * u64::from(self.view.size[1])
    }

    /// [`gather_rows`] for one frame after another.
    pub fn rows<E: From<RenderError>>(
        &mut self,
        plan: &Plan,
        groups: &[Vec<Sample>],
        consume: Consume<'_, E>,
    ) -> Result<(), E> {
        self.times().into_iter().try_for_each(|time| {
            let view = View { time, ..self.view.clone() };
            match self.mesh {
                Some(mesh) => mesh.gather_rows(self.renderer, plan, &view, groups, consume),
                None => gather_rows(self.renderer, plan, &view, groups, consume),
            }
        })
    }
}
