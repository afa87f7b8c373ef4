//! What single, double and right clicks do.

use eframe::egui::{Modifiers, Pos2, Response};
use veinwork_graph::{Role, Shape};

use super::Canvas;
use super::hit::Hit;
use super::scene::Side;
use super::search::Purpose;
use crate::command::Command;
use crate::panel::{Action, Context};

impl Canvas {
    pub(super) fn answer_clicks(
        &mut self,
        at: Pos2,
        response: &Response,
        modifiers: Modifiers,
        context: &Context<'_>,
        actions: &mut Vec<Action>,
    ) {
        let hit = self.scene.hit(at, self.view.zoom);
        if response.clicked() {
            self.click(hit, modifiers, context, actions);
            // What is open has yet to hand over its text, and closes itself.
            if self.tuning.is_none() && modifiers.is_none() {
                self.tuning = self.tuning_at(at, context);
            }
        }
        if response.double_clicked() && self.tuning.is_none() {
            self.double_click(hit, at, context, actions);
        } else if response.secondary_clicked() {
            match (hit, self.scene.selection_with(hit, context.selection)) {
                (_, Some(selection)) => actions.push(Action::Select(selection)),
                (Some(Hit::Wire(wire)), _) => self.open_search(at, self.inserting(wire), context),
                _ => self.open_search(at, Purpose::Add, context),
            }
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
        let mut selection = hit.and_then(|hit| self.scene.alone(hit)).unwrap_or_default();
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
}
