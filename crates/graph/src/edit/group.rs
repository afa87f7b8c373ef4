//! Packs nodes into a group without changing what the material renders.

use std::collections::{BTreeMap, BTreeSet};

use super::names::free_name;
use crate::{
    Body, Card, Declaration, Diagnostic, Document, Graph, Input, Kinds, Library, Node, Output, Pair,
    PortType, Scope, check, split_link,
};

/// How far a group's `parameter` and `output` nodes stand from the rest.
const PORT_GAP: f64 = Card::WIDTH + 80.0;

impl Document {
    /// Replaces nodes by one instance of a new group kind, and returns its id.
    ///
    /// `parameter` and `output` nodes stay outside. Links across the border become ports.
    pub fn group(
        &mut self,
        scope: &Scope,
        ids: &BTreeSet<String>,
        library: &Library,
    ) -> Result<String, Diagnostic> {
        let mut laid_out = self.clone();
        laid_out.complete_layout(library);
        let body = laid_out.stored(scope)?;
        let mut group = Declaration { category: "Group".to_owned(), ..Declaration::default() };
        for (id, node) in body.nodes.iter().filter(|(id, _)| ids.contains(*id)) {
            if !matches!(node.kind.as_str(), "parameter" | "output") {
                group.nodes.insert(id.clone(), node.clone());
                group.layout.insert(id.clone(), body.layout[id]);
            }
        }
        let members: BTreeSet<_> = group.nodes.keys().cloned().collect();
        let Some(last) = rightmost(group.layout.values()) else {
            return Err(Diagnostic::error("there is nothing to group")
                .help("select nodes other than parameters and the output"));
        };
        let first = group.layout.values().copied().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or(last);
        let kinds = Kinds::new(self, library);
        let name = free_name("group", |name| kinds.get(name).is_ok());
        let id = body.free_id(&name);
        let border = Border { graph: check(self, library).graph, scope, body };

        // With no salt of its own the instance leaves every seed inside as it was.
        let mut instance = Node { salt: Some(0), ..Node::new(&name) };
        instance.links = border.add_inputs(&mut group, Pair(first.0 - PORT_GAP, first.1 + Card::ROWS_TOP))?;
        let readers = border.add_outputs(&mut group, &members, Pair(last.0 + PORT_GAP, last.1))?;
        let grouped = self.change(library, |document| {
            let inside = Scope::Group(name.clone());
            document.kinds.insert(name.clone(), group);
            let body = document.stored_mut(scope)?;
            body.nodes.retain(|id, _| !members.contains(id));
            body.layout.retain(|id, _| !members.contains(id));
            for (reader, input, output) in readers {
                body.nodes.entry(reader).or_default().links.insert(input, format!("{id}.{output}"));
            }
            body.nodes.insert(id.clone(), instance);
            body.layout.insert(id.clone(), last);
            for id in &members {
                document.move_comments(&scope.keys(&["nodes", id]), Some(&inside.keys(&["nodes", id])));
            }
            Ok(id)
        });
        grouped.map_err(|error| match error.message.contains("cycle") {
            true => Diagnostic::error("a wire leaves these nodes and comes back to them")
                .help("select the nodes in between too"),
            false => error,
        })
    }
}

/// An instance stands where the rightmost of its nodes stood, so its wires still run forwards.
pub(super) fn rightmost<'a>(corners: impl Iterator<Item = &'a Pair>) -> Option<Pair> {
    corners.copied().max_by(|a, b| a.0.total_cmp(&b.0))
}

/// The scope around a new group, as it was before.
struct Border<'a> {
    graph: Graph,
    scope: &'a Scope,
    body: Body<'a>,
}

