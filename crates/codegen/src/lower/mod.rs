//! Turns the part of a graph that some fields depend on into a [`Program`].

mod live;
mod textures;

use std::collections::HashMap;
use std::sync::Arc;

use live::{inputs_read, live_nodes};
use veinwork_graph::{
    Diagnostic, Diagnostics, FlatNode, Graph, Kind, NodeIndex, PortType, Read, Source, Type, Value,
};

use crate::program::{Binding, Computed, Contents, Filter, Id, Op, Program, TextureId};
use crate::template::{Argument, Shared, Slot, Template};
use crate::tiling::{Behaviour, Shift};
use crate::{Channel, Channels, Values};

/// The first values of every program.
pub const POSITION: Id = 0;
const TIME: Id = 1;

pub struct Lowering<'a> {
    pub program: Program<'a>,
    outputs: HashMap<(NodeIndex, usize), Id>,
    conversions: HashMap<(Id, Type), Id>,
    parameters: HashMap<usize, Id>,
    baked: HashMap<(Id, Option<i32>), TextureId>,
}

impl<'a> Lowering<'a> {
    /// Lowers all that `wanted` depend on.
    pub fn new(graph: &'a Graph, values: Values, wanted: &[&Source]) -> Result<Self, Diagnostics> {
        let shared = Shared::of(&graph.helpers)?;
        let live = live_nodes(graph, values, &shared, wanted)?;
        let program =
            Program { graph, shared, values: Vec::new(), bindings: HashMap::new(), textures: Vec::new() };
        let mut lowering = Self {
            program,
            outputs: HashMap::new(),
            conversions: HashMap::new(),
            parameters: HashMap::new(),
            baked: HashMap::new(),
        };
        let position = Behaviour { shift: Shift::Position, ..Behaviour::default() };
        lowering.push(Op::Supplied("position"), Some(Type::Vector), None, position);
        lowering.uniform(Op::Time, Some(Type::Float));
        for (index, template) in live.into_iter().rev() {
            match template {
                Some(template) => {
                    lowering.node(index, &template).map_err(|error| graph.nodes[index].blame(error))?
                }
                None => {
                    let bundle = lowering.bundle(index, Channels::ALL);
                    lowering.outputs.insert((index, 0), bundle);
                }
            }
        }
        Ok(lowering)
    }

    fn push(&mut self, op: Op, ty: Option<Type>, node: Option<NodeIndex>, behaviour: Behaviour) -> Id {
        self.program.values.push(Computed { op, ty, node, behaviour });
        self.program.values.len() - 1
    }

    fn uniform(&mut self, op: Op, ty: Option<Type>) -> Id {
        self.push(op, ty, None, Behaviour::default())
    }

    fn constant(&mut self, value: Value) -> Id {
        let ty = value.field_type();
        self.uniform(Op::Constant(value), ty)
    }

    /// A value that behaves as the one it is made from.
    fn derive(&mut self, op: Op, ty: Option<Type>, from: Id) -> Id {
        let Computed { node, behaviour, .. } = self.program.values[from];
        self.push(op, ty, node, behaviour)
    }

    /// A source that was wanted, or that something wanted reads.
    pub fn source(&mut self, source: &Source) -> Id {
        match *source {
            Source::Value(ref value) => self.constant(value.clone()),
            Source::Position => POSITION,
            Source::Output(node, port) => self.outputs[&(node, port)],
            Source::Parameter(index) => self.parameters.get(&index).copied().unwrap_or_else(|| {
                let id = self
                    .uniform(Op::Parameter(index), self.program.graph.parameters[index].value.field_type());
                self.parameters.insert(index, id);
                id
            }),
        }
    }

    pub fn convert(&mut self, id: Id, to: Type) -> Id {
        if self.program.values[id].ty == Some(to) {
            return id;
        }
        if let Some(&known) = self.conversions.get(&(id, to)) {
            return known;
        }
        let converted = if to == Type::Material {
            let color = self.convert(id, Type::Color);
            let others = Channel::ALL[1..].iter().map(|&channel| self.default_channel(channel));
            let bundle = Op::Bundle([color].into_iter().chain(others).collect());
            let bundle = self.derive(bundle, Some(to), id);
            self.program.values[bundle].behaviour.channels = [Channel::BaseColor].into_iter().collect();
            bundle
        } else {
            self.derive(Op::Convert(id), Some(to), id)
        };
        self.conversions.insert((id, to), converted);
        converted
    }

