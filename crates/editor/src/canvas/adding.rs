//! Puts new nodes on the canvas.

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use veinwork_graph::{Card, Diagnostic, Document, Edit, Kinds, Node, Shape};

use super::scene::{Side, Socket};
use super::search::{Purpose, Thing};
use super::view::way_into;
use super::{Canvas, pair, point, snapped};
use crate::panel::{Action, Context, Selection};
use crate::words::{id_stem, is_named_for_its_kind};

impl Canvas {
    /// Adds a node under the pointer, or else in the middle of the view, and selects it.
    pub fn add(&mut self, node: Node, context: &Context<'_>, actions: &mut Vec<Action>) {
        self.refresh(context, actions);
        self.add_thing(Thing::Node(node), self.drop_point(), Purpose::Add, context, actions);
    }

    pub(super) fn inserting(&self, wire: usize) -> Purpose {
        Purpose::Insert(self.scene.wires[wire])
    }

    pub(super) fn reroute(
        &mut self,
        wire: usize,
        at: Pos2,
        context: &Context<'_>,
        actions: &mut Vec<Action>,
    ) {
        self.add_thing(Thing::Node(Node::new("reroute")), at, self.inserting(wire), context, actions);
    }

    pub(super) fn add_thing(
        &mut self,
        thing: Thing,
        at: Pos2,
        purpose: Purpose,
        context: &Context<'_>,
        actions: &mut Vec<Action>,
    ) {
        let added = match (thing, purpose) {
            (Thing::Frame, _) => return self.add_frame(at, context, actions),
            (Thing::Note, _) => return self.add_note(at, context, actions),
            (Thing::Node(node), Purpose::Replace(old)) => context.change(actions, |document| {
                let old = &self.scene.nodes[old].id;
                let id = match is_named_for_its_kind(old, &context.body.nodes[old]) {
                    true => context.body.free_id(id_stem(&node)),
                    false => old.clone(),
                };
                document.replace(context.scope, old, node, context.library)?;
                document.apply(
                    context.scope,
                    Edit::Rename { id: old.clone(), to: id.clone() },
                    context.library,
                )?;
                Ok(id)
            }),
            (Thing::Node(node), _) => {
                context.change(actions, |document| self.place(document, node, at, purpose, context))
            }
            (Thing::Code, _) => context.change(actions, |document| {
                let node = Node::new(&document.add_code_kind(context.library));
                self.place(document, node, at, purpose, context)
            }),
            (Thing::Expose, Purpose::Connect(socket)) => context.change(actions, |document| {
                let (id, input) = self.scene.names(socket);
                document.expose(context.scope, id, input, context.library)?;
                let nodes = document.body(context.scope).into_iter().flat_map(|body| body.nodes.keys());
                let id = nodes
                    .into_iter()
                    .find(|id| !context.body.nodes.contains_key(*id))
                    .cloned()
                    .unwrap_or_default();
                let to = pair(snapped(at - vec2(Card::WIDTH as f32, 13.0)));
                document.apply(context.scope, Edit::Move { id: id.clone(), to }, context.library)?;
                Ok(id)
            }),
            (Thing::Expose, _) => None,
        };
        actions.extend(added.as_deref().map(|id| Action::Select(Selection::node(id))));
        self.to_reveal = added;
    }

    /// Adds a node with its middle, or the socket that takes a loose wire, `at` a point.
    fn place(
        &self,
        document: &mut Document,
        node: Node,
        at: Pos2,
        purpose: Purpose,
        context: &Context<'_>,
    ) -> Result<String, Diagnostic> {
        let (scope, library) = (context.scope, context.library);
        let kind = Kinds::new(document, library).of_node(&node, scope, context.body)?;
        let id = context.body.free_id(id_stem(&node));
        let card = Card::new(&node, &kind, |_| false, false);
        let size = point(card.size()).to_vec2();
        let (link, grip) = match purpose {
            Purpose::Connect(socket) => {
                let (port, _) = self
                    .scene
                    .port_for(&kind, &node, socket)
                    .ok_or_else(|| Diagnostic::error("no port fits the wire"))?;
                let x = if socket.side == Side::Output { 0.0 } else { size.x };
                let y = if card.shape == Shape::Full { size.y / 2.0 } else { card.socket_y(0) as f32 };
                (Some(self.link_between(socket, &id, port)), vec2(x, y))
            }
            _ => (None, size / 2.0),
        };
        let mut rect =
            Rect::from_min_size(if card.shape == Shape::Dot { at - grip } else { snapped(at - grip) }, size);
        match purpose {
            Purpose::Insert(_) if card.shape == Shape::Dot => {}
            Purpose::Insert(_) => rect = self.in_sight(rect),
            _ => rect = self.clear_of_nodes(self.in_sight(rect)),
        }
        document.apply(scope, Edit::Add { id: id.clone(), node, at: pair(rect.min) }, library)?;
        link.map(|link| document.apply(scope, link, library)).transpose()?;
        if let Purpose::Insert(wire) = purpose {
            self.scene.insert(document, &id, wire, context)?;
        }
        Ok(id)
    }

    fn link_between(&self, socket: Socket, id: &str, port: &str) -> Edit {
        let (other, input) = self.scene.names(socket);
        match socket.side {
            Side::Output => Edit::link(id, port, &self.scene.link(socket)),
            Side::Input => Edit::link(other, input, &format!("{id}.{port}")),
        }
    }

    /// Moving a new thing into view is less disturbing than moving the view to it.
    pub(super) fn in_sight(&self, rect: Rect) -> Rect {
        rect.translate(snapped(way_into(self.view.sight(), rect).to_pos2()).to_vec2())
    }

    /// The nearest place, within a few nodes' distance, where `rect` covers no node.
    pub(super) fn clear_of_nodes(&self, rect: Rect) -> Rect {
        const STEP: f32 = 20.0;
        const STEPS: i32 = 20;
        let around = rect.expand(STEP * (STEPS + 1) as f32);
        let near: Vec<_> = self
            .scene
            .nodes
            .iter()
            .map(|node| node.rect.expand(STEP - 1.0))
            .filter(|near| near.intersects(around))
            .collect();
        let offsets =
            (-STEPS..=STEPS).flat_map(|x| (-STEPS..=STEPS).map(move |y| vec2(-x as f32, -y as f32) * STEP));
        let free = offsets.filter(|&by| !near.iter().any(|near| near.intersects(rect.translate(by))));
        let visible = self.view.visible();
        // Going out of view moves the view, which is as disturbing as landing this far away.
        let effort =
            |&by: &Vec2| by.length() as u32 + if visible.contains_rect(rect.translate(by)) { 0 } else { 150 };
        rect.translate(free.min_by_key(effort).unwrap_or(Vec2::splat(2.0 * STEP)))
    }
}
