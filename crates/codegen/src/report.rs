//! What the compiler learnt about a graph, for people to read.

use std::collections::BTreeMap;

use veinwork_graph::{Diagnostic, NodeIndex, Space};

use crate::budget::Tally;
use crate::program::{Contents, Id, Op, Program, TextureId};
use crate::tiling::Shift;

/// Costs, automatic buffers and tiling.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// Every node that does work, upstream first.
    pub costs: Vec<NodeCost>,
    /// The outputs that were given an automatic buffer, as `node.port`.
    pub buffers: Vec<String>,
    /// The paths of the nodes where what was asked for first stops tiling, in `Tile` space.
    pub tiling_lost: Vec<String>,
    /// The last two as warnings.
    pub warnings: Vec<Diagnostic>,
}

/// The work of one node, for one pixel of the result.
#[derive(Clone, Debug, PartialEq)]
pub struct NodeCost {
    /// The node's id, after those of the groups around it, joined by `.`.
    pub path: String,
    /// Rough arithmetic operations for one evaluation.
    pub each: f64,
    /// How often it is evaluated, over all passes.
    pub evaluations: f64,
}

impl Report {
    pub(crate) fn new(
        program: &Program<'_>,
        roots: &[Id],
        textures: &[TextureId],
        automatic: &[TextureId],
    ) -> Self {
        let nodes = &program.graph.nodes;
        let mut report = Self { costs: costs(program, roots, textures), ..Self::default() };
        for texture in automatic.iter().map(|&texture| &program.textures[texture]) {
            let warning = Diagnostic::warning(format!("`{}` is read so often that it is rendered to a buffer first", texture.label))
                .help("detail finer than a pixel is lost there; put a `buffer` node in to choose the place and the size yourself");
            report.warnings.push(nodes[texture.node].blame(warning));
            report.buffers.push(texture.label.clone());
        }
        for node in tiling_lost(program, roots).into_iter().map(|node| &nodes[node]) {
            let warning = Diagnostic::warning("the material stops tiling here")
                .help("keep to whole scales and quarter turns, or use Plane space if it need not tile");
            report.warnings.push(node.blame(warning));
            report.tiling_lost.push(node.path.clone());
        }
        report
    }
}

fn costs(program: &Program<'_>, roots: &[Id], textures: &[TextureId]) -> Vec<NodeCost> {
    let mut calls = BTreeMap::<Id, f64>::new();
    for &texture in textures {
        if let Contents::Value { value, .. } = program.textures[texture].contents {
            *calls.entry(value).or_default() += 1.0;
        }
    }
    let mut costs = BTreeMap::<NodeIndex, (f64, f64)>::new();
    let mut next = Some((Tally::of(program, roots), 1.0));
    while let Some((tally, times)) = next {
        for (node, each) in tally.nodes {
            costs.entry(node).or_insert((each, 0.0)).1 += times;
        }
        for (function, taps) in tally.calls {
            *calls.entry(function).or_default() += times * taps;
        }
        next = calls.pop_last().map(|(function, times)| (Tally::of(program, &[function]), times));
    }
    let cost = |(node, (each, evaluations)): (NodeIndex, _)| NodeCost {
        path: program.graph.nodes[node].path.clone(),
        each,
        evaluations,
    };
    costs.into_iter().map(cost).collect()
}

fn tiling_lost(program: &Program<'_>, roots: &[Id]) -> std::collections::BTreeSet<NodeIndex> {
    let fields = roots.iter().filter(|_| program.graph.space == Space::Tile).flat_map(|root| match &program
        .values[*root]
        .op
    {
        Op::Bundle(channels) => channels.as_slice(),
        _ => std::slice::from_ref(root),
    });
    let culprit = |&field: &Id| match program.values[field].behaviour.shift {
        Shift::Lost(node) => Some(node),
        Shift::Position => program.values[field].node,
        Shift::Uniform | Shift::Periodic => None,
    };
    fields.filter_map(culprit).collect()
}
