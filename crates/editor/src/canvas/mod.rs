//! The node canvas.
//!
//! It is one widget that paints in screen space, so text is laid out at its true size at any zoom.
//! A [`Scene`] holds the geometry of one revision of the document, and gestures become actions.

mod adding;
mod clicks;
mod commands;
mod connect;
mod frames;
mod gesture;
mod hints;
mod hit;
mod minimap;
mod moving;
mod overlay;
mod paint;
mod route;
mod scene;
mod search;
mod selecting;
mod values;
mod view;

use std::collections::{BTreeSet, HashMap};

pub(crate) use commands::save_to_library;
use eframe::egui::{Pos2, Rect, Sense, Ui};
use gesture::Gesture;
use moving::Move;
use overlay::Renaming;
pub(crate) use overlay::rename_node;
pub(crate) use paint::port_color;
use scene::Scene;
use search::Search;
pub(crate) use search::Trial;
use values::Tuning;
use veinwork_graph::{Pair, Scope};
use view::View;

use crate::panel::{Action, Context};

/// One tab's view of its nodes.
#[derive(Default)]
pub struct Canvas {
    scene: Scene,
    view: View,
    /// The views of the scopes that are not being shown.
    other_views: HashMap<Scope, View>,
    /// The paths of the nodes that show all of their sockets.
    unfolded: BTreeSet<String>,
    gesture: Option<Gesture>,
    search: Option<Search>,
    renaming: Option<Renaming>,
    /// The value whose field or picker is open.
    tuning: Option<Tuning>,
    /// Where the pointer is, in canvas units, while it is over the canvas.
    pointer: Option<Pos2>,
    /// A node to bring into view once it is in the scene.
    to_reveal: Option<String>,
    fit_next_scene: bool,
    /// The selection is to follow the pointer, once it is in the scene.
    carry_next_scene: bool,
}

impl Canvas {
    /// Draws the canvas and its breadcrumb over all of `ui`.
    pub fn show(&mut self, ui: &mut Ui, context: &Context<'_>, actions: &mut Vec<Action>) {
        // The canvas takes no focus: Tab and Space are shortcuts here.
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        self.refresh(context, actions);
        self.scene.mark_selected(&context.selection.nodes);
        self.view.resize(rect, || self.scene.first_view(View::room(rect)));
        if let Some(index) = self.to_reveal.as_ref().and_then(|id| self.scene.index_of(id)) {
            self.to_reveal = None;
            self.view.reveal(self.scene.nodes[index].rect);
        }
        if response.contains_pointer() || self.gesture.is_some() {
            self.view.follow_wheel(ui);
        }
        let pointer = ui.input(|input| input.pointer.hover_pos()).filter(|_| response.contains_pointer());
        self.pointer = pointer.map(|at| self.view.to_canvas(at));
        if std::mem::take(&mut self.carry_next_scene) {
            self.gesture = Some(Gesture::Move(Move::carried(&self.scene, context.selection, self.pointer)));
        }
        // The right-click that abandons a move opens no menu.
        let wants_menu = response.secondary_clicked() && self.gesture.is_none();
        self.interact(ui, &response, context, actions);

        let is_idle = self.gesture.is_none() && self.search.is_none();
        let hovered = self.pointer.filter(|_| is_idle).and_then(|at| self.scene.hit(at, self.view.zoom));
        if let Some(Gesture::Select { from, to, kept }) = &self.gesture {
            self.scene.mark_selected(&self.scene.boxed(Rect::from_two_pos(*from, *to), kept.clone()).nodes);
        }
        self.paint(&ui.painter_at(rect), hovered, context);
        self.label_for_screen_readers(ui, &response, context);
        self.explain(ui, hovered, context);
        self.show_minimap(ui);
        self.show_overlays(ui, &response, wants_menu, context, actions);
        self.show_value_editor(ui, context, actions);
        self.show_search(ui, context, actions);
    }

    /// Whether a popup of the canvas is using the keyboard, which suspends shortcuts.
    pub fn wants_keyboard(&self) -> bool {
        self.search.is_some() || self.renaming.is_some() || self.gesture.is_some() || self.is_carrying()
    }

    /// Whether nodes follow the pointer with no button held, which keeps the undo step open.
    pub fn is_carrying(&self) -> bool {
        self.carry_next_scene || self.gesture.as_ref().is_some_and(Gesture::is_carried)
    }

    /// Builds the scene again if the document or the scope has changed.
    fn refresh(&mut self, context: &Context<'_>, actions: &mut Vec<Action>) {
        if self.scene.is_of(context) && !self.scene.is_disturbed {
            return;
        }
        if self.scene.scope != *context.scope {
            let view = self.other_views.remove(context.scope).unwrap_or_default();
            self.other_views.insert(self.scene.scope.clone(), std::mem::replace(&mut self.view, view));
            (self.search, self.renaming, self.tuning) = (None, None, None);
        }
        // These hold indices into the old scene.
        if !self.scene.is_of(context) {
            self.search.take_if(|search| search.refers_to_scene());
        }
        self.gesture.take_if(|gesture| !matches!(gesture, Gesture::Pan | Gesture::Tune(_)));
        let body = context.body;
        if body.nodes.keys().all(|id| body.layout.contains_key(id)) {
            self.scene = Scene::new(context, body.layout, &self.unfolded);
        } else {
            let mut document = context.document.clone();
            document.complete_layout(context.library);
            let layout = document.body(context.scope).map_or(body.layout, |body| body.layout);
            self.scene = Scene::new(context, layout, &self.unfolded);
            actions.push(Action::InitialLayout(Box::new(document)));
        }
        if std::mem::take(&mut self.fit_next_scene) {
            self.view.fit(self.scene.bounds());
        }
    }

    /// Where something new goes: under the pointer, or else in the middle of the view.
    fn drop_point(&self) -> Pos2 {
        self.pointer.unwrap_or(self.view.center)
    }
}

/// The spacing that moved and new nodes snap to.
const SNAP: f32 = 10.0;

fn snapped(at: Pos2) -> Pos2 {
    (at / SNAP).round() * SNAP
}

fn point(Pair(x, y): Pair) -> Pos2 {
    // A file may place a node where f32 has no whole numbers left, or nowhere.
    let sane = |number: f64| if number.is_finite() { number.clamp(-1e6, 1e6) as f32 } else { 0.0 };
    Pos2::new(sane(x), sane(y))
}

fn pair(at: Pos2) -> Pair {
    Pair(at.x.round().into(), at.y.round().into())
}
