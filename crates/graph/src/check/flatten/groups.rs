//! Expands one use of a group in place. This is the only recursion, and its depth is limited.

use super::{Flattener, Instance, Wire, Wires};
use crate::{Diagnostic, Document, Field, FlatInput, FlatNode, Kind, PortType, Role, Scope, Space, limits};

impl Flattener<'_> {
    pub(super) fn place_group(
        &mut self,
        path: &str,
        kind: &Kind,
        salt: u32,
        inputs: Vec<(Wire, bool)>,
    ) -> Result<Wires, Diagnostic> {
        if let Some(first) = self.groups.iter().position(|group| *group == kind.name) {
            let chain = self.groups[first..].join("` → `");
            return Err(Diagnostic::error(format!("the group contains itself: `{chain}` → `{}`", kind.name))
                .help("remove this node"));
        }
        if self.groups.len() == limits::GROUP_DEPTH {
            return Err(Diagnostic::error(format!("groups nest more than {} deep", limits::GROUP_DEPTH))
                .help("ungroup some of them"));
        }
        let body = kind.declaration.body();
        let ports = inputs.into_iter().zip(body.parameters);
        let parameters =
            ports.map(|((wire, _), (name, input))| Some(self.convert(wire, input.ty, path, name))).collect();
        self.groups.push(kind.name.clone());
        let scope = Scope::Group(kind.name.clone());
        let mut results =
            self.expand(&Instance { scope, body, prefix: format!("{path}."), salt, parameters });
        self.groups.pop();
        results.resize(body.outputs.len(), None);
        let results = results.into_iter().zip(body.outputs);
        Ok(results.map(|(wire, (name, output))| Some(self.convert(wire?, output.ty, path, name))).collect())
    }

    /// Gives a wire the type of the group's port that it crosses.
    fn convert(&mut self, wire: Wire, to: PortType, path: &str, port: &str) -> Wire {
        match (wire.field(), Kind::builtin("reroute")) {
            (Some(Field { source, ty }), Some(kind)) if to.field_type(*ty).is_some_and(|to| to != *ty) => {
                let node = FlatNode {
                    path: format!("{path}.{port}"),
                    kind,
                    generic: to.field_type(*ty).unwrap_or(*ty),
                    inputs: vec![FlatInput { source: source.clone(), given: true }],
                    salt: 0,
                };
                self.push(node).swap_remove(0).unwrap_or(wire)
            }
            _ => wire,
        }
    }

    /// Checks the material's own kinds that no node uses, leaving the graph as it is.
    pub(super) fn check_unused_kinds(&mut self, document: &Document) {
        let unused: Vec<_> = document.kinds.keys().filter(|name| !self.sound.contains_key(*name)).collect();
        if unused.is_empty() {
            return;
        }
        let graph = self.graph.clone();
        self.graph.space = Space::Tile;
        for name in unused {
            // One that an earlier kind uses has been checked with it.
            if !self.sound.contains_key(name)
                && let Ok(kind) = self.kinds.get(name)
                && self.is_sound(&kind)
                && kind.role == Role::Group
            {
                let defaults =
                    kind.declaration.inputs.values().flat_map(Wire::default_of).map(|wire| (wire, false));
                let outcome = self.place_group(name, &kind, 0, defaults.collect());
                self.problems.extend(outcome.err().map(|error| error.at(["kinds", name])));
            }
        }
        self.graph = graph;
    }
}
