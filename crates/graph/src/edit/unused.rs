//! Leaves out what a material's output does not depend on.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Document, Node, split_link};

impl Document {
    /// Removes the nodes, here and in groups, that lead to no output, and the kinds that only they use.
    pub fn remove_unused(&mut self) {
        let groups = self.kinds.values_mut().map(|group| &mut group.nodes);
        groups.chain([&mut self.nodes]).for_each(keep_upstream_of_output);
        let used = self.kinds_used_by(self.nodes.values());
        self.kinds.retain(|name, _| used.contains(name));
    }
}

fn keep_upstream_of_output(nodes: &mut BTreeMap<String, Node>) {
    let used = upstream(nodes, nodes.iter().filter(|(_, node)| node.kind == "output").map(|(id, _)| id));
    // With no output, the fault to report is that, and not an empty group.
    if !used.is_empty() {
        nodes.retain(|id, _| used.contains(id));
    }
}

/// These nodes and all that they read, however indirectly.
pub fn upstream<'a>(
    nodes: &'a BTreeMap<String, Node>,
    ids: impl Iterator<Item = &'a String>,
) -> BTreeSet<String> {
    let mut open: Vec<_> = ids.map(String::as_str).collect();
    let mut found = BTreeSet::new();
    while let Some(id) = open.pop() {
        if let Some(node) = nodes.get(id)
            && found.insert(id.to_owned())
        {
            open.extend(node.links.values().filter_map(|link| Some(split_link(link)?.0)));
        }
    }
    found
}
