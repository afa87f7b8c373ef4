//! Moving nodes and frames: in the scene while they are held, and then in the document.

use eframe::egui::{Pos2, Vec2};
use veinwork_graph::{Edit, Shape};

use super::scene::Scene;
use super::{Canvas, pair, snapped};
use crate::panel::{Action, Context, Selection};

pub struct Move {
    pub nodes: Vec<usize>,
    pub frames: Vec<usize>,
    /// The corner of what was grabbed, and its offset from the pointer.
    corner: Pos2,
    grip: Vec2,
    /// The wire that a lone, unwired node would be inserted into.
    pub onto: Option<usize>,
    /// No button is held.
    pub is_carried: bool,
}

impl Move {
    /// Takes hold of a selection `at` a point. `corner` is what snaps to the grid.
    pub fn new(scene: &Scene, selection: &Selection, corner: Pos2, at: Pos2) -> Self {
        let (nodes, frames) = scene.with_contents(selection);
        Self { nodes, frames, corner, grip: corner - at, onto: None, is_carried: false }
    }

    /// Lets a selection follow the pointer from where it is, or from the middle if that is off the canvas.
    pub fn carried(scene: &Scene, selection: &Selection, pointer: Option<Pos2>) -> Self {
        let bounds = scene.bounds_of(selection);
        Self {
            is_carried: true,
            ..Self::new(scene, selection, bounds.min, pointer.unwrap_or(bounds.center()))
        }
    }

    pub fn follow(&mut self, scene: &mut Scene, at: Pos2, context: &Context<'_>) {
        let step = snapped(at + self.grip) - self.corner;
        self.corner += step;
        for &node in &self.nodes {
            scene.nodes[node].rect = scene.nodes[node].rect.translate(step);
        }
        for &frame in &self.frames {
            scene.frames[frame].rect = scene.frames[frame].rect.translate(step);
        }
        // An unwired node leaves the wires where they are, so that it can be dropped on one.
        if step != Vec2::ZERO && self.nodes.iter().any(|&node| !scene.nodes[node].wired.is_empty()) {
            scene.route_wires();
        }
        if let (&[node], []) = (&self.nodes[..], &self.frames[..])
            && let view = &scene.nodes[node]
            && view.wired.is_empty()
        {
            let reach = if view.card.shape == Shape::Full { view.rect.width() / 2.0 } else { 12.0 };
            let sockets = view.rect.center().lerp(view.rect.center_bottom(), 0.6);
            let near =
                [at, view.rect.center(), sockets].into_iter().find_map(|at| scene.wire_near(at, reach));
            let node = &context.body.nodes[&view.id];
            self.onto = near.filter(|&wire| scene.fits_into(&view.kind, node, scene.wires[wire]));
        }
    }
}

impl Canvas {
    /// Gives the document the places that nodes and frames have in the scene.
    pub(super) fn commit_places(
        &self,
        nodes: &[usize],
        frames: &[usize],
        onto: Option<usize>,
        context: &Context<'_>,
        actions: &mut Vec<Action>,
    ) {
        let scene = &self.scene;
        context.change(actions, |document| {
            for node in nodes.iter().map(|&node| &scene.nodes[node]) {
                document.apply(
                    context.scope,
                    Edit::Move { id: node.id.clone(), to: pair(node.rect.min) },
                    context.library,
                )?;
            }
            for view in frames.iter().map(|&frame| &scene.frames[frame]) {
                if let Some(frame) =
                    document.body_mut(context.scope).and_then(|body| body.frames.get_mut(&view.title))
                {
                    (frame.at, frame.size) = (pair(view.rect.min), pair(view.rect.size().to_pos2()));
                }
            }
            match (nodes, onto) {
                (&[node], Some(wire)) => {
                    scene.insert(document, &scene.nodes[node].id, scene.wires[wire], context)
                }
                _ => Ok(()),
            }
        });
    }
}