impl Border<'_> {
    /// The type of a port through which a link passes unchanged.
    fn port_type(&self, link: &str) -> Result<PortType, Diagnostic> {
        let path = format!("{}{link}", self.graph.prefix_of(self.scope).unwrap_or_default());
        match self.graph.field(&path) {
            // Within a group the type may differ from one instance to the next.
            Ok(_) if *self.scope != Scope::Material => Ok(PortType::Generic),
            Ok(field) => Ok(field.ty.into()),
            Err(_) => Err(Diagnostic::error(format!("`{link}` gives nothing to pass in or out of a group"))
                .help("unmute or repair that node first")),
        }
    }

    /// Gives the group an input for each output that it reads from outside, and returns their links.
    fn add_inputs(
        &self,
        group: &mut Declaration,
        mut at: Pair,
    ) -> Result<BTreeMap<String, String>, Diagnostic> {
        let mut members: Vec<_> = group.nodes.clone().into_iter().collect();
        members.sort_by(|a, b| group.layout[&a.0].1.total_cmp(&group.layout[&b.0].1));
        let is_member = |id: &str| members.iter().any(|(member, _)| member == id);
        let (mut links, mut givers) = (BTreeMap::new(), BTreeMap::new());
        for (id, node) in &members {
            for (input, link) in &node.links {
                let Some((from, output)) = split_link(link).filter(|(from, _)| !is_member(from)) else {
                    continue;
                };
                if !givers.contains_key(link) {
                    let parameter = self.body.nodes.get(from).and_then(Node::parameter);
                    let (name, port) =
                        match parameter.and_then(|name| self.body.parameters.get_key_value(name)) {
                            Some((name, port)) => (name.as_str(), port.clone()),
                            None => (
                                telling_name([input, output, from]),
                                Input { ty: self.port_type(link)?, ..Input::default() },
                            ),
                        };
                    let name = free_name(name, |name| group.inputs.contains_key(name));
                    let giver = group.body().free_id(&name);
                    group.nodes.insert(giver.clone(), Node::giving(&name));
                    group.layout.insert(giver.clone(), at);
                    at.1 += 40.0;
                    group.inputs.insert(name.clone(), port);
                    links.insert(name, link.clone());
                    givers.insert(link, format!("{giver}.value"));
                }
                group.nodes.entry(id.clone()).or_default().links.insert(input.clone(), givers[link].clone());
            }
        }
        Ok(links)
    }

    /// Gives the group an output for each that is read from outside, or else its last node's first.
    /// Returns each reader, its input and the group's output that it must now read.
    fn add_outputs(
        &self,
        group: &mut Declaration,
        members: &BTreeSet<String>,
        at: Pair,
    ) -> Result<Vec<(String, String, String)>, Diagnostic> {
        let mut out = Node::new("output");
        let mut pass_out = |id: &str, port: &str| {
            let link = format!("{id}.{port}");
            if let Some((name, _)) = out.links.iter().find(|(_, known)| **known == link) {
                return Ok(name.clone());
            }
            let name = free_name(port, |name| group.outputs.contains_key(name));
            group.outputs.insert(name.clone(), Output { ty: self.port_type(&link)?, ..Output::default() });
            out.links.insert(name.clone(), link);
            Ok::<_, Diagnostic>(name)
        };
        let mut readers = Vec::new();
        for id in members {
            for (reader, input, port) in self.body.readers_of(id) {
                if !members.contains(&reader) {
                    readers.push((reader, input, pass_out(id, &port)?));
                }
            }
        }
        if readers.is_empty()
            && let Some(last) = members.iter().find(|id| self.body.readers_of(id).is_empty())
            && let Some(prefix) = self.graph.prefix_of(self.scope)
            && let Some(placement) = self.graph.placements.get(&format!("{prefix}{last}"))
            && let Some((port, _)) = placement.kind.declaration.outputs.first()
        {
            // Nothing reads it, so a node that gives nothing does no harm.
            _ = pass_out(last, port);
        }
        let id = group.body().free_id("out");
        group.nodes.insert(id.clone(), out);
        group.layout.insert(id, at);
        Ok(readers)
    }
}

/// The first of some names that says what a wire carries, as `a` and `result` do not.
fn telling_name(names: [&str; 3]) -> &str {
    let tells = |name: &&str| name.len() > 1 && !matches!(*name, "input" | "result" | "value");
    names.into_iter().find(tells).unwrap_or(names[0])
}
