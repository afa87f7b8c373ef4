//! Unpacks a group in place without changing what the material renders.

use std::collections::{BTreeMap, BTreeSet};

use super::group::rightmost;
use super::names::{free_name, redirect};
use crate::{
    Condition, Declaration, Diagnostic, Document, Frame, Input, Kinds, Library, Literal, Node, Output, Pair,
    PortType, Role, Rule, Scope, Tiling, Type, Value, check, split_link,
};

/// What comes through one of the group's ports.
#[derive(Clone)]
enum Feed {
    Link(String),
    Value(Literal, PortType),
    /// The current position.
    Here,
}

impl Document {
    /// Replaces an instance of a group by the group's nodes, and returns their ids.
    ///
    /// The kind goes too if it is the material's own and this was its last instance.
    pub fn ungroup(
        &mut self,
        scope: &Scope,
        id: &str,
        library: &Library,
    ) -> Result<BTreeSet<String>, Diagnostic> {
        let (instance, kind) = self.node_and_kind(scope, id, library)?;
        if kind.role != Role::Group || instance.muted {
            let problem = if instance.muted { "is muted" } else { "is not a group" };
            return Err(Diagnostic::error(format!("`{id}` {problem}")));
        }
        let (instance, inside) = (instance.clone(), Scope::Group(kind.name.clone()));
        let mut laid_out = self.clone();
        laid_out.kinds.insert(kind.name.clone(), kind.declaration.clone());
        laid_out.complete_layout(library);
        let group = &laid_out.kinds[&kind.name];
        let mut members = group.nodes.clone();
        members.retain(|_, node| !matches!(node.kind.as_str(), "parameter" | "output"));
        let corners = group.layout.iter().filter(|(id, _)| members.contains_key(*id)).map(|(_, at)| at);
        let last = rightmost(corners).unwrap_or_default();
        let at = laid_out.stored(scope)?.layout[id];
        let moved = |Pair(x, y)| Pair(x - last.0 + at.0, y - last.1 + at.1);
        let graph = check(self, library).graph;
        let prefix = graph.prefix_of(scope).unwrap_or_default();
        let kinds = Kinds::new(self, library);
        let readers = self.stored(scope)?.readers_of(id);

        self.change(library, |document| {
            document.apply_unchecked(scope, crate::Edit::Remove { id: id.to_owned() }, library)?;
            let mut body = document.stored_mut(scope)?;
            let ids = body.receive(&members);
            for (old, node) in &members {
                let mut node = node.clone();
                node.links.retain(|_, link| split_link(link).is_some_and(|(from, _)| ids.contains_key(from)));
                redirect(&mut node, &ids);
                let own = kinds.get(&node.kind)?;
                let is_seeded = own.declaration.inputs.values().any(|input| input.ty == PortType::Seed);
                if is_seeded || own.role == Role::Group {
                    let salt = kind.salt_of(id, &instance).wrapping_add(own.salt_of(old, &node));
                    own.keep_salt(salt, &ids[old], &mut node);
                }
                body.nodes.insert(ids[old].clone(), node);
                body.layout.insert(ids[old].clone(), moved(group.layout[old]));
            }
            for (title, frame) in &group.frames {
                body.add_frame(title, Frame { at: moved(frame.at), ..frame.clone() });
            }

            let mut splice = Splice { document, scope, library, added: ids.values().cloned().collect() };
            // By the id of the `parameter` node that gave each.
            let mut given = BTreeMap::new();
            for (giver, name) in group.nodes.iter().filter_map(|(id, node)| Some((id, node.parameter()?))) {
                let Some(port) = group.inputs.get(name) else { continue };
                let feed = match instance.links.get(name) {
                    Some(link) => {
                        let carried = graph.carried_by(&format!("{prefix}{link}"));
                        splice.converted(Feed::Link(link.clone()), carried, port.ty)?
                    }
                    None => unlinked(instance.values.get(name), port)?,
                };
                for (reader, input, _) in group.body().readers_of(giver) {
                    ids.get(&reader).map(|reader| splice.plug(&feed, reader, &input)).transpose()?;
                }
                given.insert(giver.as_str(), feed);
            }
            let mut out =
                group.nodes.values().find(|node| node.kind == "output").cloned().unwrap_or_default();
            let inner_links = out.links.clone();
            redirect(&mut out, &ids);
            for (name, output) in
                group.outputs.iter().filter(|(name, _)| readers.iter().any(|r| r.2 == **name))
            {
                let feed = match inner_links.get(name) {
                    Some(link) => {
                        let passed = split_link(link).and_then(|(from, _)| given.get(from)).cloned();
                        let feed = passed.unwrap_or_else(|| Feed::Link(out.links[name].clone()));
                        splice.converted(
                            feed,
                            graph.carried_by(&format!("{prefix}{id}.{link}")),
                            output.ty,
                        )?
                    }
                    None => unlinked(out.values.get(name), &Input { ty: output.ty, ..Input::default() })?,
                };
                for (reader, input, _) in readers.iter().filter(|reader| reader.2 == *name) {
                    splice.plug(&feed, reader, input)?;
                }
            }

            let added = splice.added;
            for (old, new) in &ids {
                let comments =
                    document.comments_moved(&inside.keys(&["nodes", old]), &scope.keys(&["nodes", new]));
                document.comments.extend(comments);
            }
            if !document.all_nodes_mut().any(|(_, node)| node.kind == kind.name) {
                document.kinds.remove(&kind.name);
                document.move_comments(&inside.keys(&[]), None);
            }
            document.complete_layout(library);
            Ok(added)
        })
    }
}

