//! Which ports fit one another, and edits that keep a chain of nodes connected.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{
    Body, Diagnostic, Document, Edit, Graph, Input, Kind, Kinds, Library, Node, PortType, Role, Scope, Type,
    check, split_link,
};

impl Kind {
    /// Whether an output of type `carried` can be linked to one of this kind's inputs.
    pub fn accepts(&self, input: &Input, carried: PortType) -> bool {
        let widest = self.declaration.generic_types().iter().max().filter(|_| self.role == Role::Code);
        let wanted = input.ty.field_type(widest.copied().unwrap_or(Type::Material)).unwrap_or(Type::Float);
        match carried.field_type(Type::Float) {
            Some(ty) => input.takes_fields() && ty.converts_to(wanted),
            None => input.ty == carried,
        }
    }

    /// The free input of `node` that best takes the output `name` of type `carried`, and whether it
    /// is what the kind mainly works on.
    pub fn input_for(&self, node: &Node, name: &str, carried: PortType) -> Option<(&str, bool)> {
        let channel = match carried {
            PortType::Float => "height",
            PortType::Color => "base_color",
            _ => "material",
        };
        let is_surface = matches!(self.role, Role::Output | Role::Bundle);
        let inputs = self.declaration.inputs.iter().filter(|(own, input)| {
            self.accepts(input, carried) && self.input_matters(node, input) && !node.links.contains_key(*own)
        });
        let ranked = inputs.enumerate().map(|(place, (own, input))| {
            let same_type = input.ty.field_type(Type::Float) == carried.field_type(Type::Float);
            let rank = match input.ty {
                _ if is_surface && own == name => 0,
                _ if name == "mask" && matches!(own.as_str(), "mask" | "factor") => 0,
                _ if is_surface && own == channel => 1,
                PortType::Material if !same_type => 6,
                _ if input.carries_the_pattern() || own == "input" => 2,
                PortType::Position | PortType::Color if same_type && place == 0 => 3,
                PortType::Position | PortType::Seed => 7,
                _ if same_type => 4,
                _ => 5,
            };
            (rank, own.as_str())
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(rank, own)| (own, rank <= 3))
    }

    /// The output that best feeds `reader`'s `input`, and whether it needs no conversion.
    pub fn output_for(&self, reader: &Self, input: &Input) -> Option<(&str, bool)> {
        let outputs = self.declaration.outputs.iter().filter(|(_, output)| reader.accepts(input, output.ty));
        let ranked = outputs.map(|(name, output)| {
            let same_type = output.ty.field_type(Type::Float) == input.ty.field_type(Type::Float);
            (name.as_str(), same_type || [output.ty, input.ty].contains(&PortType::Generic))
        });
        ranked.min_by_key(|(_, exact)| !exact)
    }
}

impl Graph {
    /// What comes before the ids of a scope's nodes in [`Self::placements`], in its first instance.
    pub fn prefix_of(&self, scope: &Scope) -> Option<String> {
        let Scope::Group(name) = scope else { return Some(String::new()) };
        let instances = self.placements.iter().filter(|(_, placement)| placement.kind.name == *name);
        instances.map(|(path, _)| format!("{path}.")).min()
    }

    /// The type that the output `"path.port"` really carries.
    pub fn carried_by(&self, link: &str) -> Option<PortType> {
        let (path, port) = split_link(link)?;
        let placement = self.placements.get(path)?;
        let (index, _, output) = placement.kind.declaration.outputs.get_full(port)?;
        Some(placement.outputs[index].as_ref().map_or(output.ty, |field| field.ty.into()))
    }
}

impl Body<'_> {
    /// The node, input and output of each link from the node `id`.
    pub fn readers_of(&self, id: &str) -> Vec<(String, String, String)> {
        let links = self.nodes.iter().flat_map(|(to, node)| node.links.iter().map(move |link| (to, link)));
        let readers = links.filter_map(|(to, (input, link))| {
            let (_, output) = split_link(link).filter(|(from, _)| *from == id)?;
            Some((to.clone(), input.clone(), output.to_owned()))
        });
        readers.collect()
    }
}

