//! Cuts one shader's work into stages, which hand their results on through a buffer.
//!
//! A driver takes far longer over one large shader than over its parts, which can be compiled side
//! by side and remembered. So each costly node is a stage, whose text says nothing of its links, and
//! the cheap nodes between them share stages. The arithmetic is the same either way.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use veinwork_graph::{NodeIndex, Type};

use crate::budget::node_cost;
use crate::program::{Binding, Id, Op, Program};
use crate::reuse::{self, Stored};
use crate::tiling::Shift;

/// Operations from which a node is a stage of its own.
const COSTLY: f64 = 100.0;
/// Cheap nodes in one stage.
const MOST_CHEAP: usize = 64;

/// Values, each with the planes of the buffer that hold its numbers.
pub type Kept = Vec<(Id, Vec<u32>)>;

/// The work of one shader.
#[derive(Default)]
pub struct Stage {
    /// What it computes, in order.
    pub cone: Vec<Id>,
    /// What it reads from earlier stages, and what it leaves for later ones.
    pub recalls: Kept,
    pub keeps: Kept,
}

/// Stages that end in one which has `roots`, and the number of planes that they need.
///
/// `own` is the node that the pass belongs to, if the pass is one of its own functions.
pub fn cut(
    program: &Program<'_>,
    roots: &[Id],
    stored: &Stored,
    own: Option<NodeIndex>,
) -> (Vec<Stage>, usize) {
    let cone = reuse::computed(program, roots, stored);
    let (homes, count) = homes(program, &cone, roots, own);
    let home = |id: Id| owner(program, id).and_then(|node| homes.get(&node).copied());
    let is_stored = |id: Id| stored.iter().any(|held| held.0 == id);

    // Last first, as each stage tells earlier ones what to keep.
    let mut wanted = vec![BTreeSet::new(); count];
    let mut last_readers = HashMap::new();
    let mut stages: Vec<Stage> = Vec::with_capacity(count);
    for index in (0..count).rev() {
        let keeps: Vec<Id> = std::mem::take(&mut wanted[index]).into_iter().collect();
        let results = if index + 1 == count { roots } else { &keeps };
        let is_earlier = |id: Id| !is_stored(id) && home(id).is_some_and(|home| home != index);
        let cone = program.cone_without(results, |id| is_stored(id) || is_earlier(id));
        // In the order of use, which unlike the order of the graph does not change with its wiring.
        let mut recalls = Kept::new();
        for &id in cone.iter().flat_map(|&id| program.values[id].operands()).chain(results) {
            if is_earlier(id) && recalls.iter().all(|recalled| recalled.0 != id) {
                recalls.push((id, Vec::new()));
                wanted[home(id).expect("it is earlier")].insert(id);
                last_readers.entry(id).or_insert(index);
            }
        }
        stages.push(Stage { cone, recalls, keeps: keeps.into_iter().map(|id| (id, Vec::new())).collect() });
    }
    stages.reverse();
    let planes = assign_planes(program, &mut stages, &last_readers);
    (stages, planes)
}

fn owner(program: &Program<'_>, id: Id) -> Option<NodeIndex> {
    let value = &program.values[id];
    value.node.filter(|_| matches!(value.op, Op::Call { .. }))
}

#[derive(Clone, Copy, Default)]
struct Placing {
    is_costly: bool,
    varies: bool,
    /// The longest chain of costly nodes upstream.
    depth: usize,
    /// The least depth of the costly nodes that need it, if any do.
    needed_at: Option<usize>,
}

/// The stage of each node, and how many stages there are. A cheap node that is the same everywhere
/// has none: whoever reads it computes it.
fn homes(
    program: &Program<'_>,
    cone: &[Id],
    roots: &[Id],
    own: Option<NodeIndex>,
) -> (HashMap<NodeIndex, usize>, usize) {
    let mut nodes = BTreeMap::<NodeIndex, Placing>::new();
    let mut depths = HashMap::<Id, usize>::new();
    for &id in cone {
        let node = owner(program, id);
        let depth_after = |&operand: &Id| match owner(program, operand).and_then(|node| nodes.get(&node)) {
            Some(_) if owner(program, operand) == node => 0,
            Some(upstream) => upstream.depth + usize::from(upstream.is_costly),
            None => depths.get(&operand).copied().unwrap_or(0),
        };
        let depth = program.values[id].operands().iter().map(depth_after).max().unwrap_or(0);
        let Some(node) = node else {
            depths.insert(id, depth);
            continue;
        };
        let resamples = program.bindings_of(id).any(|bound| matches!(bound.1, Binding::Function { .. }));
        let placing = nodes.entry(node).or_default();
        placing.is_costly |= own != Some(node) && (resamples || node_cost(program, node) >= COSTLY);
        placing.varies |= own != Some(node) && program.values[id].behaviour.shift != Shift::Uniform;
        placing.depth = placing.depth.max(depth);
    }

    // Cheap nodes wait until they are needed, so that most of them share the last stage.
    let mut needs: HashMap<Id, usize> = roots.iter().map(|&root| (root, usize::MAX)).collect();
    for &id in cone.iter().rev() {
        let need = match owner(program, id).map(|node| nodes[&node]) {
            Some(placing) if placing.is_costly => Some(placing.depth),
            Some(placing) => placing.needed_at,
            None => needs.get(&id).copied(),
        };
        let Some(need) = need else { continue };
        for &operand in program.values[id].operands() {
            let least = match owner(program, operand).and_then(|node| nodes.get_mut(&node)) {
                Some(placing) => placing.needed_at.get_or_insert(need),
                None => needs.entry(operand).or_insert(need),
            };
            *least = need.min(*least);
        }
    }

    let place = |(&node, placing): (&NodeIndex, &Placing)| {
        let level = if placing.is_costly { placing.depth } else { placing.needed_at.unwrap_or(usize::MAX) };
        (placing.is_costly || placing.varies).then_some((level, placing.is_costly, node))
    };
    let order: BTreeSet<_> = nodes.iter().filter_map(place).collect();
    let order: Vec<_> = order.into_iter().collect();
    let runs = order.chunk_by(|a, b| !a.1 && !b.1 && a.0 == b.0).flat_map(|run| run.chunks(MOST_CHEAP));
    let homes: HashMap<_, _> =
        runs.zip(0..).flat_map(|(run, stage)| run.iter().map(move |place| (place.2, stage))).collect();
    let count = match order.last() {
        Some(&(level, _, node)) => homes[&node] + if level == usize::MAX { 1 } else { 2 },
        None => 1,
    };
    (homes, count)
}

/// Gives each kept value planes that are free until its last reader, and returns how many there are.
fn assign_planes(program: &Program<'_>, stages: &mut [Stage], last_readers: &HashMap<Id, usize>) -> usize {
    let (mut held, mut free, mut count) = (HashMap::<Id, Vec<u32>>::new(), Vec::new(), 0);
    for (index, stage) in stages.iter_mut().enumerate() {
        for (id, planes) in &mut stage.recalls {
            planes.clone_from(&held[id]);
            // A stage recalls everything before it keeps anything.
            if last_readers[id] == index {
                free.extend_from_slice(planes);
            }
        }
        for (id, planes) in &mut stage.keeps {
            let numbers = match program.values[*id].ty.unwrap_or(Type::Float) {
                Type::Float => 1,
                Type::Vector => 3,
                Type::Color => 4,
                Type::Material => 16,
            };
            let mut fresh = || {
                count += 1;
                count - 1
            };
            planes.extend((0..numbers).map(|_| free.pop().unwrap_or_else(&mut fresh)));
            held.insert(*id, planes.clone());
        }
    }
    count as usize
}