/// What a port with no link gives, spelt so that it has the same type wherever it is put.
fn unlinked(value: Option<&Literal>, port: &Input) -> Result<Feed, Diagnostic> {
    if value.is_none() && port.ty == PortType::Position {
        return Ok(Feed::Here);
    }
    let literal = value.cloned().unwrap_or_else(|| port.default_literal());
    let parsed = Value::parse(&literal, port)?;
    let anywhere = Value::parse(&literal, &Input { ty: PortType::Generic, ..Input::default() });
    let is_two_numbers = literal.as_list().is_some_and(|items| items.len() == 2);
    let literal = match parsed.components() {
        [] => literal,
        _ if anywhere.is_ok_and(|value| value == parsed) && !is_two_numbers => literal,
        numbers => Literal::List(numbers.iter().map(|&number| number.into()).collect()),
    };
    Ok(Feed::Value(literal, port.ty))
}

/// Rewires the scope that a group is unpacked into.
struct Splice<'a> {
    document: &'a mut Document,
    scope: &'a Scope,
    library: &'a Library,
    added: BTreeSet<String>,
}

impl Splice<'_> {
    /// Adds a node, and returns its id.
    fn add(&mut self, node: Node) -> Result<String, Diagnostic> {
        let id = self.document.stored(self.scope)?.free_id(&node.kind);
        self.document.stored_mut(self.scope)?.nodes.insert(id.clone(), node);
        self.added.insert(id.clone());
        Ok(id)
    }

    /// A feed as it leaves a port of type `to`.
    fn converted(&mut self, feed: Feed, carried: Option<PortType>, to: PortType) -> Result<Feed, Diagnostic> {
        let carried = carried.and_then(|carried| carried.field_type(Type::Float));
        match carried.and_then(|carried| to.field_type(carried).filter(|&to| to != carried)) {
            Some(to) => self.held(&feed, to),
            None => Ok(feed),
        }
    }

    /// A feed after a node that does nothing but give it a type.
    fn held(&mut self, feed: &Feed, ty: Type) -> Result<Feed, Diagnostic> {
        let declaration = converter(ty);
        let kinds = Kinds::new(self.document, self.library);
        let name = free_name(&format!("as_{ty}"), |name| {
            kinds.get(name).is_ok_and(|kind| kind.declaration != declaration)
        });
        self.document.kinds.insert(name.clone(), declaration);
        let node = match feed {
            Feed::Value(literal, _) => Node::new(&name).with("input", literal.clone()),
            Feed::Link(link) => Node::new(&name).linked("input", link),
            Feed::Here => Node::new(&name).linked("input", &self.position()?),
        };
        Ok(Feed::Link(format!("{}.result", self.add(node)?)))
    }

    fn position(&mut self) -> Result<String, Diagnostic> {
        Ok(format!("{}.position", self.add(Node::new("position"))?))
    }

    fn plug(&mut self, feed: &Feed, reader: &str, input: &str) -> Result<(), Diagnostic> {
        let (_, kind) = self.document.node_and_kind(self.scope, reader, self.library)?;
        let Some(port) = kind.declaration.inputs.get(input) else { return Ok(()) };
        let feed = match feed {
            Feed::Here if port.ty != PortType::Position => Feed::Link(self.position()?),
            // A link may deliver what no value may be: a colour to a float, or a number out of range.
            Feed::Value(literal, ty)
                if let Some(field) = ty.field_type(literal_type(literal))
                    && (Value::parse(literal, port).is_err()
                        || port.ty == PortType::Seed
                        || field == Type::Material && port.ty != PortType::Material) =>
            {
                self.held(feed, field)?
            }
            _ => feed.clone(),
        };
        let node = self.document.stored_mut(self.scope)?.nodes.entry(reader.to_owned()).or_default();
        match feed {
            Feed::Link(link) => drop(node.links.insert(input.to_owned(), link)),
            Feed::Value(literal, _) => drop(node.values.insert(input.to_owned(), literal)),
            Feed::Here => drop(node.values.remove(input)),
        }
        Ok(())
    }
}

/// The type that a generic input gives a literal.
pub(super) fn literal_type(literal: &Literal) -> Type {
    let value = Value::parse(literal, &Input { ty: PortType::Generic, ..Input::default() });
    value.ok().and_then(|value| value.field_type()).unwrap_or(Type::Float)
}

fn converter(ty: Type) -> Declaration {
    let wgsl = ["f32", "vec3f", "vec4f", "Material"][ty as usize];
    Declaration {
        title: format!("As {ty}"),
        category: "Value".to_owned(),
        help: format!("Turns its input into a {ty}, as the port of a group did."),
        inputs: [("input".to_owned(), Input { ty: ty.into(), ..Input::default() })].into(),
        outputs: [("result".to_owned(), Output { ty: ty.into(), ..Output::default() })].into(),
        cost: Some(0),
        tiling: vec![Rule {
            gives: Tiling::Position,
            when: [("input".to_owned(), Condition::Position)].into(),
        }],
        wgsl: format!("fn result(input: {wgsl}) -> {wgsl} {{\n    return input;\n}}\n"),
        ..Declaration::default()
    }
}
