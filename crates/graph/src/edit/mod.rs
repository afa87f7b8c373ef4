//! Changes to a document that never add an error, and their history.

mod arrange;
mod card;
mod clipboard;
mod group;
mod history;
mod images;
mod names;
mod own_kinds;
mod ports;
mod replace;
mod ungroup;
mod unused;
mod wiring;

pub use arrange::Alignment;
pub use card::{Card, Shape};
pub use clipboard::Part;
pub use history::History;
pub use images::image_path;
pub(crate) use names::free_name;
pub use unused::upstream;

use crate::{
    BodyMut, Diagnostic, Document, Kinds, Library, Literal, Node, Pair, Role, Scope, Value, check,
    split_link, suggest,
};

/// One change to the nodes of a material or of one of its groups.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Edit {
    /// Adds `node` under a new `id`, with its corner `at` a place on the canvas.
    Add { id: String, node: Node, at: Pair },
    /// Removes a node and the links from it.
    Remove { id: String },
    /// Gives a node a new id, which links, layout and comments follow. The look does not change.
    Rename { id: String, to: String },
    /// Puts a node's corner at a new place.
    Move { id: String, to: Pair },
    /// Links an input `from` a `"node.output"`, or unlinks it.
    Link { id: String, input: String, from: Option<String> },
    /// Gives an input a value, or returns it to its default.
    Set { id: String, input: String, value: Option<Literal> },
    /// Mutes a node, or lets it work again.
    Mute { id: String, muted: bool },
}

impl Document {
    /// Makes an edit, or says why not and changes nothing.
    pub fn apply(&mut self, scope: &Scope, edit: Edit, library: &Library) -> Result<(), Diagnostic> {
        match edit {
            // These must work however broken the document is or becomes.
            Edit::Move { .. } | Edit::Remove { .. } | Edit::Link { from: None, .. } => {
                self.apply_unchecked(scope, edit, library)
            }
            Edit::Set { ref id, ref input, value: Some(ref value) }
                if self.is_plain_value(scope, id, input, value, library) =>
            {
                self.apply_unchecked(scope, edit, library)
            }
            _ => self.change(library, |document| document.apply_unchecked(scope, edit, library)),
        }
    }

    /// Whether a value suits its input and leaves every type as it was, so that a drag needs no check.
    fn is_plain_value(
        &self,
        scope: &Scope,
        id: &str,
        input: &str,
        value: &Literal,
        library: &Library,
    ) -> bool {
        let Ok((node, kind)) = self.node_and_kind(scope, id, library) else { return false };
        let Some(port) = kind.declaration.inputs.get(input).filter(|_| kind.role == Role::Code) else {
            return false;
        };
        let type_of = |literal| Value::parse(literal, port).map(|value| value.field_type());
        let default = port.default_literal();
        type_of(value).is_ok_and(|ty| type_of(node.values.get(input).unwrap_or(&default)) == Ok(ty))
    }

    /// Makes any change as a whole, unless it fails or leaves more errors than there were.
    pub fn change<T>(
        &mut self,
        library: &Library,
        change: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let mut changed = self.clone();
        let result = change(&mut changed)?;
        let after = check(&changed, library).diagnostics;
        if after.has_errors() {
            let before = check(self, library).diagnostics;
            if after.errors().count() > before.errors().count()
                && let Some(new) = after.errors().find(|error| !before.contains(error))
            {
                return Err(new.clone());
            }
        }
        *self = changed;
        Ok(result)
    }

    /// Makes an edit even if it adds errors: a step within [`Self::change`].
    pub fn apply_unchecked(
        &mut self,
        scope: &Scope,
        edit: Edit,
        library: &Library,
    ) -> Result<(), Diagnostic> {
        let renamed_kind = match &edit {
            Edit::Rename { id, .. } => {
                let node = self.body(scope).and_then(|body| body.nodes.get(id));
                node.and_then(|node| Kinds::new(self, library).get(&node.kind).ok())
            }
            _ => None,
        };
        let mut body = self.stored_mut(scope)?;
        match edit {
            Edit::Add { id, node, at } => {
                body.require_free(&id)?;
                body.layout.insert(id.clone(), at);
                body.nodes.insert(id, node);
            }
            Edit::Remove { id } => {
                body.node(&id)?;
                body.nodes.remove(&id);
                body.layout.remove(&id);
                for node in body.nodes.values_mut() {
                    node.links.retain(|_, link| split_link(link).is_none_or(|(from, _)| from != id));
                }
                self.move_comments(&scope.keys(&["nodes", &id]), None);
            }
            Edit::Rename { id, to } if id == to => {}
            Edit::Rename { id, to } => {
                body.require_free(&to)?;
                let node = body.node(&id)?;
                if let Some(kind) =
                    renamed_kind.filter(|kind| kind.salt_of(&id, node) != kind.salt_of(&to, node))
                {
                    node.salt = Some(kind.salt_of(&id, node));
                }
                body.rename(&id, &to);
                self.move_comments(&scope.keys(&["nodes", &id]), Some(&scope.keys(&["nodes", &to])));
            }
            Edit::Move { id, to } => {
                body.node(&id)?;
                body.layout.insert(id, to);
            }
            Edit::Link { id, input, from: Some(from) } => drop(body.node(&id)?.links.insert(input, from)),
            Edit::Link { id, input, from: None } => drop(body.node(&id)?.links.remove(&input)),
            Edit::Set { id, input, value: Some(value) } => drop(body.node(&id)?.values.insert(input, value)),
            Edit::Set { id, input, value: None } => drop(body.node(&id)?.values.remove(&input)),
            Edit::Mute { id, muted } => body.node(&id)?.muted = muted,
        }
        Ok(())
    }
}

impl BodyMut<'_> {
    fn node(&mut self, id: &str) -> Result<&mut Node, Diagnostic> {
        if !self.nodes.contains_key(id) {
            return Err(
                Diagnostic::error(format!("there is no node `{id}`")).help(suggest(id, self.nodes.keys()))
            );
        }
        Ok(self.nodes.get_mut(id).expect("just found"))
    }

    fn require_free(&self, id: &str) -> Result<(), Diagnostic> {
        if self.nodes.contains_key(id) {
            return Err(
                Diagnostic::error(format!("a node is already called `{id}`")).help("choose another id")
            );
        }
        Ok(())
    }

    fn rename(&mut self, id: &str, to: &str) {
        let (node, corner) = (self.nodes.remove(id), self.layout.remove(id));
        self.nodes.extend(node.map(|node| (to.to_owned(), node)));
        self.layout.extend(corner.map(|corner| (to.to_owned(), corner)));
        let ids = [(id.to_owned(), to.to_owned())].into();
        self.nodes.values_mut().for_each(|node| names::redirect(node, &ids));
    }
}
