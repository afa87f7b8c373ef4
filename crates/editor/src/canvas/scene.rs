//! The geometry of one scope's nodes, wires and frames, in canvas units.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use eframe::egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};
use veinwork_graph::{Card, Declaration, Kind, Pair, PortType, Role, Scope, Shape, Type, split_link};

use super::point;
use super::route::{Obstacles, Route};
use crate::panel::Context;

#[derive(Default)]
pub struct Scene {
    structure: Option<u64>,
    /// A gesture has moved or unfolded things, so it must be built again.
    pub is_disturbed: bool,
    pub scope: Scope,
    instances: Vec<String>,
    /// In order of id.
    pub nodes: Vec<NodeView>,
    pub wires: Vec<Wire>,
    /// One for each wire.
    pub routes: Vec<Route>,
    /// Where the nodes and the frames' headings were when those were found.
    routed_around: Vec<Rect>,
    /// The largest first, which is the order they are painted in.
    pub frames: Vec<FrameView>,
}

pub struct NodeView {
    pub id: String,
    /// For a kind that is unknown, a stand-in with the ports that links name.
    pub kind: Arc<Kind>,
    pub generic: Type,
    pub card: Card,
    pub unfolded: bool,
    pub is_selected: bool,
    pub rect: Rect,
    /// The ports that have wires, as side and index.
    pub wired: Vec<(Side, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Input,
    Output,
}

/// A port of a node in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Socket {
    pub node: usize,
    pub side: Side,
    /// An index into the kind's inputs or outputs.
    pub port: usize,
}

#[derive(Clone, Copy)]
pub struct Wire {
    pub from: Socket,
    pub to: Socket,
}

pub struct FrameView {
    pub title: String,
    pub rect: Rect,
    pub color: Option<Color32>,
}

impl FrameView {
    pub const TITLE_HEIGHT: f32 = 30.0;
}

impl NodeView {
    pub fn rows(&self, side: Side) -> &[usize] {
        match side {
            Side::Input => &self.card.inputs,
            Side::Output => &self.card.outputs,
        }
    }

    /// A port's name, declared type and help.
    pub fn port(&self, side: Side, port: usize) -> (&str, PortType, &str) {
        let Declaration { inputs, outputs, .. } = &self.kind.declaration;
        let found = match side {
            Side::Input => inputs.get_index(port).map(|(name, port)| (name, port.ty, &port.help)),
            Side::Output => outputs.get_index(port).map(|(name, port)| (name, port.ty, &port.help)),
        };
        let (name, ty, help) = found.expect("sockets are made from the kind's ports");
        (name, ty, help)
    }

    /// The type that a port takes or gives now.
    pub fn carried(&self, side: Side, port: usize) -> PortType {
        match self.port(side, port).1 {
            PortType::Generic => self.generic.into(),
            ty => ty,
        }
    }

    pub fn row_point(&self, side: Side, row: usize) -> Pos2 {
        let x = if side == Side::Input { self.rect.left() } else { self.rect.right() };
        pos2(x, self.rect.top() + self.card.socket_y(row) as f32)
    }

    /// The strip that folds and unfolds it, if it has sockets to hide.
    pub fn fold_strip(&self) -> Option<Rect> {
        let has_one = self.card.shape == Shape::Full && self.card.folded > 0;
        has_one.then(|| self.rect.with_min_y(self.rect.bottom() - Card::ROW as f32))
    }

    pub fn picture(&self) -> Rect {
        Rect::from_min_size(self.rect.min + vec2(0.0, Card::HEADER as f32), Vec2::splat(Card::WIDTH as f32))
    }
}

impl Scene {
    pub fn new(context: &Context<'_>, layout: &BTreeMap<String, Pair>, unfolded: &BTreeSet<String>) -> Self {
        let body = context.body;
        let mut read: HashMap<&str, Vec<&str>> = HashMap::new();
        for (from, output) in
            body.nodes.values().flat_map(|node| node.links.values().filter_map(|link| split_link(link)))
        {
            read.entry(from).or_default().push(output);
        }
        let nodes = body.nodes.iter().map(|(id, node)| {
            let read = read.get(id.as_str()).map_or(&[][..], Vec::as_slice);
            let path = context.path(id);
            let placement = context.graph.placements.get(&path);
            let kind = placement.map_or_else(
                || {
                    context
                        .kinds
                        .of_node(node, context.scope, body)
                        .unwrap_or_else(|_| Kind::stand_in(node, read.iter().copied()))
                },
                |placement| placement.kind.clone(),
            );
            let given = placement.and_then(|placement| placement.outputs.first()?.as_ref());
            let generic = match given {
                Some(field) if node.kind == "parameter" => field.ty,
                _ => placement.map_or(Type::Float, |placement| placement.generic),
            };
            let unfolded = unfolded.contains(&path);
            let card = Card::new(node, &kind, |output| read.contains(&output), unfolded);
            let corner = point(layout.get(id).copied().unwrap_or_default());
            let rect = Rect::from_min_size(corner, point(card.size()).to_vec2());
            NodeView {
                id: id.clone(),
                kind,
                generic,
                card,
                unfolded,
                is_selected: false,
                rect,
                wired: Vec::new(),
            }
        });
        let frames = body.frames.iter().map(|(title, frame)| FrameView {
            title: title.clone(),
            rect: Rect::from_min_size(point(frame.at), point(frame.size).to_vec2().max(Self::LEAST_FRAME)),
            color: frame.color.as_deref().and_then(|hex| Color32::from_hex(hex).ok()),
        });
        let mut scene = Self {
            structure: Some(context.structure),
            is_disturbed: false,
            scope: context.scope.clone(),
            instances: context.instances.to_vec(),
            nodes: nodes.collect(),
            wires: Vec::new(),
            routes: Vec::new(),
            routed_around: Vec::new(),
            frames: frames.collect(),
        };
        scene.frames.sort_by(|a, b| b.rect.area().total_cmp(&a.rect.area()));
        for (id, node) in body.nodes {
            for (input, link) in &node.links {
                let from =
                    split_link(link).and_then(|(from, output)| scene.socket(from, Side::Output, output));
                if let (Some(from), Some(to)) = (from, scene.socket(id, Side::Input, input)) {
                    scene.wires.push(Wire { from, to });
                    for end in [from, to] {
                        scene.nodes[end.node].wired.push((end.side, end.port));
                    }
                }
            }
        }
        scene.route_wires();
        scene
    }

