//! Drags. One changes only the scene until it ends, and then the document once.

use std::collections::BTreeSet;

use eframe::egui::{CursorIcon, Key, Modifiers, PointerButton, Pos2, Rect, Response, Ui, Vec2};

use super::connect::Wiring;
use super::hit::Hit;
use super::moving::Move;
use super::scene::Scene;
use super::values::Tuning;
use super::{Canvas, snapped};
use crate::panel::{Action, Context, Selection};

/// A drag in progress. Points are in canvas units, and indices are the scene's.
pub enum Gesture {
    Pan,
    Select {
        from: Pos2,
        to: Pos2,
        kept: Selection,
    },
    Move(Move),
    Resize {
        frame: usize,
        grip: Vec2,
    },
    Wire(Wiring),
    /// Unlike the others, this changes the document as it goes.
    Tune(Tuning),
    Cut {
        path: Vec<Pos2>,
        crossed: BTreeSet<usize>,
    },
}

impl Gesture {
    /// Whether a key began it, so that a click ends it.
    pub fn is_carried(&self) -> bool {
        matches!(self, Self::Move(Move { is_carried: true, .. }))
    }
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
            && !self.is_carrying()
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
            let is_dragged = response.dragged();
            let (goes_on, is_cancelled) = ui.input(|input| match gesture.is_carried() {
                true => (
                    !input.pointer.primary_released() && !input.key_pressed(Key::Enter),
                    input.key_pressed(Key::Escape) || input.pointer.secondary_released(),
                ),
                false => (is_dragged, input.key_pressed(Key::Escape)),
            });
            if let Gesture::Tune(tuning) = &gesture {
                actions.extend(match is_cancelled {
                    true => Some(tuning.abandon()),
                    false => self.drag_value(tuning, ui, response, context),
                });
            }
            if goes_on && !is_cancelled {
                return self.gesture = Some(gesture);
            }
            if !is_cancelled {
                self.finish(gesture, context, actions);
            }
            self.scene.is_disturbed = true;
            ui.request_repaint();
        } else if let Some(at) = response.interact_pointer_pos().map(|at| self.view.to_canvas(at)) {
            self.answer_clicks(at, response, modifiers, context, actions);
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
        let held = self.scene.selection_with(hit, context.selection);
        match (hit, held) {
            (_, held) if modifiers.command && (held.is_none() || !primary) => {
                Gesture::Cut { path: vec![at], crossed: BTreeSet::new() }
            }
            _ if !primary || modifiers.alt => Gesture::Pan,
            (Some(Hit::Socket(socket)), _) => {
                let all = modifiers.shift.then(|| Wiring::all_from(&self.scene, socket)).flatten();
                Gesture::Wire(all.unwrap_or_else(|| Wiring::from_socket(&self.scene, socket)))
            }
            _ if self.value_at(at, context).is_some_and(|(_, value)| value.number().is_some())
                && let Some(tuning) = self.tuning_at(at, context) =>
            {
                actions.push(Action::Select(Selection::node(&tuning.id)));
                Gesture::Tune(tuning)
            }
            (Some(Hit::FrameCorner(frame)), _) => {
                Gesture::Resize { frame, grip: self.scene.frames[frame].rect.max - at }
            }
            (Some(hit), Some(selection)) => {
                let corner = match hit {
                    Hit::Frame(frame) => self.scene.frames[frame].rect.min,
                    _ => hit.node().map_or(at, |node| self.scene.nodes[node].rect.min),
                };
                let moving = Move::new(&self.scene, &selection, corner, at);
                actions.push(Action::Select(selection));
                Gesture::Move(moving)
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
        if beyond != Vec2::ZERO && response.dragged() && !matches!(gesture, Gesture::Pan | Gesture::Tune(_)) {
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
            Gesture::Tune(_) => ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal),
            Gesture::Select { to, .. } => *to = at,
            Gesture::Move(moving) => {
                moving.follow(&mut self.scene, at, context);
                if moving.is_carried {
                    ui.ctx().set_cursor_icon(CursorIcon::Move);
                }
            }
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
            Gesture::Pan | Gesture::Tune(_) => {}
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
}
