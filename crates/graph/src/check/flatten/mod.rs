//! Checks nodes in dependency order, infers generic types and expands groups in place.
//!
//! A broken value or link is reported and replaced by the default, so one run finds every problem.

mod groups;
mod inputs;

use std::sync::Arc;

use inputs::{generic_type, pass_through};

use super::size::Size;
use super::wire::Wire;
use super::{Problems, check_name, declaration, order};
use crate::{
    Body, Diagnostic, Document, Field, FlatInput, FlatNode, Graph, HashMap, Input, Kind, Kinds, Library,
    Literal, Node, Origin, Pair, Parameter, Placement, Role, Scope, Source, Space, suggest,
};

/// One wire for each port; `None` where something upstream is broken or muted.
type Wires = Vec<Option<Wire>>;

pub fn flatten(document: &Document, library: &Library, problems: &mut Problems) -> Graph {
    let region =
        document.region.map(|(Pair(x, y), Pair(width, height))| [x, y, width, height].map(|n| n as f32));
    let graph = Graph {
        space: document.space,
        seed: document.seed,
        period: document.period as f32,
        tile_size: document.tile_size,
        region: if document.space == Space::Tile { Some([0.0, 0.0, 1.0, 1.0]) } else { region },
        folder: Default::default(),
        file: None,
        parameters: Vec::new(),
        nodes: Vec::with_capacity(document.nodes.len()),
        output: None,
        placements: std::collections::HashMap::with_capacity(document.nodes.len()),
        helpers: library.helpers().clone(),
    };
    let kinds = Kinds::new(document, library);
    let mut flattener = Flattener {
        kinds,
        graph,
        problems,
        sound: HashMap::default(),
        groups: Vec::new(),
        size: Size::default(),
    };
    let parameters =
        document.parameters.iter().map(|(name, input)| flattener.parameter(name, input)).collect();
    flattener.expand(&Instance {
        scope: Scope::Material,
        body: document.top(),
        prefix: String::new(),
        salt: 0,
        parameters,
    });
    flattener.check_unused_kinds(document);
    flattener.problems.extend(flattener.size.check().err());
    flattener.graph
}

/// The material, or one use of a group.
struct Instance<'a> {
    scope: Scope,
    body: Body<'a>,
    /// What comes before a node's id in its path.
    prefix: String,
    salt: u32,
    /// One for each of the body's parameters.
    parameters: Wires,
}

/// The nodes of an instance that have been placed, by id.
type Placed<'a> = HashMap<&'a str, (Arc<Kind>, Wires)>;

struct Flattener<'a> {
    kinds: Kinds<'a>,
    graph: Graph,
    problems: &'a mut Problems,
    /// Whether each kind that is not built in has a valid declaration.
    sound: HashMap<String, bool>,
    /// The groups being expanded, outermost first.
    groups: Vec<String>,
    size: Size,
}

