//! Copy, paste and duplicate. What is copied is itself a material, so it travels as RON text.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{free_name, redirect};
use crate::{Diagnostic, Document, Frame, Kinds, Library, Node, Pair, Scope, check, split_link};

/// Some of a scope's nodes and frames.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part {
    /// Nodes by id.
    pub nodes: BTreeSet<String>,
    /// Frames by title.
    pub frames: BTreeSet<String>,
}

impl Document {
    /// A material of `part` alone, with the parameters and the kinds that it uses.
    pub fn copy(&self, scope: &Scope, part: &Part, library: &Library) -> Self {
        let mut copy = self.excerpt(scope, part);
        for node in copy.nodes.values_mut() {
            node.links.retain(|_, link| split_link(link).is_some_and(|(from, _)| part.nodes.contains(from)));
        }
        let used = self.kinds_used_by(copy.nodes.values());
        copy.kinds = used.into_iter().map(|name| (name.clone(), self.kinds[&name].clone())).collect();
        library.embed_into(&mut copy);
        copy
    }

    /// Adds the nodes of another material with their corner `at` a place, and says what they became.
    ///
    /// Names that are taken get a number. A parameter of the same name and type is shared.
    pub fn paste(
        &mut self,
        scope: &Scope,
        copy: &Self,
        at: Pair,
        library: &Library,
    ) -> Result<Part, Diagnostic> {
        let mut copy = copy.clone();
        copy.complete_layout(library);
        let corners = copy.layout.values().copied().chain(copy.frames.values().map(|frame| frame.at));
        let corner = corners.reduce(|a, b| Pair(a.0.min(b.0), a.1.min(b.1))).unwrap_or_default();
        self.stored(scope)?;
        // Nodes that were broken when they were cut must still come back.
        let is_broken = check(&copy, library).diagnostics.has_errors();
        let add = |document: &mut Self| {
            document.adopt_kinds(&mut copy, library);
            document.adopt(scope, copy, Pair(at.0 - corner.0, at.1 - corner.1), library)
        };
        if is_broken { add(self) } else { self.change(library, add) }
    }

    /// Adds a copy of `part`, moved `by` an offset, that reads what the original reads.
    pub fn duplicate(
        &mut self,
        scope: &Scope,
        part: &Part,
        by: Pair,
        library: &Library,
    ) -> Result<Part, Diagnostic> {
        self.adopt(scope, self.excerpt(scope, part), by, library)
    }

    /// The material's own kinds that `nodes` use, however deep in groups.
    pub(super) fn kinds_used_by<'a>(&'a self, nodes: impl Iterator<Item = &'a Node>) -> BTreeSet<String> {
        let mut open: Vec<_> = nodes.collect();
        let mut used = BTreeSet::new();
        while let Some(node) = open.pop() {
            if let Some(kind) = self.kinds.get(&node.kind)
                && used.insert(node.kind.clone())
            {
                open.extend(kind.nodes.values());
            }
        }
        used
    }

    fn excerpt(&self, scope: &Scope, part: &Part) -> Self {
        fn only<T: Clone>(all: &BTreeMap<String, T>, keys: &BTreeSet<String>) -> BTreeMap<String, T> {
            keys.iter().filter_map(|key| Some((key.clone(), all.get(key)?.clone()))).collect()
        }
        let Some(body) = self.body(scope) else { return Self::default() };
        let mut copy = Self {
            nodes: only(body.nodes, &part.nodes),
            layout: only(body.layout, &part.nodes),
            frames: only(body.frames, &part.frames),
            parameters: body.parameters.clone(),
            ..Self::default()
        };
        copy.parameters.retain(|name, _| copy.nodes.values().any(|node| node.parameter() == Some(name)));
        if copy.nodes.values().any(|node| node.kind == "output") {
            copy.outputs = body.outputs.clone();
        }
        for id in &part.nodes {
            copy.comments.extend(
                self.comments_moved(&scope.keys(&["nodes", id]), &Scope::Material.keys(&["nodes", id])),
            );
        }
        copy
    }

    /// Takes over the kinds of `copy`, under new names where ours of the same name differ.
    fn adopt_kinds(&mut self, copy: &mut Self, library: &Library) {
        let ours = Kinds::new(self, library);
        // Renaming a kind changes the groups that use it, which may then differ in turn.
        while let Some(name) = copy.kinds.iter().find_map(|(name, theirs)| {
            ours.get(name).is_ok_and(|kind| kind.declaration != *theirs).then(|| name.clone())
        }) {
            let theirs = &copy.kinds[&name];
            let to = free_name(&name, |to| {
                copy.kinds.contains_key(to) || ours.get(to).is_ok_and(|kind| kind.declaration != *theirs)
            });
            copy.move_kind(&name, &to);
        }
        self.kinds.append(&mut copy.kinds);
    }

    fn adopt(
        &mut self,
        scope: &Scope,
        mut copy: Self,
        by: Pair,
        library: &Library,
    ) -> Result<Part, Diagnostic> {
        let kinds = Kinds::new(self, library);
        let mut body = self.stored_mut(scope)?;
        let moved = |Pair(x, y)| Pair((x + by.0).round(), (y + by.1).round());
        if body.nodes.values().any(|node| node.kind == "output") {
            copy.nodes.retain(|_, node| node.kind != "output");
        } else {
            body.outputs.extend(std::mem::take(&mut copy.outputs));
        }
        let mut parameters = BTreeMap::new();
        for (name, input) in &copy.parameters {
            let to = free_name(name, |to| {
                to != name && copy.parameters.contains_key(to)
                    || body.parameters.get(to).is_some_and(|ours| ours.ty != input.ty)
            });
            body.parameters.entry(to.clone()).or_insert_with(|| input.clone());
            parameters.insert(name.as_str(), to);
        }
        let ids = body.receive(&copy.nodes);
        for (id, node) in &copy.nodes {
            let mut node = node.clone();
            redirect(&mut node, &ids);
            if let Some(to) = node.parameter().and_then(|name| parameters.get(name)) {
                node.values.insert("name".to_owned(), to.as_str().into());
            }
            if let Ok(kind) = kinds.get(&node.kind) {
                kind.keep_salt(kind.salt_of(id, &node), &ids[id], &mut node);
            }
            body.layout.extend(copy.layout.get(id).map(|&at| (ids[id].clone(), moved(at))));
            body.nodes.insert(ids[id].clone(), node);
        }
        let mut frames = BTreeSet::new();
        for (title, frame) in &copy.frames {
            frames.insert(body.add_frame(title, Frame { at: moved(frame.at), ..frame.clone() }));
        }
        for (id, to) in &ids {
            self.comments.extend(
                copy.comments_moved(&Scope::Material.keys(&["nodes", id]), &scope.keys(&["nodes", to])),
            );
        }
        Ok(Part { nodes: ids.into_values().collect(), frames })
    }
}
