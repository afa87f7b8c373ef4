//! Checks nodes in dependency order, infers generic types and expands groups in place.
//!
//! A broken value or link is reported and replaced by the default, so one run finds every problem.
//! The only recursion is into groups, whose depth is limited.

use std::sync::Arc;

use super::size::Size;
use super::wire::Wire;
use super::{Problems, check_name, declaration, order};
use crate::{
    Body, Diagnostic, Document, Field, FlatInput, FlatNode, Graph, HashMap, Input, Kind, Kinds, Library,
    Literal, Node, Origin, Pair, Parameter, Placement, PortType, Role, Scope, Source, Space, Type, limits,
    split_link, suggest,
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

    /// What each of a node's inputs reads, and whether the document gave it.
    fn inputs(
        &mut self,
        instance: &Instance<'_>,
        placed: &Placed<'_>,
        id: &str,
        node: &Node,
        kind: &Kind,
    ) -> Vec<(Wire, bool)> {
        let ports = &kind.declaration.inputs;
        let widest = if kind.role == Role::Code {
            kind.declaration.generic_types().iter().max().copied()
        } else {
            None
        };
        let mut wires: Wires = vec![None; ports.len()];
        let mut give =
            |section: &str, name: &str, wire: &dyn Fn(&Input) -> Result<Option<Wire>, Diagnostic>| {
                if self.problems.is_full() || self.size.is_exceeded() {
                    return;
                }
                let unknown = || {
                    Diagnostic::error(format!("`{}` has no such input", kind.name))
                        .help(suggest(name, ports.keys()))
                };
                let given = ports.get_full(name).ok_or_else(unknown).and_then(|(index, _, input)| {
                    if let Some(wire) = wire(input)? {
                        if let (Wire::Setting(literal), "links") = (&wire, section) {
                            self.size.add_copy(literal);
                        }
                        wires[index] = Some(wire.plug_into(input, widest.unwrap_or(Type::Material))?);
                    }
                    Ok(())
                });
                self.problems.extend(
                    given.err().map(|error| error.at(instance.scope.keys(&["nodes", id, section, name]))),
                );
            };
        for (name, literal) in &node.values {
            give("values", name, &|input| Wire::from_literal(literal, input).map(Some));
        }
        for (name, link) in &node.links {
            give("links", name, &|_| follow(link, instance.body, placed));
        }
        let or_default = |(wire, input): (Option<Wire>, &Input)| match wire {
            Some(wire) => (wire, true),
            None => (Wire::default_of(input).expect("the declaration was checked"), false),
        };
        wires.into_iter().zip(ports.values()).map(or_default).collect()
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

    fn place_group(
        &mut self,
        path: &str,
        kind: &Kind,
        salt: u32,
        inputs: Vec<(Wire, bool)>,
    ) -> Result<Wires, Diagnostic> {
        if let Some(first) = self.groups.iter().position(|group| *group == kind.name) {
            let chain = self.groups[first..].join("` → `");
            return Err(Diagnostic::error(format!("the group contains itself: `{chain}` → `{}`", kind.name))
                .help("remove this node"));
        }
        if self.groups.len() == limits::GROUP_DEPTH {
            return Err(Diagnostic::error(format!("groups nest more than {} deep", limits::GROUP_DEPTH))
                .help("ungroup some of them"));
        }
        let body = kind.declaration.body();
        let ports = inputs.into_iter().zip(body.parameters);
        let parameters =
            ports.map(|((wire, _), (name, input))| Some(self.convert(wire, input.ty, path, name))).collect();
        self.groups.push(kind.name.clone());
        let scope = Scope::Group(kind.name.clone());
        let mut results =
            self.expand(&Instance { scope, body, prefix: format!("{path}."), salt, parameters });
        self.groups.pop();
        results.resize(body.outputs.len(), None);
        let results = results.into_iter().zip(body.outputs);
        Ok(results.map(|(wire, (name, output))| Some(self.convert(wire?, output.ty, path, name))).collect())
    }

    /// Gives a wire the type of the group's port that it crosses.
    fn convert(&mut self, wire: Wire, to: PortType, path: &str, port: &str) -> Wire {
        match (wire.field(), Kind::builtin("reroute")) {
            (Some(Field { source, ty }), Some(kind)) if to.field_type(*ty).is_some_and(|to| to != *ty) => {
                let node = FlatNode {
                    path: format!("{path}.{port}"),
                    kind,
                    generic: to.field_type(*ty).unwrap_or(*ty),
                    inputs: vec![FlatInput { source: source.clone(), given: true }],
                    salt: 0,
                };
                self.push(node).swap_remove(0).unwrap_or(wire)
            }
            _ => wire,
        }
    }

    /// Checks the material's own kinds that no node uses, leaving the graph as it is.
    fn check_unused_kinds(&mut self, document: &Document) {
        let unused: Vec<_> = document.kinds.keys().filter(|name| !self.sound.contains_key(*name)).collect();
        if unused.is_empty() {
            return;
        }
        let graph = self.graph.clone();
        self.graph.space = Space::Tile;
        for name in unused {
            // One that an earlier kind uses has been checked with it.
            if !self.sound.contains_key(name)
                && let Ok(kind) = self.kinds.get(name)
                && self.is_sound(&kind)
                && kind.role == Role::Group
            {
                let defaults =
                    kind.declaration.inputs.values().flat_map(Wire::default_of).map(|wire| (wire, false));
                let outcome = self.place_group(name, &kind, 0, defaults.collect());
                self.problems.extend(outcome.err().map(|error| error.at(["kinds", name])));
            }
        }
        self.graph = graph;
    }
}

/// What a link carries, or `None` if its node has a problem that is reported elsewhere.
fn follow(link: &str, body: Body<'_>, placed: &Placed<'_>) -> Result<Option<Wire>, Diagnostic> {
    let (id, port) = split_link(link).unwrap_or((link, ""));
    if !body.nodes.contains_key(id) {
        return Err(Diagnostic::error(format!("it is linked to `{id}`, and there is no such node"))
            .help(suggest(id, body.nodes.keys())));
    }
    let Some((kind, wires)) = placed.get(id) else { return Ok(None) };
    let outputs = &kind.declaration.outputs;
    match outputs.get_index_of(port) {
        Some(index) => Ok(wires[index].clone()),
        None if port.is_empty() => Err(Diagnostic::error(format!("the link to `{id}` names no output"))
            .help(suggest("", outputs.keys().map(|output| format!("{id}.{output}"))))),
        None => {
            Err(Diagnostic::error(format!("`{id}` has no output `{port}`"))
                .help(suggest(port, outputs.keys())))
        }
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

/// The narrowest of the kind's generic types that holds all of its generic inputs.
fn generic_type(kind: &Kind, inputs: &[(Wire, bool)]) -> Type {
    let generic = inputs
        .iter()
        .zip(kind.declaration.inputs.values())
        .filter(|(_, input)| input.ty == PortType::Generic);
    let widest = generic.filter_map(|((wire, _), _)| Some(wire.field()?.ty)).max().unwrap_or(Type::Float);
    let allowed = kind.declaration.generic_types().iter().copied();
    match kind.role {
        Role::Code => allowed.clone().filter(|&ty| ty >= widest).min().or(allowed.max()).unwrap_or(widest),
        _ => widest,
    }
}

/// Each output of a muted node is its first linked input of the same sort, if it has one.
fn pass_through(kind: &Kind, generic: Type, node: &Node, inputs: &[(Wire, bool)]) -> Wires {
    let ports = kind.declaration.inputs.iter().zip(inputs);
    let linked = ports.filter(|((name, _), _)| node.links.contains_key(*name));
    let outputs = kind.declaration.outputs.iter().map(|(output_name, output)| {
        let candidates = linked.clone().filter_map(|((name, input), (wire, _))| {
            let fits = wire.field()?.ty.converts_to(output.ty.field_type(generic)?);
            let rank = (name != output_name, input.ty != output.ty);
            (fits && (input.ty != PortType::Position || name == output_name)).then_some((rank, wire))
        });
        candidates.min_by_key(|(rank, _)| *rank).map(|(_, wire)| wire.clone())
    });
    outputs.collect()
}