    fn default_channel(&mut self, channel: Channel) -> Id {
        let bundle = Kind::builtin("material").expect("it is structural");
        let input = &bundle.declaration.inputs[channel.name()];
        let [r, g, b, a] =
            Value::parse(&input.default_literal(), input).expect("built-in defaults are valid").rgba();
        self.constant(match channel.ty() {
            Type::Float => Value::Float(r),
            Type::Vector => Value::Vector([r, g, b]),
            _ => Value::Color([r, g, b, a]),
        })
    }

    pub fn channel(&mut self, material: Id, channel: Channel) -> Id {
        match &self.program.values[material].op {
            Op::Bundle(channels) => channels[channel as usize],
            _ => self.derive(Op::Channel(material, channel), Some(channel.ty()), material),
        }
    }

    /// The material of a `material` or `output` node, with defaults outside `kept`.
    pub fn bundle(&mut self, index: NodeIndex, kept: Channels) -> Id {
        let node = &self.program.graph.nodes[index];
        let given = |name| node.input(name).filter(|input| input.given).map(|input| &input.source);
        let base = given("material").map(|source| {
            let base = self.source(source);
            self.convert(base, Type::Material)
        });
        let channels = Channel::ALL.map(|channel| match (given(channel.name()), base) {
            (Some(source), _) if kept.contains(channel) => {
                let value = self.source(source);
                self.convert(value, channel.ty())
            }
            (None, Some(base)) if kept.contains(channel) => self.channel(base, channel),
            _ => self.default_channel(channel),
        });
        let values = &self.program.values;
        let inherited = base.map_or_else(Channels::default, |base| values[base].behaviour.channels);
        let mut behaviour = Behaviour::pointwise(channels.iter().map(|&id| values[id].behaviour), index);
        behaviour.channels = kept
            .iter()
            .filter(|&channel| inherited.contains(channel) || given(channel.name()).is_some())
            .collect();
        self.push(Op::Bundle(channels.into()), Some(Type::Material), Some(index), behaviour)
    }

    fn node(&mut self, index: NodeIndex, template: &Arc<Template>) -> Result<(), Diagnostic> {
        let graph = self.program.graph;
        let node = &graph.nodes[index];
        let declaration = &node.kind.declaration;
        let mut inputs = vec![POSITION; node.inputs.len()];
        let mut behaviours = vec![Behaviour::default(); node.inputs.len()];
        for input in inputs_read(template) {
            if let Some(id) = self.input(index, input)? {
                (inputs[input], behaviours[input]) = (id, self.program.values[id].behaviour);
            }
        }
        let is_zero = |name: &String| {
            let value = node.input(name).map(|input| &input.source);
            matches!(value, Some(Source::Value(value)) if value.components().iter().all(|&number| number == 0.0))
        };
        let still = declaration.animated_by.iter().any(is_zero);

        let mut steps: Vec<Id> = Vec::with_capacity(template.steps.len());
        for (step_index, step) in template.steps.iter().enumerate() {
            let mut arguments = Vec::with_capacity(step.arguments.len());
            for argument in &step.arguments {
                arguments.push(match *argument {
                    Argument::Input(input) => inputs[input],
                    Argument::Step(step) => steps[step],
                    Argument::Here => POSITION,
                    Argument::Time if still => self.uniform(Op::StillTime, None),
                    Argument::Time => TIME,
                    Argument::Period => self.constant(Value::Float(graph.period)),
                    Argument::Region => {
                        self.constant(Value::Color(graph.region.unwrap_or([0.0, 0.0, 1.0, 1.0])))
                    }
                    Argument::Idle(constant) => self.uniform(Op::Supplied(constant), None),
                    Argument::Texel => self.uniform(Op::Supplied("vw_texel"), None),
                    Argument::Size => self.uniform(Op::Supplied("vw_size"), None),
                    Argument::Iteration => self.uniform(Op::Supplied("vw_iteration"), None),
                });
            }
            let call = Op::Call { template: template.clone(), step: step_index, arguments };
            let id = self.uniform(call, None);
            self.program.values[id].node = Some(index);
            steps.push(id);
            if let Some(pass) = template.passes.iter().position(|&pass| pass == Some(step_index)) {
                self.pass(index, pass, id)?;
            }
        }
        for (port, step) in template.outputs.iter().enumerate() {
            let Some(step) = *step else { continue };
            let value = &mut self.program.values[steps[step]];
            value.ty = declaration.outputs[port].ty.field_type(node.generic);
            value.behaviour =
                Behaviour::of_output(graph, index, port, &template.steps[step].reads, &behaviours);
            self.outputs.insert((index, port), steps[step]);
        }
        Ok(())
    }