    pub const LEAST_FRAME: Vec2 = vec2(80.0, 40.0);

    pub fn is_of(&self, context: &Context<'_>) -> bool {
        self.structure == Some(context.structure) && self.instances == context.instances
    }

    pub fn mark_selected(&mut self, ids: &BTreeSet<String>) {
        // Both are in order of id.
        let mut ids = ids.iter().peekable();
        for node in &mut self.nodes {
            while ids.next_if(|id| **id < node.id).is_some() {}
            node.is_selected = ids.peek() == Some(&&node.id);
        }
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.nodes.binary_search_by(|node| node.id.as_str().cmp(id)).ok()
    }

    pub fn socket(&self, id: &str, side: Side, name: &str) -> Option<Socket> {
        let node = self.index_of(id)?;
        let declaration = &self.nodes[node].kind.declaration;
        let port = match side {
            Side::Input => declaration.inputs.get_index_of(name),
            Side::Output => declaration.outputs.get_index_of(name),
        };
        Some(Socket { node, side, port: port? })
    }

    /// The id of a socket's node, and its port's name.
    pub fn names(&self, socket: Socket) -> (&str, &str) {
        let node = &self.nodes[socket.node];
        (&node.id, node.port(socket.side, socket.port).0)
    }

    /// `"node.port"`.
    pub fn link(&self, socket: Socket) -> String {
        let (id, port) = self.names(socket);
        format!("{id}.{port}")
    }

    pub fn carried(&self, socket: Socket) -> PortType {
        self.nodes[socket.node].carried(socket.side, socket.port)
    }

    pub fn place(&self, socket: Socket) -> Pos2 {
        let node = &self.nodes[socket.node];
        let row = node.rows(socket.side).iter().position(|&port| port == socket.port);
        node.row_point(socket.side, row.unwrap_or(0))
    }

    /// Call it after moving or unfolding nodes.
    pub fn route_wires(&mut self) {
        // Lanes keep off frames' titles and the first line of their notes too.
        let headings = self
            .frames
            .iter()
            .map(|frame| frame.rect.with_max_y(frame.rect.top() + 1.5 * FrameView::TITLE_HEIGHT));
        let rects: Vec<_> = self.nodes.iter().map(|node| node.rect).chain(headings).collect();
        let moves = rects.iter().zip(&self.routed_around).filter(|(now, before)| now != before);
        let disturbed = moves.fold(Rect::NOTHING, |area, (now, before)| area | *now | *before);
        let obstacles = Obstacles::new(&rects);
        let route = |(index, &Wire { from, to }): (usize, &Wire)| {
            let ends = (self.place(from), self.place(to));
            let holds = |old: &&Route| (old.from, old.to) == ends && !old.corridor().intersects(disturbed);
            let kept = self.routes.get(index).filter(holds).copied();
            kept.unwrap_or_else(|| Route::around(ends.0, ends.1, &obstacles, from.node + from.port))
        };
        (self.routes, self.routed_around) = (self.wires.iter().enumerate().map(route).collect(), rects);
    }

    pub fn set_unfolded(&mut self, node: usize, unfolded: bool, context: &Context<'_>) {
        let view = &mut self.nodes[node];
        let outputs = &view.kind.declaration.outputs;
        let is_wired = |name: &str| {
            outputs.get_index_of(name).is_some_and(|port| view.wired.contains(&(Side::Output, port)))
        };
        view.card = Card::new(&context.body.nodes[&view.id], &view.kind, is_wired, unfolded);
        view.unfolded = unfolded;
        view.rect = Rect::from_min_size(view.rect.min, point(view.card.size()).to_vec2());
        self.route_wires();
    }

    /// What to show at first in `room` on the screen: everything if that is legible, or else the
    /// nodes that lead up to the output. A new material gets space to work left of its output.
    pub fn first_view(&self, room: Vec2) -> Rect {
        const LEAST_ZOOM: f32 = 0.3;
        const PARTIAL_ZOOM: f32 = 0.55;
        let all = self.bounds();
        match self.nodes.iter().find(|node| node.kind.role == Role::Output) {
            Some(output) if self.nodes.len() == 1 => all.union(output.rect.translate(Vec2::X * -640.0)),
            Some(output) if (room / all.size()).min_elem() < LEAST_ZOOM => {
                let size = room / PARTIAL_ZOOM;
                let middle = if all.height() < size.y { all.center().y } else { output.rect.center().y };
                Align2::RIGHT_CENTER.anchor_size(pos2(output.rect.right() + 20.0, middle), size)
            }
            _ => all,
        }
    }

    /// All nodes and frames; not positive if there are none.
    pub fn bounds(&self) -> Rect {
        let rects = self.nodes.iter().map(|node| node.rect).chain(self.frames.iter().map(|frame| frame.rect));
        rects.fold(Rect::NOTHING, Rect::union)
    }
}
