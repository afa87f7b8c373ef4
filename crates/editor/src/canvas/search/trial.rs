//! The material as it would be with the highlighted node, so that the search can show a picture of it.

use veinwork_graph::{Document, Node, PortType};

use super::Purpose;
use crate::canvas::scene::{Scene, Side, Wire};
use crate::panel::Context;

/// A node that has not been added yet.
pub struct Trial {
    pub document: Document,
    /// Its first output, as `"path.port"`.
    pub output: String,
    pub is_material: bool,
}

impl Trial {
    /// Nothing for a filter that has no wire to work on. Checking is left to whoever renders it.
    pub(super) fn of(node: &Node, purpose: Purpose, scene: &Scene, context: &Context<'_>) -> Option<Self> {
        let kind = context.kinds.of_node(node, context.scope, context.body).ok()?;
        let (port, output) = kind.declaration.outputs.first()?;
        let (node, carried) = match purpose {
            Purpose::Connect(from) | Purpose::Insert(Wire { from, .. }) if from.side == Side::Output => (
                node.clone().linked(scene.port_for(&kind, node, from)?.0, &scene.link(from)),
                Some(scene.carried(from)),
            ),
            _ => {
                let filters = |ty| kind.input_for(node, "", ty).is_some_and(|(_, natural)| natural);
                let is_filter =
                    [PortType::Float, PortType::Color, PortType::Material].into_iter().any(filters);
                (Some(node.clone()).filter(|_| !is_filter)?, None)
            }
        };
        let (id, mut document) = (context.body.free_id(&node.kind), context.document.clone());
        document.body_mut(context.scope)?.nodes.insert(id.clone(), node);
        let given = if output.ty == PortType::Generic { carried } else { Some(output.ty) };
        let is_material = given == Some(PortType::Material);
        Some(Self { document, output: format!("{}.{port}", context.path(&id)), is_material })
    }
}