    /// The value of one input, if it has one, after binding whatever the code calls to read it.
    fn input(&mut self, index: NodeIndex, input: usize) -> Result<Option<Id>, Diagnostic> {
        let graph = self.program.graph;
        let node = &graph.nodes[index];
        let (name, port) = node.kind.declaration.inputs.get_index(input).expect("the template read it");
        let slot = (index, Slot::Input(input));
        let source = &node.inputs[input].source;
        match source {
            Source::Value(Value::Formula(formula)) => {
                self.program.bindings.insert(slot, Binding::Formula(formula.clone()));
                return Ok(None);
            }
            Source::Value(Value::Text(path)) if path.is_empty() => {
                return Err(Diagnostic::error("no image is chosen")
                    .help(format!("set `{name}` to a PNG, JPEG or EXR file")));
            }
            Source::Value(Value::Text(path)) => {
                let contents = Contents::Image(graph.folder.join(path));
                let texture = self.texture(index, name, Type::Color, Filter::Premultiplied, contents);
                self.program.bindings.insert(slot, Binding::Texture(texture));
                return Ok(None);
            }
            _ => {}
        }
        let raw = self.source(source);
        if port.ty == PortType::Seed {
            let raw =
                if self.program.values[raw].ty.is_some() { self.convert(raw, Type::Float) } else { raw };
            // Saved materials depend on this mixture. Both factors are odd, so neither loses a bit.
            let salt = node.kind.salt()
                ^ node.salt.wrapping_mul(0x9e37_79b1).wrapping_add(graph.seed.wrapping_mul(0x7f4a_7c15));
            let behaviour = Behaviour::pointwise([self.program.values[raw].behaviour].into_iter(), index);
            return Ok(Some(self.push(Op::Seed { raw, salt }, None, Some(index), behaviour)));
        }
        let Some(ty) = port.ty.field_type(node.generic) else { return Ok(Some(raw)) };
        let value = self.convert(raw, ty);
        let binding = match port.read {
            Read::Here => return Ok(Some(value)),
            Read::Resampled => Binding::Function {
                value,
                taps: f64::from(port.taps.unwrap_or(1)) * work_factor(graph, node, &port.taps_per),
            },
            Read::Baked => {
                let pinned = Some(product_of_counts(node, port.size_from.as_slice()) as i32);
                Binding::Texture(self.bake(
                    index,
                    name,
                    value,
                    pinned.filter(|&side| port.size_from.is_some() && side > 0),
                )?)
            }
        };
        self.program.bindings.insert(slot, binding);
        Ok(Some(value))
    }
}

/// What the named inputs multiply a node's work by: each `Count` as it is, and each other number by its
/// largest component, if that is above 1. A linked number counts as its default.
pub fn work_factor(graph: &Graph, node: &FlatNode, names: &[String]) -> f64 {
    let size = |name: &String| {
        let port = node.kind.declaration.inputs.get(name)?;
        let known = graph.known(&node.input(name)?.source).cloned();
        let value = known.or_else(|| Value::parse(&port.default_literal(), port).ok())?;
        Some(f64::from(value.components().iter().fold(1.0, |most: f32, number| most.max(number.abs()))))
    };
    product_of_counts(node, names) * names.iter().filter_map(size).product::<f64>()
}

/// The product of a node's named `Count` inputs.
pub fn product_of_counts(node: &FlatNode, names: &[String]) -> f64 {
    let count = |name: &String| match node.input(name).map(|input| &input.source) {
        Some(Source::Value(Value::Count(count))) => f64::from(*count).abs(),
        _ => 1.0,
    };
    names.iter().map(count).product()
}
