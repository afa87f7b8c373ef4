//! The 3D view's pictures.

use std::sync::Arc;

use veinwork_codegen::{Channels, Plan, Target};
use veinwork_graph::Space;
use veinwork_render::lit::{LitSettings, LitView, Surface};
use veinwork_render::{SurfaceMaps, View};

use super::live_plan;
use super::schedule::Job;
use super::screen::Picture;
use super::studio::{Failure, Studio, Tools};
use super::workers::Lane;
use crate::tab::Subject;

/// What lit pictures can share with the next.
#[derive(Default)]
pub struct Stage {
    /// For fine pictures and for drafts, so that neither rebuilds the other's mesh.
    views: [Option<LitView>; 2],
    /// The last material and time shown, their plan, and a number that changes with them.
    material: Option<(Arc<Subject>, f32, Plan)>,
    revision: u64,
    /// Its finest maps so far, and the region that they cover.
    maps: Option<(SurfaceMaps, [f32; 4])>,
}

#[derive(PartialEq)]
pub struct LitJob {
    pub subject: Arc<Subject>,
    pub settings: LitSettings,
    pub size: [u32; 2],
    pub time: f32,
}

impl Job for LitJob {
    type Output = Picture;
    const LANE: Lane = Lane::Lit;
    const REFINES: bool = true;

    fn run(&self, studio: &mut Studio, coarseness: u32) -> Result<Picture, Failure> {
        let picture = self.render(studio, coarseness)?;
        Ok(studio.publish(&picture)?)
    }
}

impl LitJob {
    /// A texture that the next picture may draw over.
    pub(super) fn render(&self, studio: &mut Studio, coarseness: u32) -> Result<wgpu::Texture, Failure> {
        let Tools { renderer, stage, .. } = studio.tools()?;
        let plan = match &mut stage.material {
            Some((subject, time, plan)) if (&*subject, *time) == (&self.subject, self.time) => plan,
            other => {
                let plan = live_plan(self.subject.graph(), Target::Channels(Channels::ALL))?;
                (stage.maps, stage.revision) = (None, stage.revision + 1);
                &other.insert((self.subject.clone(), self.time, plan)).2
            }
        };
        // Leaving out supersampling accounts for the first halving.
        let is_draft = coarseness > 1;
        let size = self.size.map(|side| side.div_ceil((coarseness / 2).max(1)));
        let mut settings = self.settings.clone();
        if is_draft {
            (settings.supersampling, settings.detail) = (1, settings.detail.min(96));
        }
        let gpu = renderer.gpu().clone();
        let view =
            stage.views[usize::from(is_draft)].get_or_insert_with(|| LitView::new(&gpu.device, &gpu.queue));
        let picture = if plan.space == Space::Solid {
            let evaluate = &mut |positions: &wgpu::Texture| {
                Ok(renderer.surface_maps(plan, &View { time: self.time, ..View::at(positions) })?)
            };
            view.render(Surface::Solid { revision: stage.revision, evaluate }, &settings, size)?
        } else {
            let (mut tile, settings) = settings.tile(plan, self.size, self.time);
            tile.size = tile.size.map(|side| side / coarseness);
            let maps = match &mut stage.maps {
                Some((maps, region)) if *region == tile.region && maps.color.width() >= tile.size[0] => maps,
                other => &other.insert((renderer.surface_maps(plan, &tile)?, tile.region)).0,
            };
            view.render(Surface::Tiled(maps), &settings, size)?
        };
        Ok(picture)
    }
}
