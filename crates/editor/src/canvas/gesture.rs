//! Clicks and drags. A drag changes only the scene until it ends, and then the document once.

use std::collections::BTreeSet;

use eframe::egui::{CursorIcon, Key, Modifiers, PointerButton, Pos2, Rect, Response, Ui, Vec2};
use veinwork_graph::{Edit, Role, Shape};

use super::connect::Wiring;
use super::hit::Hit;
use super::scene::{Scene, Side};
use super::search::Purpose;
use super::{Canvas, pair, snapped};
use crate::command::Command;
use crate::panel::{Action, Context, Selection};

/// A drag in progress. Points are in canvas units, and indices are the scene's.
pub enum Gesture {
    Pan,
    Select { from: Pos2, to: Pos2, kept: Selection },
    Move(Move),
    Resize { frame: usize, grip: Vec2 },
    Wire(Wiring),
    Cut { path: Vec<Pos2>, crossed: BTreeSet<usize> },
}

pub struct Move {
    nodes: Vec<usize>,
    frames: Vec<usize>,
    /// The corner of what was grabbed, and its offset from the pointer.
    corner: Pos2,
    grip: Vec2,
    /// The wire that a lone, unwired node would be inserted into.
    pub onto: Option<usize>,
}

impl Canvas {
    pub(super) fn interact(
        &mut self,
        ui: &Ui,
        response: &Response,
        context: &Context<'_>,
        actions: &mut Vec<Action>,
    ) {
        let (modifiers, origin, latest) =
            ui.input(|input| (input.modifiers, input.pointer.press_origin(), input.pointer.latest_pos()));
        if response.is_pointer_button_down_on() {
            // What was being typed is taken before the selection can change under it.
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        if response.drag_started()
            && let Some(origin) = origin
        {
            let primary = response.dragged_by(PointerButton::Primary);
            self.gesture =
                Some(self.begin(self.view.to_canvas(origin), primary, modifiers, context, actions));
            if let (Some(Gesture::Pan), Some(latest)) = (&self.gesture, latest) {
                self.view.pan(latest - origin - response.drag_delta());
            }
        }
        if let Some(mut gesture) = self.gesture.take() {
            if let Some(latest) = latest {
                self.follow(&mut gesture, ui, response, latest, context);
            }
            let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
            if response.dragged() && !is_cancelled {
                return self.gesture = Some(gesture);
            }
            if !is_cancelled {
                self.finish(gesture, context, actions);
            }
            self.scene.is_disturbed = true;
            ui.request_repaint();
        } else if let Some(at) = response.interact_pointer_pos().map(|at| self.view.to_canvas(at)) {
            let hit = self.scene.hit(at, self.view.zoom);
            if response.clicked() {
                self.click(hit, modifiers, context, actions);
            }
            if response.double_clicked() {
                self.double_click(hit, at, context, actions);
            } else if response.secondary_clicked() {
                match (hit, self.selection_with(hit, context.selection)) {
                    (_, Some(selection)) => actions.push(Action::Select(selection)),
                    (Some(Hit::Wire(wire)), _) => self.open_search(at, self.inserting(wire), context),
                    _ => self.open_search(at, Purpose::Add, context),
                }
            }
        }
    }

    /// What is selected once a node or a frame is taken hold of: as now if it is part of that.
    fn selection_with(&self, hit: Option<Hit>, now: &Selection) -> Option<Selection> {
        let alone = self.alone(hit?)?;
        let is_part = alone.nodes.is_subset(&now.nodes) && alone.frames.is_subset(&now.frames);
        Some(if is_part { now.clone() } else { alone })
    }

    fn alone(&self, hit: Hit) -> Option<Selection> {
        match hit {
            Hit::Frame(frame) | Hit::FrameCorner(frame) => Some(Selection {
                frames: [self.scene.frames[frame].title.clone()].into(),
                ..Selection::default()
            }),
            _ => hit.node().map(|node| Selection::node(&self.scene.nodes[node].id)),
        }
    }

    fn click(
        &mut self,
        hit: Option<Hit>,
        modifiers: Modifiers,
        context: &Context<'_>,
        actions: &mut Vec<Action>,
    ) {
        match hit {
            Some(Hit::Fold(node)) => {
                self.scene.set_unfolded(node, !self.scene.nodes[node].unfolded, context);
                let path = context.path(&self.scene.nodes[node].id);
                _ = self.unfolded.remove(&path) || self.unfolded.insert(path);
                return;
            }
            Some(Hit::Wire(wire)) if modifiers.command => {
                actions.push(Action::Edit(self.scene.unlink(self.scene.wires[wire].to)));
                return;
            }
            _ => {}
        }
        let mut selection = hit.and_then(|hit| self.alone(hit)).unwrap_or_default();
        if modifiers.shift || modifiers.command {
            let now = context.selection;
            selection.nodes = &selection.nodes ^ &now.nodes;
            selection.frames = &selection.frames ^ &now.frames;
            let candidates = [selection.active.take(), now.active.clone(), selection.nodes.first().cloned()];
            selection.active = candidates.into_iter().flatten().find(|id| selection.nodes.contains(id));
        }
        actions.push(Action::Select(selection));
        if let Some(Hit::Socket(socket) | Hit::Row(socket)) = hit
            && socket.side == Side::Output
        {
            let (id, output) = self.scene.names(socket);
            actions.push(Action::Preview { id: id.to_owned(), output: output.to_owned() });
        }
    }

    fn double_click(&mut self, hit: Option<Hit>, at: Pos2, context: &Context<'_>, actions: &mut Vec<Action>) {
        match hit {
            None => self.open_search(at, Purpose::Add, context),
            Some(Hit::Wire(wire)) => self.reroute(wire, at, context, actions),
            Some(Hit::Header(_) | Hit::Frame(_)) => actions.push(Action::Run(Command::Rename)),
            Some(Hit::Body(node)) if self.scene.nodes[node].card.shape == Shape::Pill => {
                actions.push(Action::Run(Command::Rename))
            }
            Some(Hit::Body(node)) if self.scene.nodes[node].kind.role == Role::Group => {
                actions.push(Action::Run(Command::EnterGroup));
            }
            Some(_) => {}
        }
    }

    fn begin(
        &mut self,
        at: Pos2,
        primary: bool,
        modifiers: Modifiers,
        context: &Context<'_>,
        actions: &mut Vec<Action>,
    ) -> Gesture {
        let hit = self.scene.hit(at, self.view.zoom);
        let held = self.selection_with(hit, context.selection);
        match (hit, held) {
            (_, held) if modifiers.command && (held.is_none() || !primary) => {
                Gesture::Cut { path: vec![at], crossed: BTreeSet::new() }
            }
            _ if !primary || modifiers.alt => Gesture::Pan,
            (Some(Hit::Socket(socket)), _) => Gesture::Wire(Wiring::from_socket(&self.scene, socket)),
            (Some(Hit::FrameCorner(frame)), _) => {
                Gesture::Resize { frame, grip: self.scene.frames[frame].rect.max - at }
            }
            (Some(hit), Some(selection)) => {
                let corner = match hit {
                    Hit::Frame(frame) => self.scene.frames[frame].rect.min,
                    _ => hit.node().map_or(at, |node| self.scene.nodes[node].rect.min),
                };
                let (nodes, frames) = self.scene.with_contents(&selection);
                actions.push(Action::Select(selection));
                Gesture::Move(Move { nodes, frames, corner, grip: corner - at, onto: None })
            }
            _ => {
                let kept = if modifiers.shift { context.selection.clone() } else { Selection::default() };
                Gesture::Select { from: at, to: at, kept }
            }
        }
    }

    fn follow(
        &mut self,
        gesture: &mut Gesture,
        ui: &Ui,
        response: &Response,
        pointer: Pos2,
        context: &Context<'_>,
    ) {
        let beyond = self.view.screen.clamp(pointer) - pointer;
        if beyond != Vec2::ZERO && !matches!(gesture, Gesture::Pan) {
            let speed = beyond.clamp(Vec2::splat(-80.0), Vec2::splat(80.0)) * 10.0;
            self.view.pan(speed * ui.input(|input| input.stable_dt).min(0.05));
            ui.ctx().request_repaint();
        }
        let at = self.view.to_canvas(pointer);
        match gesture {
            Gesture::Pan => {
                self.view.pan(response.drag_delta());
                ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            }
            Gesture::Select { to, .. } => *to = at,
            Gesture::Move(moving) => moving.follow(&mut self.scene, at, context),
            Gesture::Resize { frame, grip } => {
                let rect = &mut self.scene.frames[*frame].rect;
                rect.max = snapped(at + *grip).max(rect.min + Scene::LEAST_FRAME);
            }
            Gesture::Wire(wiring) => wiring.follow(&mut self.scene, at, self.view.zoom, context),
            Gesture::Cut { path, crossed } => {
                if let Some(&last) = path.last().filter(|&&last| last != at) {
                    crossed.extend(self.scene.wires_across([last, at]));
                    path.push(at);
                }
                ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
            }
        }
    }

    fn finish(&mut self, gesture: Gesture, context: &Context<'_>, actions: &mut Vec<Action>) {
        match gesture {
            Gesture::Pan => {}
            Gesture::Select { from, to, kept } => {
                actions.push(Action::Select(self.scene.boxed(Rect::from_two_pos(from, to), kept)));
            }
            Gesture::Move(Move { nodes, frames, onto, .. }) => {
                self.commit_places(&nodes, &frames, onto, context, actions)
            }
            Gesture::Resize { frame, .. } => self.commit_places(&[], &[frame], None, context, actions),
            Gesture::Wire(wiring) => self.drop_wire(wiring, context, actions),
            Gesture::Cut { crossed, .. } => {
                actions.extend(
                    crossed
                        .into_iter()
                        .map(|wire| Action::Edit(self.scene.unlink(self.scene.wires[wire].to))),
                );
            }
        }
    }

    /// Gives the document the places that nodes and frames have in the scene.
    fn commit_places(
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

impl Move {
    fn follow(&mut self, scene: &mut Scene, at: Pos2, context: &Context<'_>) {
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

impl Scene {
    /// The selected nodes and frames, and all that those frames hold.
    pub fn with_contents(&self, selection: &Selection) -> (Vec<usize>, Vec<usize>) {
        let mut nodes: BTreeSet<_> = selection.nodes.iter().filter_map(|id| self.index_of(id)).collect();
        let mut frames = BTreeSet::new();
        for (index, frame) in
            self.frames.iter().enumerate().filter(|(_, frame)| selection.frames.contains(&frame.title))
        {
            nodes.extend(self.held_by(index));
            frames.extend(
                (0..self.frames.len()).filter(|&other| frame.rect.contains_rect(self.frames[other].rect)),
            );
        }
        (nodes.into_iter().collect(), frames.into_iter().collect())
    }

    /// `selection` with the nodes that a box touches and the frames that it surrounds.
    pub fn boxed(&self, rect: Rect, mut selection: Selection) -> Selection {
        let nodes = self.nodes.iter().filter(|node| rect.intersects(node.rect));
        selection.nodes.extend(nodes.map(|node| node.id.clone()));
        let frames = self.frames.iter().filter(|frame| rect.contains_rect(frame.rect));
        selection.frames.extend(frames.map(|frame| frame.title.clone()));
        if selection.nodes.len() == 1 {
            selection.active = selection.nodes.first().cloned();
        }
        selection
    }
}
