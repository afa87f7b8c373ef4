//! Dragging a wire: where it would land, whether it may, and what dropping it does.

use eframe::egui::Pos2;
use veinwork_graph::{Card, Diagnostic, Document, Edit, Kind, Node, PortType, Role, Scope, Shape, Type};

use super::Canvas;
use super::hit::Hit;
use super::scene::{Scene, Side, Socket, Wire};
use super::search::Purpose;
use crate::panel::{Action, Context};

/// A wire with one end in the hand.
pub struct Wiring {
    /// The end that stays.
    pub fixed: Socket,
    /// The input that it was pulled out of.
    pub lifted: Option<Socket>,
    /// The inputs whose wires are all being moved to another output, `fixed` among them.
    pub readers: Vec<Socket>,
    pub at: Pos2,
    /// Where it would land, and the document that would give or why it may not.
    pub landing: Option<(Target, Result<Box<Document>, Diagnostic>)>,
    /// The node that was unfolded because the wire is over it.
    opened: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Socket(Socket),
    /// A new output of the group, on its `output` node.
    NewOutput(usize),
    /// A node with no free port that fits.
    Nothing(usize),
}

impl Wiring {
    /// Starts a new wire, or lifts the one that ends at an input.
    pub fn from_socket(scene: &Scene, socket: Socket) -> Self {
        let wire = scene.wires.iter().find(|wire| wire.to == socket);
        let (fixed, lifted) = wire.map_or((socket, None), |wire| (wire.from, Some(socket)));
        Self { fixed, lifted, readers: Vec::new(), at: scene.place(socket), landing: None, opened: None }
    }

    /// Lifts every wire that starts at an output, if there is any.
    pub fn all_from(scene: &Scene, output: Socket) -> Option<Self> {
        let readers: Vec<_> =
            scene.wires.iter().filter(|wire| wire.from == output).map(|wire| wire.to).collect();
        Some(Self { fixed: *readers.first()?, readers, ..Self::from_socket(scene, output) })
    }

    /// Whether the wire into an input is in the hand.
    pub fn holds(&self, input: Socket) -> bool {
        self.lifted == Some(input) || self.readers.contains(&input)
    }

    /// A node cannot read itself, but it can take over the other readers of its source.
    fn may_end_on(&self, node: usize) -> bool {
        node != self.fixed.node || self.readers.iter().any(|reader| reader.node != node)
    }

    pub fn follow(&mut self, scene: &mut Scene, at: Pos2, zoom: f32, context: &Context<'_>) {
        self.at = at;
        let hit = scene.hit(at, zoom).filter(|hit| hit.node().is_some_and(|node| self.may_end_on(node)));
        let over = hit.and_then(Hit::node);
        if over != self.opened {
            self.opened.inspect(|&node| scene.set_unfolded(node, false, context));
            self.opened = over.filter(|&node| !scene.nodes[node].unfolded);
            self.opened.inspect(|&node| scene.set_unfolded(node, true, context));
        }
        let target = match hit {
            Some(Hit::Socket(socket) | Hit::Row(socket)) if socket.side != self.fixed.side => {
                Some(Target::Socket(socket))
            }
            _ => over.map(|node| self.best_on(scene, node, context)),
        };
        if target != self.landing.as_ref().map(|landing| landing.0) {
            self.landing = target.map(|target| (target, self.outcome(scene, target, context).map(Box::new)));
        }
    }

    /// Whether the types allow the wire to end at a socket.
    pub fn suits(&self, scene: &Scene, socket: Socket) -> bool {
        let Wire { from, to } = self.ending_at(socket);
        let kind = &scene.nodes[to.node].kind;
        socket.side != self.fixed.side
            && self.may_end_on(socket.node)
            && kind.accepts(&kind.declaration.inputs[to.port], scene.carried(from))
    }

    fn ending_at(&self, socket: Socket) -> Wire {
        match self.fixed.side {
            Side::Output => Wire { from: self.fixed, to: socket },
            Side::Input => Wire { from: socket, to: self.fixed },
        }
    }

    fn best_on(&self, scene: &Scene, node: usize, context: &Context<'_>) -> Target {
        let view = &scene.nodes[node];
        if view.kind.role == Role::Output && scene.scope != Scope::Material && self.fixed.side == Side::Output
        {
            return Target::NewOutput(node);
        }
        let side = if self.fixed.side == Side::Output { Side::Input } else { Side::Output };
        let mut own = context.body.nodes[&view.id].clone();
        if view.card.shape == Shape::Dot {
            own.links.clear();
        }
        let port = scene.port_for(&view.kind, &own, self.fixed);
        port.and_then(|(name, _)| scene.socket(&view.id, side, name))
            .map_or(Target::Nothing(node), Target::Socket)
    }

