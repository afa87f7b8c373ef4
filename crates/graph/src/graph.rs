//! A checked material with its groups expanded.
//!
//! Invariants: sources point only to earlier nodes, every input has a source that suits its port,
//! and no node is a group, a parameter or muted.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::{Diagnostic, Helpers, Kind, Pair, Scope, Space, Type, Value, split_link, suggest};

/// An index into [`Graph::nodes`].
pub type NodeIndex = usize;

/// A material that the compiler can trust.
#[derive(Clone, Debug)]
pub struct Graph {
    /// Where its fields live.
    pub space: Space,
    /// The material's seed.
    pub seed: u32,
    /// Seconds after which animation repeats, or 0.
    pub period: f32,
    /// The tile's width and height in metres.
    pub tile_size: Option<Pair>,
    /// The x, y, width and height that buffers cover: the tile, or the material's `region`.
    pub region: Option<[f32; 4]>,
    /// The folder that image paths are relative to.
    pub folder: PathBuf,
    /// The material's own file, which no export will overwrite.
    pub file: Option<PathBuf>,
    /// The parameters that can change without a new shader: floats, vectors, colours and seeds.
    pub parameters: Vec<Parameter>,
    /// The nodes, each after all that it reads.
    pub nodes: Vec<FlatNode>,
    /// The `output` node.
    pub output: Option<NodeIndex>,
    /// What became of each of the document's nodes, by path.
    pub placements: HashMap<String, Placement>,
    /// The WGSL that kinds share.
    pub helpers: Arc<Helpers>,
}

/// An exposed parameter and its present value.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// What the material declares of it.
    pub declaration: crate::Input,
    /// Its value.
    pub value: Value,
}

/// A node that does work.
#[derive(Clone, Debug)]
pub struct FlatNode {
    /// Its id, after those of the group instances around it, joined by `.`.
    pub path: String,
    /// Its kind.
    pub kind: Arc<Kind>,
    /// The type of its generic ports.
    pub generic: Type,
    /// One for each of the kind's inputs, in order.
    pub inputs: Vec<FlatInput>,
    /// Its own salt plus those of the group instances around it.
    pub salt: u32,
}

impl FlatNode {
    /// An input by name.
    pub fn input(&self, name: &str) -> Option<&FlatInput> {
        self.kind.declaration.inputs.get_index_of(name).map(|index| &self.inputs[index])
    }

    /// Points a problem at this node, or at the group instance in the material that holds it.
    pub fn blame(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let (id, inner) = self.path.split_once('.').unwrap_or((&self.path, ""));
        if !inner.is_empty() {
            diagnostic.message = format!("in its node `{inner}`: {}", diagnostic.message);
        }
        diagnostic.at(Scope::Material.keys(&["nodes", id]))
    }
}

/// What one input of a [`FlatNode`] reads.
#[derive(Clone, Debug, PartialEq)]
pub struct FlatInput {
    /// Where its value comes from.
    pub source: Source,
    /// Whether the document links it or gives it a value.
    pub given: bool,
}

/// Where a value comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A constant.
    Value(Value),
    /// The current position.
    Position,
    /// An index into [`Graph::parameters`].
    Parameter(usize),
    /// A node, and the index of one of its outputs.
    Output(NodeIndex, usize),
}

/// Something that can be rendered.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Where it comes from.
    pub source: Source,
    /// Its type.
    pub ty: Type,
}

/// What became of one of the document's nodes.
#[derive(Clone, Debug)]
pub struct Placement {
    /// Its kind, with the ports that this node really has.
    pub kind: Arc<Kind>,
    /// The type of its generic ports.
    pub generic: Type,
    /// One for each of the kind's outputs; `None` where it gives no field.
    pub outputs: Vec<Option<Field>>,
}

impl Graph {
    /// The output that `"node.port"` names; `"group.node.port"` looks inside a group.
    pub fn field(&self, name: &str) -> Result<Field, Diagnostic> {
        let (path, port) = split_link(name).unwrap_or((name, ""));
        let Some(placement) = self.placements.get(path) else {
            let mut paths: Vec<_> = self.placements.keys().collect();
            paths.sort();
            return Err(Diagnostic::error(format!("there is no node `{path}`")).help(suggest(path, paths)));
        };
        let outputs = &placement.kind.declaration.outputs;
        let field = outputs.get_index_of(port).and_then(|index| placement.outputs[index].clone());
        field.ok_or_else(|| {
            let names = outputs.keys().map(|output| format!("{path}.{output}"));
            Diagnostic::error(format!("`{name}` names no output that can be rendered"))
                .help(suggest(name, names))
        })
    }

    /// The value of a source that is a constant or a parameter.
    pub fn known<'a>(&'a self, source: &'a Source) -> Option<&'a Value> {
        match source {
            Source::Value(value) => Some(value),
            Source::Parameter(index) => Some(&self.parameters[*index].value),
            Source::Position | Source::Output(..) => None,
        }
    }
}
