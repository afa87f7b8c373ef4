//! Small pictures of many nodes, from as few shaders as will do.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{Rect, TextureHandle, pos2, vec2};
use veinwork_codegen::Target;
use veinwork_graph::Field;
use veinwork_render::{RenderError, View};

use super::display::Shading;
use super::live_plan;
use super::schedule::{Job, Lane};
use super::studio::{Failure, Studio};
use crate::panel::Thumbnail;
use crate::tab::Subject;

/// Nodes in one shader. Sharing saves evaluating what is upstream again, but compile time grows faster.
const BATCH: usize = 48;
const COLUMNS: u32 = 8;

#[derive(PartialEq)]
pub struct ThumbnailJob {
    pub subject: Arc<Subject>,
    /// The group instances that the nodes are in.
    pub instances: Vec<String>,
    /// Each node's id and what to show of it, upstream first.
    pub fields: Arc<[(String, Field)]>,
    /// Pixels along a thumbnail's side.
    pub side: u32,
    pub time: f32,
}

#[derive(Default)]
pub struct ThumbnailSet {
    pub instances: Vec<String>,
    pub by_node: HashMap<String, Thumbnail>,
    /// Keeps the textures alive.
    atlases: Vec<TextureHandle>,
}

impl Job for ThumbnailJob {
    type Output = ThumbnailSet;
    const LANE: Lane = Lane::Small;

    fn run(&self, studio: &mut Studio, _coarseness: u32) -> Result<ThumbnailSet, Failure> {
        let mut set = ThumbnailSet { instances: self.instances.clone(), ..ThumbnailSet::default() };
        let mut batches: Vec<_> = self.fields.chunks(BATCH).rev().collect();
        while let Some(batch) = batches.pop() {
            if studio.cancel.is_set() {
                return Err(RenderError::Cancelled.into());
            }
            match self.render(batch, studio, &mut set) {
                Err(failure) if failure.spoils_device() => return Err(failure),
                // One broken node must not blank the others.
                Err(_) if batch.len() > 1 => batches.extend(batch.chunks(batch.len().div_ceil(2))),
                Err(_) | Ok(()) => {}
            }
        }
        Ok(set)
    }
}

impl ThumbnailJob {
    fn render(
        &self,
        batch: &[(String, Field)],
        studio: &mut Studio,
        set: &mut ThumbnailSet,
    ) -> Result<(), Failure> {
        let fields = batch.iter().map(|(_, field)| field.clone()).collect();
        let plan = live_plan(self.subject.graph(), Target::Fields(fields))?;
        let view = View { region: plan.region, time: self.time, ..View::new([self.side; 2]) };
        let tools = studio.tools()?;
        let values = tools.renderer.atlas(&plan, &view, COLUMNS)?;
        let shadings: Vec<_> = plan.roots.iter().map(|root| Shading::of(root.ty)).collect();
        let image = tools.display.picture(&values, view.size, &shadings)?;
        let atlas = studio.publish("thumbnails", image);
        for ((id, _), index) in batch.iter().zip(0..) {
            let (side, whole) = (self.side as f32, atlas.size_vec2());
            let corner = pos2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * side;
            // Half a texel in, so that filtering never reaches a neighbour.
            let cell = Rect::from_min_size(corner, vec2(side, side)).shrink(0.5);
            let uv = Rect::from_min_size((cell.min.to_vec2() / whole).to_pos2(), cell.size() / whole);
            set.by_node.insert(id.clone(), Thumbnail { texture: atlas.id(), uv });
        }
        set.atlases.push(atlas);
        Ok(())
    }
}
