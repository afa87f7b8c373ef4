//! What is known of each field without rendering it: whether it tiles, and whether it is discrete.

use veinwork_graph::{Condition, FlatNode, Graph, NodeIndex, PortType, Read, Rule, Tiling, Value};

use crate::template::Reads;
use crate::{Channel, Channels};

/// What a field does when the position moves by whole tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shift {
    /// It is the same everywhere.
    #[default]
    Uniform,
    Periodic,
    Position,
    /// None of these, since this node.
    Lost(NodeIndex),
}

impl Shift {
    pub fn repeats(self) -> bool {
        matches!(self, Self::Uniform | Self::Periodic)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Behaviour {
    pub shift: Shift,
    /// It jumps between unrelated values, so filtering it would invent others.
    pub discrete: bool,
    /// For a material, the channels that something upstream has set.
    pub channels: Channels,
}

impl Behaviour {
    /// Of a function of `parts` that does not look at the position itself.
    pub fn pointwise(parts: impl Iterator<Item = Self> + Clone, node: NodeIndex) -> Self {
        let varying = parts.clone().filter(|part| part.shift != Shift::Uniform);
        let lost = varying.clone().map(|part| part.shift).find(|shift| matches!(shift, Shift::Lost(_)));
        let shift = match varying.clone().next() {
            None => Shift::Uniform,
            Some(_) if varying.clone().all(|part| part.shift.repeats()) => Shift::Periodic,
            Some(_) => lost.unwrap_or(Shift::Lost(node)),
        };
        let discrete = shift != Shift::Uniform && { varying }.all(|part| part.discrete);
        Self { shift, discrete, channels: parts.flat_map(|part| part.channels.iter()).collect() }
    }

    /// Of one output of a WGSL node, given each of the node's inputs.
    pub fn of_output(graph: &Graph, index: NodeIndex, port: usize, reads: &Reads, inputs: &[Self]) -> Self {
        let node = &graph.nodes[index];
        let declaration = &node.kind.declaration;
        let output = &declaration.outputs[port];
        let here = reads.here.then_some(Self { shift: Shift::Position, ..Self::default() });
        let read = |keep: fn(&veinwork_graph::Input) -> bool| {
            reads
                .inputs
                .iter()
                .filter(move |&&input| keep(&declaration.inputs[input]))
                .map(|&input| inputs[input])
        };
        let all = Self::pointwise(read(|_| true).chain(here), index);
        // Where the node reads its other inputs can depend on these alone.
        let steering = Self::pointwise(read(|input| input.read == Read::Here).chain(here), index);
        let rules = output.tiling.as_ref().unwrap_or(&declaration.tiling);
        let shift = match rules.iter().find(|rule| matches(rule, graph, node, reads, inputs)) {
            _ if steering.shift.repeats() => steering.shift,
            Some(Rule { gives: Tiling::Periodic, .. }) => Shift::Periodic,
            Some(Rule { gives: Tiling::Position, .. }) => Shift::Position,
            None => all.shift,
        };
        // A node that only moves an id about, as `transform` does, still gives an id.
        let moves = output.ty == PortType::Generic && declaration.passes.is_empty();
        let moved = read(|input| input.ty == PortType::Generic && input.read != Read::Here);
        let discrete = output.discrete || all.discrete || moves && Self::pointwise(moved, index).discrete;
        // A kind that makes a material sets the channels that its own inputs are named after.
        let own = declaration.inputs.keys().filter_map(|name| Channel::named(name));
        Self {
            shift,
            discrete,
            channels: all.channels.iter().chain(own.filter(|_| output.ty == PortType::Material)).collect(),
        }
    }
}

fn matches(rule: &Rule, graph: &Graph, node: &FlatNode, reads: &Reads, inputs: &[Behaviour]) -> bool {
    node.kind.declaration.inputs.iter().enumerate().all(|(index, (name, port))| {
        let shift = inputs[index].shift;
        let value = graph.known(&node.inputs[index].source);
        match rule.when.get(name) {
            None => {
                !reads.inputs.contains(&index)
                    || shift.repeats()
                    || port.ty == PortType::Position && shift == Shift::Position
            }
            Some(Condition::Any) => true,
            Some(Condition::Position) => shift == Shift::Position,
            Some(Condition::Uniform) => shift == Shift::Uniform,
            Some(Condition::MultipleOf(unit)) => match value {
                Some(Value::Count(count)) => f64::from(*count) % unit == 0.0,
                Some(value) => value.components().iter().all(|&number| f64::from(number) % unit == 0.0),
                None => false,
            },
            Some(Condition::Is(choices)) => match value {
                Some(Value::Choice(index)) => choices.contains(&port.choices[*index]),
                Some(Value::Toggle(on)) => choices.contains(&on.to_string()),
                _ => false,
            },
        }
    })
}