    fn outcome(&self, scene: &Scene, target: Target, context: &Context<'_>) -> Result<Document, Diagnostic> {
        let (scope, library) = (context.scope, context.library);
        let mut document = context.document.clone();
        if let Some(lifted) = self.lifted {
            document.apply(scope, scene.unlink(lifted), library)?;
        }
        let edit = match target {
            Target::Socket(socket) if self.readers.len() > 1 => {
                // Those that cannot move, such as the ones that feed the new source, stay as they are.
                let outcomes = self.readers.iter().map(|&reader| {
                    let (id, input) = scene.names(reader);
                    document.apply(scope, Edit::link(id, input, &scene.link(socket)), library)
                });
                outcomes.reduce(Result::or).transpose()?;
                return Ok(document);
            }
            Target::Socket(socket) => {
                let Wire { from, to } = self.ending_at(socket);
                let (id, input) = scene.names(to);
                // Moved onto a taken input of the same node, it trades places with that wire if that fits.
                if let Some(lifted) = self.lifted.filter(|lifted| lifted.node == to.node)
                    && let Some(displaced) = context.body.nodes[id].links.get(input)
                {
                    _ = document.apply(scope, Edit::link(id, scene.names(lifted).1, displaced), library);
                }
                Edit::link(id, input, &scene.link(from))
            }
            Target::NewOutput(node) => {
                let ty =
                    scene.carried(self.fixed).field_type(Type::Float).map_or(PortType::Float, Into::into);
                let output = document.add_output(scope, scene.names(self.fixed).1, ty, library)?;
                Edit::link(&scene.nodes[node].id, &output, &scene.link(self.fixed))
            }
            Target::Nothing(node) => {
                let port = if self.fixed.side == Side::Output { "free input" } else { "output" };
                return Err(Diagnostic::error(format!("`{}` has no {port} that fits", scene.nodes[node].id)));
            }
        };
        document.apply(scope, edit, library)?;
        Ok(document)
    }
}

impl Canvas {
    pub(super) fn drop_wire(&mut self, wiring: Wiring, context: &Context<'_>, actions: &mut Vec<Action>) {
        let is_on_its_own_node = self.scene.hit(wiring.at, self.view.zoom).and_then(Hit::node).is_some();
        match (wiring.landing, wiring.lifted) {
            (Some((_, Ok(document))), _) => actions.push(Action::Replace(document)),
            (Some((_, Err(why))), _) => actions.push(Action::Refuse(why)),
            (None, Some(lifted)) => actions.push(Action::Edit(self.scene.unlink(lifted))),
            (None, None) if is_on_its_own_node || !wiring.readers.is_empty() => {}
            (None, None) => self.open_search(wiring.at, Purpose::Connect(wiring.fixed), context),
        }
    }
}

impl Scene {
    pub fn unlink(&self, input: Socket) -> Edit {
        let (id, input) = self.names(input);
        Edit::Link { id: id.to_owned(), input: input.to_owned(), from: None }
    }

    /// The port of a node of `kind` for a wire from `socket`, and whether it is a natural match.
    pub fn port_for<'a>(&self, kind: &'a Kind, node: &Node, socket: Socket) -> Option<(&'a str, bool)> {
        let other = &self.nodes[socket.node].kind;
        match socket.side {
            Side::Output => kind.input_for(node, self.names(socket).1, self.carried(socket)),
            Side::Input => kind.output_for(other, &other.declaration.inputs[socket.port]),
        }
    }

    /// Whether a node works on what a wire carries, and gives what its far end can take.
    pub fn fits_into(&self, kind: &Kind, node: &Node, wire: Wire) -> bool {
        self.port_for(kind, node, wire.from).is_some_and(|(_, natural)| natural)
            && self.port_for(kind, node, wire.to).is_some()
    }

    /// Links the node `id` into a wire, and moves what is to its right aside if there is no room.
    pub fn insert(
        &self,
        document: &mut Document,
        id: &str,
        wire: Wire,
        context: &Context<'_>,
    ) -> Result<(), Diagnostic> {
        const GAP: f64 = 40.0;
        document.insert_on_wire(context.scope, id, self.names(wire.to), context.library)?;
        let (source, reader) = (self.nodes[wire.from.node].rect, self.nodes[wire.to.node].rect);
        let Some(body) = document.body_mut(context.scope) else { return Ok(()) };
        let is_dot = body.nodes.get(id).is_some_and(|node| node.kind == "reroute");
        let Some(corner) = body.layout.get_mut(id).filter(|_| !is_dot && source.right() <= reader.left())
        else {
            return Ok(());
        };
        corner.0 = corner.0.max(f64::from(source.right()) + GAP);
        let (from, shift) =
            (f64::from(reader.left()), corner.0 + Card::WIDTH + GAP - f64::from(reader.left()));
        if shift > 0.0 {
            for (_, corner) in
                body.layout.iter_mut().filter(|(other, corner)| *other != id && corner.0 >= from)
            {
                corner.0 += shift;
            }
            for frame in body.frames.values_mut().filter(|frame| frame.at.0 + frame.size.0 > from) {
                *if frame.at.0 >= from - GAP { &mut frame.at.0 } else { &mut frame.size.0 } += shift;
            }
        }
        Ok(())
    }
}
