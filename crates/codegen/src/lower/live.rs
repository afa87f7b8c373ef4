//! Finds the outputs in use, from downstream to upstream. They fix each node's template, and so the
//! inputs that it reads.

use std::collections::BTreeSet;
use std::sync::Arc;

use veinwork_graph::{Diagnostics, Graph, NodeIndex, Role, Source};

use crate::Values;
use crate::template::{Shared, Template};

pub fn inputs_read(template: &Template) -> BTreeSet<usize> {
    template
        .outputs
        .iter()
        .flatten()
        .flat_map(|&step| template.steps[step].reads.inputs.iter().copied())
        .collect()
}

/// A node in use and its template; a bundle has none.
type Live = (NodeIndex, Option<Arc<Template>>);

/// The nodes in use, last first.
pub fn live_nodes(
    graph: &Graph,
    values: Values,
    shared: &Shared,
    wanted: &[&Source],
) -> Result<Vec<Live>, Diagnostics> {
    let mut used = vec![Vec::new(); graph.nodes.len()];
    let mark = |used: &mut [Vec<bool>], source: &Source| {
        if let Source::Output(node, port) = *source {
            used[node].resize(graph.nodes[node].kind.declaration.outputs.len(), false);
            used[node][port] = true;
        }
    };
    wanted.iter().for_each(|source| mark(&mut used, source));
    let (mut live, mut problems) = (Vec::new(), Diagnostics::default());
    for (index, node) in graph.nodes.iter().enumerate().rev() {
        if used[index].is_empty() {
            continue;
        }
        if node.kind.role == Role::Bundle {
            node.inputs.iter().for_each(|input| mark(&mut used, &input.source));
            live.push((index, None));
            continue;
        }
        match Template::of(node, &used[index], graph.space, values, shared) {
            Ok(template) => {
                inputs_read(&template)
                    .into_iter()
                    .for_each(|input| mark(&mut used, &node.inputs[input].source));
                live.push((index, Some(template)));
            }
            Err(error) if problems.contains(&error) => {}
            Err(error) => problems.push(error),
        }
    }
    if problems.is_empty() { Ok(live) } else { Err(problems) }
}
