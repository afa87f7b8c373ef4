//! Small pictures of many nodes, from as few shaders as will do.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use eframe::egui::{Rect, pos2, vec2};
use veinwork_codegen::Target;
use veinwork_graph::{Body, Field, Scope, Source, Type};
use veinwork_render::{RenderError, View};

use super::display::Shading;
use super::live_plan;
use super::schedule::Job;
use super::screen::Picture;
use super::studio::{Failure, Studio};
use super::workers::Lane;
use crate::panel::{Thumbnail, path_in};
use crate::tab::Subject;

/// Nodes in one shader. Sharing saves evaluating what is upstream again, but compile time grows faster.
const BATCH: usize = 48;
const COLUMNS: u32 = 8;

#[derive(PartialEq)]
pub struct ThumbnailJob {
    pub subject: Arc<Subject>,
    /// Whose nodes, and the group instances that they are in.
    pub scope: Scope,
    pub instances: Vec<String>,
    /// Pixels along a thumbnail's side.
    pub side: u32,
    pub time: f32,
}

#[derive(Default)]
pub struct ThumbnailSet {
    pub instances: Vec<String>,
    pub by_node: HashMap<String, Thumbnail>,
    /// Whether any changes with time.
    pub animated: bool,
    /// Keeps the textures alive.
    atlases: Vec<Picture>,
}

impl Job for ThumbnailJob {
    type Output = ThumbnailSet;
    const LANE: Lane = Lane::Small;

    fn run(&self, studio: &mut Studio, _coarseness: u32) -> Result<ThumbnailSet, Failure> {
        let mut set = ThumbnailSet { instances: self.instances.clone(), ..ThumbnailSet::default() };
        let fields = self.fields();
        let mut batches: Vec<_> = fields.chunks(BATCH).rev().collect();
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
    /// Each node's first output that is in use, or else its first; and the output node's colour. Upstream first.
    fn fields(&self) -> Vec<(String, Field)> {
        let Some(Body { nodes, .. }) = self.subject.document.body(&self.scope) else { return Vec::new() };
        let graph = self.subject.graph();
        let used: HashSet<&str> =
            nodes.values().flat_map(|node| node.links.values()).map(String::as_str).collect();
        let output = graph.output.map(|index| &graph.nodes[index]);
        let field_of = |id: &String| {
            let path = path_in(&self.instances, id);
            if let Some(output) = output.filter(|output| output.path == path) {
                let (color, material) = (output.input("base_color")?, output.input("material")?);
                let (input, ty) = if material.given && !color.given {
                    (material, Type::Material)
                } else {
                    (color, Type::Color)
                };
                return Some(Field { source: input.source.clone(), ty });
            }
            // A group's output node shows what its instance gives.
            let path = if nodes[id].kind == "output" { self.instances.join(".") } else { path };
            let placement = graph.placements.get(&path)?;
            let outputs = placement.kind.declaration.outputs.keys().zip(&placement.outputs);
            let fields = outputs.filter_map(|(name, field)| Some((name, field.as_ref()?)));
            fields
                .min_by_key(|(name, _)| !used.contains(format!("{id}.{name}").as_str()))
                .map(|(_, field)| field.clone())
        };
        let mut fields: Vec<_> = nodes.keys().filter_map(|id| Some((id.clone(), field_of(id)?))).collect();
        fields.sort_by_key(|(_, field)| if let Source::Output(node, _) = field.source { node } else { 0 });
        fields
    }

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
        let shadings: Vec<_> =
            batch.iter().map(|(_, field)| Shading::of_field(self.subject.graph(), field)).collect();
        let shown = tools.display.picture(&values, view.size, &shadings);
        let atlas = studio.publish(&shown)?;
        for ((id, _), index) in batch.iter().zip(0..) {
            let (side, whole) = (self.side as f32, atlas.size);
            let corner = pos2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * side;
            // Half a texel in, so that filtering never reaches a neighbour.
            let cell = Rect::from_min_size(corner, vec2(side, side)).shrink(0.5);
            let uv = Rect::from_min_size((cell.min.to_vec2() / whole).to_pos2(), cell.size() / whole);
            set.by_node.insert(id.clone(), Thumbnail { texture: atlas.id, uv });
        }
        set.animated |= plan.is_animated();
        set.atlases.push(atlas);
        Ok(())
    }
}
