//! Counts the work that resampling multiplies, and buffers or refuses what explodes.
//!
//! Every choice depends on the graph alone, so a material looks the same on any machine. Costs are
//! rough arithmetic operations for one pixel.

use std::collections::{BTreeMap, HashMap, HashSet};

use veinwork_graph::{Diagnostic, NodeIndex, Space, Type};

use crate::Extent;
use crate::lower::work_factor;
use crate::program::{Binding, Computed, Contents, Filter, Id, Op, Program, Texture, TextureId};
use crate::tiling::Shift;

/// Work in one pass, beyond evaluating every node once, past which buffers are placed.
const BUDGET: f64 = 20_000.0;
/// The same, past which a graph that buffers cannot help is refused.
const LIMIT: f64 = 100_000.0;
/// The work of evaluating every node once, past which a driver would compile for many minutes.
const MOST_WORK: f64 = 1_000_000.0;
/// Buffers, images and raster passes.
const MOST_TEXTURES: usize = 1000;
/// Once over budget, a field is buffered if that saves this much.
const WORTH_A_BUFFER: f64 = 1_500.0;
const DEFAULT_COST: u32 = 4;
pub const READ_COST: f64 = 60.0;

/// What one function does itself, and the functions that it calls.
pub struct Tally {
    pub nodes: Vec<(NodeIndex, f64)>,
    pub calls: Vec<(Id, f64)>,
    buffer_reads: f64,
}

impl Tally {
    pub fn of(program: &Program<'_>, roots: &[Id]) -> Self {
        Self::of_cone(program, &program.cone(roots))
    }

    pub fn of_cone(program: &Program<'_>, cone: &[Id]) -> Self {
        let (mut nodes, mut calls, mut buffer_reads) = (BTreeMap::new(), BTreeMap::new(), 0.0);
        for &id in cone {
            match (&program.values[id].op, program.values[id].node) {
                (Op::Call { .. }, Some(node)) => drop(nodes.insert(node, node_cost(program, node))),
                (Op::Read(_), _) => buffer_reads += READ_COST,
                _ => {}
            }
            for (slot, binding) in program.bindings_of(id) {
                if let Binding::Function { value, taps } = *binding {
                    calls.insert(slot, (value, taps));
                }
            }
        }
        Self { nodes: nodes.into_iter().collect(), calls: calls.into_values().collect(), buffer_reads }
    }

    /// The whole cost, given that of each function called.
    pub fn cost(&self, known: &HashMap<Id, f64>) -> f64 {
        let called = self.calls.iter().map(|(function, taps)| taps * known.get(function).unwrap_or(&0.0));
        self.buffer_reads + self.nodes.iter().map(|node| node.1).chain(called).sum::<f64>()
    }
}

pub fn node_cost(program: &Program<'_>, node: NodeIndex) -> f64 {
    let node = &program.graph.nodes[node];
    let declaration = &node.kind.declaration;
    f64::from(declaration.cost.unwrap_or(DEFAULT_COST))
        * work_factor(program.graph, node, &declaration.cost_per)
}

/// Places automatic buffers if the graph needs them, and returns their textures.
pub fn enforce(program: &mut Program<'_>, roots: &[Id]) -> Result<Vec<TextureId>, Diagnostic> {
    // How often each function is read by one evaluation of all that use it. 0 for a pass's value.
    let mut reads = BTreeMap::<Id, f64>::new();
    for binding in program.bindings.values() {
        if let Binding::Function { value, taps } = *binding {
            *reads.entry(value).or_default() += taps;
        }
    }
    if reads.is_empty() {
        return Ok(Vec::new());
    }
    let read_in_place: HashSet<Id> =
        program.values.iter().flat_map(Computed::operands).chain(roots).copied().collect();
    reads.iter_mut().filter(|(id, _)| read_in_place.contains(id)).for_each(|(_, reads)| *reads += 1.0);
    for texture in &program.textures {
        if let Contents::Value { value, .. } = texture.contents {
            reads.entry(value).or_default();
        }
    }
    let once = work_once(program);

    let first_new = program.textures.len();
    if sweep(program, roots, &reads, once + BUDGET, false).is_err() {
        sweep(program, roots, &reads, once + LIMIT, true)
            .map_err(|(culprit, cost)| refusal(program, culprit, cost))?;
    }
    Ok((first_new..program.textures.len()).collect())
}

