//! What a node's inputs read, and the types and pass-throughs that follow from it.

use super::{Flattener, Instance, Placed, Wire, Wires};
use crate::{Body, Diagnostic, Input, Kind, Node, PortType, Role, Type, split_link, suggest};

impl Flattener<'_> {
    /// What each of a node's inputs reads, and whether the document gave it.
    pub(super) fn inputs(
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

/// The narrowest of the kind's generic types that holds all of its generic inputs.
pub fn generic_type(kind: &Kind, inputs: &[(Wire, bool)]) -> Type {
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
pub fn pass_through(kind: &Kind, generic: Type, node: &Node, inputs: &[(Wire, bool)]) -> Wires {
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