impl Flattener<'_> {
    fn parameter(&mut self, name: &str, input: &Input) -> Option<Wire> {
        let mut wire = Wire::default_of(input).ok()?;
        if let Wire::Field(Field { source, .. }) | Wire::Seed(source) = &mut wire {
            let exposed = Source::Parameter(self.graph.parameters.len());
            let Source::Value(value) = std::mem::replace(source, exposed) else { return None };
            self.graph.parameters.push(Parameter {
                name: name.to_owned(),
                declaration: input.clone(),
                value,
            });
        }
        Some(wire)
    }

    /// Places an instance's nodes, and returns what its `output` node takes.
    fn expand(&mut self, instance: &Instance<'_>) -> Wires {
        let Instance { scope, body, .. } = instance;
        let mut placed = Placed::with_capacity_and_hasher(body.nodes.len(), Default::default());
        let mut output: Option<(&str, Wires)> = None;
        for (id, node) in order::upstream_first(body.nodes, scope, self.problems) {
            if self.problems.is_full() || self.size.is_exceeded() {
                break;
            }
            let kind = self.kinds.of_node(node, scope, *body);
            self.size.add(instance.prefix.len() + id.len(), node, kind.as_deref().ok());
            let report =
                |error: Diagnostic, keys: &[&str]| error.at(scope.keys(&[&["nodes", id], keys].concat()));
            self.problems.extend(check_name(id).err().map(|error| report(error, &[])));
            let kind = match kind {
                Ok(kind) if self.is_sound(&kind) => kind,
                Ok(_) => continue,
                Err(error) => {
                    self.problems.push(report(error, &["kind"]));
                    continue;
                }
            };
            let inputs = self.inputs(instance, &placed, id, node, &kind);
            if kind.role == Role::Output {
                if let Some((first, _)) = output {
                    let error = Diagnostic::error(format!("`{first}` is already the output"))
                        .help("keep one `output` node");
                    self.problems.push(report(error, &[]));
                } else {
                    output = Some((id, inputs.iter().map(|input| Some(input.0.clone())).collect()));
                }
            }
            let outputs = self.place(instance, id, node, &kind, inputs).unwrap_or_else(|error| {
                self.problems.push(report(error, &[]));
                vec![None; kind.declaration.outputs.len()]
            });
            placed.insert(id, (kind, outputs));
        }
        output.map(|(_, wires)| wires).unwrap_or_default()
    }

    fn is_sound(&mut self, kind: &Kind) -> bool {
        kind.origin == Origin::Builtin
            || *self.sound.entry(kind.name.clone()).or_insert_with(|| {
                let before = self.problems.count();
                declaration::check(kind, self.problems);
                self.problems.count() == before && !self.problems.is_full()
            })
    }

    /// Adds what a node stands for to the graph, and returns its outputs.
    fn place(
        &mut self,
        instance: &Instance<'_>,
        id: &str,
        node: &Node,
        kind: &Arc<Kind>,
        inputs: Vec<(Wire, bool)>,
    ) -> Result<Wires, Diagnostic> {
        let path = format!("{}{id}", instance.prefix);
        let salt = instance.salt.wrapping_add(kind.salt_of(id, node));
        let generic = generic_type(kind, &inputs);
        let outputs = match kind.role {
            Role::Parameter => parameter_value(instance, node).map(|wire| vec![wire]),
            Role::Output if instance.scope != Scope::Material => Ok(Vec::new()),
            Role::Code | Role::Group | Role::Bundle if node.muted => {
                Ok(pass_through(kind, generic, node, &inputs))
            }
            _ if kind.declaration.flat && self.graph.space == Space::Solid => Err(Diagnostic::error(
                format!("`{}` is a flat pattern with no meaning in Solid space", kind.name),
            )
            .help("use Tile or Plane space, or a 3D kind such as `cellular`, `fbm` or `wave`")),
            Role::Group => self.place_group(&path, kind, salt, inputs),
            Role::Code | Role::Bundle | Role::Output => {
                if kind.role == Role::Output {
                    self.graph.output.get_or_insert(self.graph.nodes.len());
                }
                let inputs = inputs.into_iter().zip(kind.declaration.inputs.values());
                let inputs = inputs
                    .map(|((wire, given), input)| FlatInput { source: wire.into_source(input), given })
                    .collect();
                Ok(self.push(FlatNode { path: path.clone(), kind: kind.clone(), generic, inputs, salt }))
            }
        };
        let field = |port: usize| outputs.as_ref().ok()?[port].as_ref()?.field().cloned();
        let fields = (0..kind.declaration.outputs.len()).map(field).collect();
        self.graph.placements.insert(path, Placement { kind: kind.clone(), generic, outputs: fields });
        outputs
    }

    fn push(&mut self, node: FlatNode) -> Wires {
        let index = self.graph.nodes.len();
        let outputs = node.kind.declaration.outputs.values().enumerate().map(|(port, output)| {
            let ty = output.ty.field_type(node.generic)?;
            Some(Wire::Field(Field { source: Source::Output(index, port), ty }))
        });
        let outputs = outputs.collect();
        self.graph.nodes.push(node);
        outputs
    }
}

fn parameter_value(instance: &Instance<'_>, node: &Node) -> Result<Option<Wire>, Diagnostic> {
    let name = node.values.get("name").and_then(Literal::as_text).unwrap_or_default();
    let known = instance.body.parameters;
    match known.get_index_of(name) {
        Some(index) => Ok(instance.parameters[index].clone()),
        None => {
            Err(Diagnostic::error(format!("there is no parameter `{name}`"))
                .help(suggest(name, known.keys())))
        }
    }
}