impl Document {
    /// Links the unwired node `id` into the wire that ends at `reader`'s `input`.
    pub fn insert_on_wire(
        &mut self,
        scope: &Scope,
        id: &str,
        (reader, input): (&str, &str),
        library: &Library,
    ) -> Result<(), Diagnostic> {
        let (node, kind) = self.node_and_kind(scope, id, library)?;
        let (reading, reader_kind) = self.node_and_kind(scope, reader, library)?;
        let (Some(from), Some(port)) = (reading.links.get(input), reader_kind.declaration.inputs.get(input))
        else {
            return Err(Diagnostic::error(format!("no wire ends at `{reader}.{input}`")));
        };
        let graph = check(self, library).graph;
        let carried = graph.prefix_of(scope).and_then(|prefix| graph.carried_by(&format!("{prefix}{from}")));
        let name = split_link(from).map_or("", |(_, output)| output);
        let way_in = kind.input_for(node, name, carried.unwrap_or(PortType::Generic));
        let (Some((way_in, _)), Some((way_out, _))) = (way_in, kind.output_for(&reader_kind, port)) else {
            return Err(Diagnostic::error(format!("{} has no ports that fit this wire", kind.title())));
        };
        let edits = [Edit::link(id, way_in, from), Edit::link(reader, input, &format!("{id}.{way_out}"))];
        self.change(library, |document| {
            edits.into_iter().try_for_each(|edit| document.apply_unchecked(scope, edit, library))
        })
    }

    /// Removes nodes, and hands what each of them read to the nodes that read it, where that fits.
    pub fn dissolve(&mut self, scope: &Scope, ids: &BTreeSet<String>, library: &Library) {
        for id in ids {
            for (reader, input, sources) in self.bypasses(scope, id, library).unwrap_or_default() {
                sources
                    .iter()
                    .any(|from| self.apply(scope, Edit::link(&reader, &input, from), library).is_ok());
            }
            // It fails only for a node that is not there.
            _ = self.apply(scope, Edit::Remove { id: id.clone() }, library);
        }
    }

    /// Each reader of a node and its input, with the links that could stand in for the node, best first.
    fn bypasses(
        &self,
        scope: &Scope,
        id: &str,
        library: &Library,
    ) -> Option<Vec<(String, String, Vec<String>)>> {
        let (node, kind) = self.node_and_kind(scope, id, library).ok()?;
        let bypasses = self.body(scope)?.readers_of(id).into_iter().map(|(reader, input, output)| {
            let gives = kind.declaration.outputs.get(&output).map(|output| output.ty);
            let mut ports: Vec<_> = kind.declaration.inputs.iter().collect();
            ports.retain(|(name, port)| port.ty != PortType::Position || **name == output);
            ports.sort_by_key(|(name, port)| {
                (**name != output, !port.carries_the_pattern() && *name != "input", Some(port.ty) != gives)
            });
            let is_parameter = |link: &&String| {
                let source = split_link(link).and_then(|(from, _)| self.body(scope)?.nodes.get(from));
                source.is_some_and(|source| source.kind == "parameter")
            };
            // A parameter that tuned the node is no stand-in for its result.
            let links = ports.iter().filter_map(|(name, port)| {
                node.links
                    .get(*name)
                    .filter(|link| port.carries_the_pattern() || !is_parameter(link))
                    .cloned()
            });
            (reader, input, links.collect())
        });
        Some(bypasses.collect())
    }

    pub(super) fn node_and_kind(
        &self,
        scope: &Scope,
        id: &str,
        library: &Library,
    ) -> Result<(&Node, Arc<Kind>), Diagnostic> {
        let body = self.stored(scope)?;
        let node = body.nodes.get(id).ok_or_else(|| Diagnostic::error(format!("there is no node `{id}`")))?;
        Ok((node, Kinds::new(self, library).of_node(node, scope, body)?))
    }
}

impl Edit {
    /// Links the input of the node `id` from a `"node.output"`.
    pub fn link(id: &str, input: &str, from: &str) -> Self {
        Self::Link { id: id.to_owned(), input: input.to_owned(), from: Some(from.to_owned()) }
    }
}
