//! Measures a material as its groups expand, since a small file can describe a vast graph.

use crate::{Declaration, Diagnostic, Input, Kind, Literal, Node, Role, limits};

#[derive(Default)]
pub struct Size {
    nodes: usize,
    bytes: usize,
}

impl Size {
    /// Counts a node whose path has `path_length` bytes.
    pub fn add(&mut self, path_length: usize, node: &Node, kind: Option<&Kind>) {
        let values = node.values.iter().map(|(name, value)| name.len() + value.size());
        let links = node.links.iter().map(|(name, link)| name.len() + link.len());
        self.nodes += 1;
        self.bytes +=
            path_length + node.kind.len() + values.chain(links).sum::<usize>() + kind.map_or(0, ports);
    }

    /// Counts a value that a link has copied.
    pub fn add_copy(&mut self, literal: &Literal) {
        self.bytes += literal.size();
    }

    pub fn is_exceeded(&self) -> bool {
        self.nodes > limits::NODES || self.bytes > limits::EXPANDED_BYTES
    }

    pub fn check(&self) -> Result<(), Diagnostic> {
        if !self.is_exceeded() {
            return Ok(());
        }
        let excess = match self.nodes > limits::NODES {
            true => format!("{} nodes", limits::NODES),
            false => format!("{} MiB of names and values", limits::EXPANDED_BYTES >> 20),
        };
        Err(Diagnostic::error(format!("the material has more than {excess} once its groups are expanded"))
            .help("that is the limit; use fewer nodes, or fewer groups within groups")
            .at(["nodes"]))
    }
}

/// What each node of a kind holds, or searches, for its ports.
fn ports(kind: &Kind) -> usize {
    const PORT: usize = 8;
    let input = |input: &Input| {
        let names = input.choices.iter().chain(&input.variables).map(|name| 1 + name.len()).sum::<usize>();
        PORT + names + input.default.as_ref().map_or(0, Literal::size)
    };
    let Declaration { inputs, outputs, .. } = &kind.declaration;
    // These two kinds are copied for each node, with the help of the material's or the group's ports.
    let copied: usize = match kind.role {
        Role::Parameter => outputs.values().map(|output| output.help.len()).sum(),
        Role::Output => inputs.iter().map(|(name, input)| name.len() + input.help.len()).sum(),
        _ => 0,
    };
    inputs.values().map(input).sum::<usize>() + PORT * outputs.len() + copied
}
