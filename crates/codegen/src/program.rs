//! The nodes in use, as values that point only backwards, and the textures between passes.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use veinwork_graph::formula::Formula;
use veinwork_graph::{Graph, NodeIndex, Type, Value};

use crate::template::{Shared, Slot, Step, Template};
use crate::tiling::Behaviour;
use crate::{Channel, Extent, Runs};

/// An index into [`Program::values`].
pub type Id = usize;
/// An index into [`Program::textures`].
pub type TextureId = usize;

#[derive(Clone, Debug)]
pub enum Op {
    /// A name that the function or its entry point supplies, or a placeholder.
    Supplied(&'static str),
    Time,
    /// The time, for a node whose values stop it from moving.
    StillTime,
    Constant(Value),
    Parameter(usize),
    /// The same field, as this value's type.
    Convert(Id),
    /// A seed, or a float's bits, mixed with a salt.
    Seed {
        raw: Id,
        salt: u32,
    },
    Call {
        template: Arc<Template>,
        step: usize,
        arguments: Vec<Id>,
    },
    /// A material, from each of its channels in order.
    Bundle(Vec<Id>),
    Channel(Id, Channel),
    /// An automatic buffer at the current position.
    Read(TextureId),
}

#[derive(Clone, Debug)]
pub struct Computed {
    pub op: Op,
    /// `None` for seeds, stops and whatever a kind's functions hand one another.
    pub ty: Option<Type>,
    /// The node that it is part of.
    pub node: Option<NodeIndex>,
    pub behaviour: Behaviour,
}

impl Computed {
    pub fn operands(&self) -> &[Id] {
        match &self.op {
            Op::Convert(from) | Op::Seed { raw: from, .. } | Op::Channel(from, _) => {
                std::slice::from_ref(from)
            }
            Op::Call { arguments: operands, .. } | Op::Bundle(operands) => operands,
            _ => &[],
        }
    }

    pub fn step(&self) -> Option<&Step> {
        match &self.op {
            Op::Call { template, step, .. } => Some(&template.steps[*step]),
            _ => None,
        }
    }
}

/// What stands behind one of a node's externals.
#[derive(Clone, Debug)]
pub enum Binding {
    /// A function of position, which one evaluation of the node calls `taps` times.
    Function {
        value: Id,
        taps: f64,
    },
    Texture(TextureId),
    Formula(Formula),
}

#[derive(Clone, Debug)]
pub struct Texture {
    pub node: NodeIndex,
    /// What it holds, as `node.port`.
    pub label: String,
    pub ty: Type,
    pub filter: Filter,
    pub contents: Contents,
    /// Sorting by this puts each texture after those that it is made from.
    pub rank: (Id, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Nearest,
    /// Each number on its own.
    Plain,
    /// Colours weighted by their alpha.
    Premultiplied,
}

#[derive(Clone, Debug)]
pub enum Contents {
    Image(PathBuf),
    /// A value at each texel. A repeated pass also names the texture that it starts from.
    Value {
        value: Id,
        size: [Extent; 2],
        repeat: Option<(Runs, TextureId)>,
    },
}

pub struct Program<'a> {
    pub graph: &'a Graph,
    pub shared: Arc<Shared>,
    pub values: Vec<Computed>,
    pub bindings: HashMap<(NodeIndex, Slot), Binding>,
    pub textures: Vec<Texture>,
}

impl Program<'_> {
    /// The values that one function computes to get `roots`, in order.
    pub fn cone(&self, roots: &[Id]) -> Vec<Id> {
        self.cone_without(roots, |_| false)
    }

    /// The same, where some values are known already.
    pub fn cone_without(&self, roots: &[Id], is_known: impl Fn(Id) -> bool) -> Vec<Id> {
        // Operands come earlier, so a heap yields each value's duplicates together.
        let mut pending: std::collections::BinaryHeap<Id> = roots.iter().copied().collect();
        let mut cone = Vec::new();
        while let Some(id) = pending.pop() {
            if cone.last() != Some(&id) && !is_known(id) {
                cone.push(id);
                pending.extend(self.values[id].operands());
            }
        }
        cone.reverse();
        cone
    }

    /// The bindings that a value's code calls, with the node and slot of each.
    pub fn bindings_of(&self, id: Id) -> impl Iterator<Item = ((NodeIndex, Slot), &Binding)> {
        let value = &self.values[id];
        let externals = value.step().into_iter().flat_map(|step| &step.item.externals);
        externals.filter_map(move |external| {
            let key = (value.node?, external.slot);
            Some((key, self.bindings.get(&key)?))
        })
    }

    /// The node that a value comes from and its port or function, such as `("cells", "edge")`.
    pub fn label(&self, id: Id) -> (&str, &str) {
        let value = &self.values[id];
        let port = match &value.op {
            Op::Call { template, step, .. } => &template.steps[*step].name,
            Op::Channel(_, channel) => channel.name(),
            Op::Seed { .. } => "seed",
            Op::Read(texture) => self.textures[*texture].label.rsplit('.').next().unwrap_or_default(),
            _ => match value.ty {
                Some(Type::Material) => "material",
                Some(Type::Color) => "as_color",
                Some(Type::Vector) => "as_vector",
                _ => "as_float",
            },
        };
        (value.node.map_or("constant", |node| &self.graph.nodes[node].path), port)
    }
}