/// The work of evaluating every node once.
fn work_once(program: &Program<'_>) -> f64 {
    let mut costs = vec![0.0; program.graph.nodes.len()];
    for node in program.values.iter().filter_map(|value| value.node) {
        costs[node] = node_cost(program, node);
    }
    costs.iter().sum()
}

/// Refuses a material that is too large to render even without resampling.
pub fn check_size(program: &Program<'_>) -> Result<(), Diagnostic> {
    let excess = match (program.textures.len(), work_once(program)) {
        (count, _) if count > MOST_TEXTURES => format!("{count} passes, and the limit is {MOST_TEXTURES}"),
        (_, work) if work > MOST_WORK => {
            format!("{work:.0} operations for a pixel, and the limit is {MOST_WORK}")
        }
        _ => return Ok(()),
    };
    Err(Diagnostic::error(format!("the material takes {excess}"))
        .help("use fewer or cheaper nodes, or bake a part of it to images")
        .at(["nodes"]))
}

/// Costs each function, upstream first. Fails with the first that is over `most`, and its cost.
fn sweep(
    program: &mut Program<'_>,
    roots: &[Id],
    reads: &BTreeMap<Id, f64>,
    most: f64,
    may_buffer: bool,
) -> Result<(), (Id, f64)> {
    let mut costs = HashMap::new();
    for (&id, &reads) in reads {
        let tally = Tally::of(program, &[id]);
        let mut cost = tally.cost(&costs);
        if cost > most {
            return Err((id, cost));
        }
        // Even a field read once may share its upstream with another, and so double it.
        let doubles_unseen = reads > 0.0 && !tally.calls.is_empty() && cost > 3.0 * WORTH_A_BUFFER;
        let behaviour = program.values[id].behaviour;
        let can_buffer =
            program.graph.space == Space::Tile && behaviour.shift == Shift::Periodic && !behaviour.discrete;
        if may_buffer
            && can_buffer
            && (doubles_unseen || (cost - READ_COST) * (reads - 1.0).max(0.0) > WORTH_A_BUFFER)
        {
            buffer(program, id);
            cost = READ_COST;
        }
        costs.insert(id, cost);
    }
    let cost = Tally::of(program, roots).cost(&costs);
    if cost <= most {
        return Ok(());
    }
    let resampling = |&id: &Id| {
        let calls = program.bindings_of(id).map(|(_, binding)| match binding {
            Binding::Function { value, taps } => taps * costs[value],
            _ => 0.0,
        });
        calls.sum::<f64>() as u64
    };
    Err((program.cone(roots).into_iter().max_by_key(resampling).unwrap_or_default(), cost))
}

/// Moves a value's work into a texture, and leaves a read of that in its place.
fn buffer(program: &mut Program<'_>, id: Id) {
    let original = program.values[id].clone();
    let (path, port) = program.label(id);
    program.textures.push(Texture {
        node: original.node.unwrap_or_default(),
        label: format!("{path}.{port}"),
        ty: original.ty.unwrap_or(Type::Float),
        filter: Filter::Premultiplied,
        contents: Contents::Value { value: program.values.len(), size: [Extent::Full; 2], repeat: None },
        rank: (id, 0),
    });
    program.values.push(original);
    program.values[id].op = Op::Read(program.textures.len() - 1);
}

fn refusal(program: &Program<'_>, culprit: Id, cost: f64) -> Diagnostic {
    let graph = program.graph;
    let (reason, help) = match program.values[culprit].behaviour.shift {
        _ if graph.space != Space::Tile => (
            format!("nothing tiles in {:?} space", graph.space),
            "resample less, use Tile space, or give the material a region and put a `buffer` node upstream",
        ),
        Shift::Lost(node) => (
            format!("`{}` stops it tiling", graph.nodes[node].path),
            "resample less, or put a `buffer` node upstream",
        ),
        _ => (
            "what it reads is discrete or does not tile".to_owned(),
            "resample less, or put a `buffer` node upstream",
        ),
    };
    let message = format!(
        "it evaluates what is upstream so often that a pixel takes {cost:.0} operations, and no buffer can be placed automatically because {reason}"
    );
    let error = Diagnostic::error(message).help(help);
    match program.values[culprit].node {
        Some(node) => graph.nodes[node].blame(error),
        None => error,
    }
}
