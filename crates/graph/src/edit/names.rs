//! Fresh names, and keeping what refers to a name in step with it.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Body, BodyMut, Diagnostic, Document, Frame, Kind, Literal, Node, Scope, split_link};

/// `name`, or if that is taken its stem with the first free number: `cells_2`, `cells_3`…
pub fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    numbered(name, '_', is_taken)
}

fn numbered(name: &str, joint: char, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = name.rsplit_once(joint).filter(|(_, number)| number.parse::<u16>().is_ok());
    let stem = stem.map_or(name, |(stem, _)| stem);
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}{joint}{number}")));
    names.find(|name| !is_taken(name)).expect("there is always another number")
}

/// Points a node's links at the new `ids` of their nodes.
pub fn redirect(node: &mut Node, ids: &BTreeMap<String, String>) {
    for link in node.links.values_mut() {
        if let Some((to, port)) = split_link(link).and_then(|(from, port)| Some((ids.get(from)?, port))) {
            *link = format!("{to}.{port}");
        }
    }
}

impl Node {
    /// A `parameter` node that gives the parameter `name`.
    pub fn giving(name: &str) -> Self {
        Self::new("parameter").with("name", name)
    }

    /// The name of the parameter that it gives, if it is a `parameter` node.
    pub fn parameter(&self) -> Option<&str> {
        self.values.get("name").and_then(Literal::as_text).filter(|_| self.kind == "parameter")
    }
}

impl Kind {
    /// Gives a node the salt `salt` under the id `id`, and writes it down only if it must.
    pub(super) fn keep_salt(&self, salt: u32, id: &str, node: &mut Node) {
        node.salt = None;
        node.salt = (self.salt_of(id, node) != salt).then_some(salt);
    }
}

impl BodyMut<'_> {
    /// Adds a frame under `title`, or `title 2`… if that is taken, and returns the title.
    pub fn add_frame(&mut self, title: &str, frame: Frame) -> String {
        let title = numbered(title, ' ', |title| self.frames.contains_key(title));
        self.frames.insert(title.clone(), frame);
        title
    }

    /// A free id here for each of `nodes`; its own where possible.
    pub(super) fn receive(&self, nodes: &BTreeMap<String, Node>) -> BTreeMap<String, String> {
        let mut given = BTreeSet::new();
        let ids = nodes.keys().map(|id| {
            let to = free_name(id, |to| {
                self.nodes.contains_key(to) || given.contains(to) || to != id && nodes.contains_key(to)
            });
            given.insert(to.clone());
            (id.clone(), to)
        });
        ids.collect()
    }
}

impl Document {
    pub(super) fn stored(&self, scope: &Scope) -> Result<Body<'_>, Diagnostic> {
        self.body(scope).ok_or_else(not_stored)
    }

    pub(super) fn stored_mut(&mut self, scope: &Scope) -> Result<BodyMut<'_>, Diagnostic> {
        self.body_mut(scope).ok_or_else(not_stored)
    }

    /// Every node of the material and of its groups, with its id.
    pub(super) fn all_nodes_mut(&mut self) -> impl Iterator<Item = (&String, &mut Node)> {
        self.nodes.iter_mut().chain(self.kinds.values_mut().flat_map(|kind| &mut kind.nodes))
    }

    /// The comments under the keys `from`, as they would be under `to`.
    pub(super) fn comments_moved(&self, from: &[String], to: &[String]) -> Vec<(Vec<String>, Vec<String>)> {
        let moved = self
            .comments
            .iter()
            .filter_map(|(keys, lines)| Some(([to, keys.strip_prefix(from)?].concat(), lines.clone())));
        moved.collect()
    }

    /// Hands the comments under the keys `from` to the keys `to`, or drops them.
    pub(super) fn move_comments(&mut self, from: &[String], to: Option<&[String]>) {
        let moved = to.map(|to| self.comments_moved(from, to));
        self.comments.retain(|keys, _| !keys.starts_with(from));
        self.comments.extend(moved.into_iter().flatten());
    }

    /// Gives one of the material's kinds a name that is known to be free.
    pub(super) fn move_kind(&mut self, name: &str, to: &str) {
        let kind = self.kinds.remove(name);
        self.kinds.extend(kind.map(|kind| (to.to_owned(), kind)));
        for (_, node) in self.all_nodes_mut().filter(|(_, node)| node.kind == name) {
            node.kind = to.to_owned();
        }
        let keys = |name: &str| Scope::Group(name.to_owned()).keys(&[]);
        self.move_comments(&keys(name), Some(&keys(to)));
    }
}

fn not_stored() -> Diagnostic {
    Diagnostic::error("the group is not stored in this material").help("make an editable copy of it first")
}
