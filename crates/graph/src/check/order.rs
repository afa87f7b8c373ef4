//! Puts nodes after those they read, and finds cycles.

use std::collections::BTreeMap;

use super::Problems;
use crate::{Diagnostic, HashMap, Node, Scope, split_link};

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    /// On the walk's stack, at this height.
    Open(usize),
    Done,
}

/// Every node once. A link that closes a cycle is reported, and points forwards in the result.
pub fn upstream_first<'a>(
    nodes: &'a BTreeMap<String, Node>,
    scope: &Scope,
    problems: &mut Problems,
) -> Vec<(&'a str, &'a Node)> {
    let mut order = Vec::with_capacity(nodes.len());
    let mut visits = HashMap::with_capacity_and_hasher(nodes.len(), Default::default());
    for (id, node) in nodes {
        if visits.contains_key(id.as_str()) {
            continue;
        }
        visits.insert(id.as_str(), Visit::Open(0));
        let mut stack = vec![(id.as_str(), node, node.links.iter())];
        while let Some((id, node, links)) = stack.last_mut() {
            let (id, node) = (*id, *node);
            let Some((input, link)) = links.next() else {
                visits.insert(id, Visit::Done);
                order.push((id, node));
                stack.pop();
                continue;
            };
            let Some((from, upstream)) = split_link(link).and_then(|(from, _)| nodes.get_key_value(from))
            else {
                continue;
            };
            match visits.get(from.as_str()) {
                None => {
                    visits.insert(from, Visit::Open(stack.len()));
                    stack.push((from, upstream, upstream.links.iter()));
                }
                Some(&Visit::Open(height)) if !problems.is_full() => {
                    let downstream = stack[height..].iter().rev().map(|entry| entry.0);
                    problems.push(cycle(downstream).at(scope.keys(&["nodes", id, "links", input])));
                }
                Some(_) => {}
            }
        }
    }
    order
}

fn cycle<'a>(ids: impl ExactSizeIterator<Item = &'a str>) -> Diagnostic {
    const NAMED: usize = 24;
    let unnamed = ids.len().saturating_sub(NAMED);
    let mut names: Vec<_> = ids.take(NAMED).map(|id| format!("`{id}`")).collect();
    names.extend((unnamed > 0).then(|| format!("{unnamed} more")));
    names.push(names[0].clone());
    Diagnostic::error(format!("the links form a cycle: {}", names.join(" → ")))
        .help("remove one of these links")
}
