//! Puts one node in the place of another.

use crate::{Diagnostic, Document, Edit, Library, Node, PortType, Scope, check, split_link};

impl Document {
    /// Makes `node` the node `id`, and gives it the old one's values, sources and readers where they fit.
    pub fn replace(
        &mut self,
        scope: &Scope,
        id: &str,
        node: Node,
        library: &Library,
    ) -> Result<(), Diagnostic> {
        let readers = self.stored(scope)?.readers_of(id);
        let graph = check(self, library).graph;
        let prefix = graph.prefix_of(scope).unwrap_or_default();
        let old = self.change(library, |document| {
            let mut body = document.stored_mut(scope)?;
            for (reader, input, _) in &readers {
                body.node(reader)?.links.remove(input);
            }
            Ok(std::mem::replace(body.node(id)?, node.clone()))
        })?;
        let kind = self.node_and_kind(scope, id, library)?.1;
        let inputs = &kind.declaration.inputs;
        // An edit that does not fit is refused, and changes nothing.
        let fits = |document: &mut Self, edit| document.apply(scope, edit, library).is_ok();
        for (input, value) in old.values.into_iter().filter(|(input, _)| !node.values.contains_key(input)) {
            if inputs.contains_key(&input) {
                fits(self, Edit::Set { id: id.to_owned(), input, value: Some(value) });
            }
        }
        let namesake = |(input, from): &(&String, &String)| {
            inputs.contains_key(*input) && fits(self, Edit::link(id, input, from))
        };
        let (_, others): (Vec<_>, Vec<_>) = old.links.iter().partition(namesake);
        for (_, from) in others {
            let carried = graph.carried_by(&format!("{prefix}{from}")).unwrap_or(PortType::Generic);
            let name = split_link(from).map_or("", |(_, output)| output);
            if let Some((input, true)) =
                kind.input_for(self.node_and_kind(scope, id, library)?.0, name, carried)
            {
                fits(self, Edit::link(id, input, from));
            }
        }
        for (reader, input, output) in &readers {
            let reading = self.node_and_kind(scope, reader, library).ok().map(|(_, kind)| kind);
            let best =
                reading.and_then(|reading| kind.output_for(&reading, reading.declaration.inputs.get(input)?));
            let mut outputs = [output.as_str()].into_iter().chain(best.map(|(name, _)| name));
            outputs.any(|output| fits(self, Edit::link(reader, input, &format!("{id}.{output}"))));
        }
        Ok(())
    }
}
