//! The sets of nodes in a document: the material's own, and each group's.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use crate::{Declaration, Document, Frame, Input, Node, Output, Pair};

/// Which of a document's sets of nodes is meant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scope {
    /// The material's own.
    #[default]
    Material,
    /// Those of the group kind with this name.
    Group(String),
}

impl Scope {
    /// The keys that lead from the top of a file to `rest` in this scope.
    pub fn keys(&self, rest: &[&str]) -> Vec<String> {
        let prefix = match self {
            Self::Material => &[][..],
            Self::Group(name) => &["kinds", name.as_str()],
        };
        prefix.iter().chain(rest).map(|&key| key.to_owned()).collect()
    }
}

/// What a material and a group have in common.
#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    /// What `parameter` nodes give: the material's parameters or the group's inputs.
    pub parameters: &'a IndexMap<String, Input>,
    /// What the `output` node takes: the material's extra outputs or the group's outputs.
    pub outputs: &'a IndexMap<String, Output>,
    /// Nodes by id.
    pub nodes: &'a BTreeMap<String, Node>,
    /// The corner of each node.
    pub layout: &'a BTreeMap<String, Pair>,
    /// Frames and notes.
    pub frames: &'a BTreeMap<String, Frame>,
}

/// A [`Body`] to change.
#[derive(Debug)]
#[expect(missing_docs, reason = "the fields are Body's")]
pub struct BodyMut<'a> {
    pub parameters: &'a mut IndexMap<String, Input>,
    pub outputs: &'a mut IndexMap<String, Output>,
    pub nodes: &'a mut BTreeMap<String, Node>,
    pub layout: &'a mut BTreeMap<String, Pair>,
    pub frames: &'a mut BTreeMap<String, Frame>,
}

impl Body<'_> {
    /// `stem`, or `stem_2`, `stem_3`… if a node has that id.
    pub fn free_id(&self, stem: &str) -> String {
        crate::edit::free_name(&stem.replace(['.', '='], "_"), |id| self.nodes.contains_key(id))
    }
}

impl Document {
    /// The material's own nodes.
    pub fn top(&self) -> Body<'_> {
        let Self { parameters, outputs, nodes, layout, frames, .. } = self;
        Body { parameters, outputs, nodes, layout, frames }
    }

    /// The nodes of a scope, unless it names a group that the material does not embed.
    pub fn body(&self, scope: &Scope) -> Option<Body<'_>> {
        match scope {
            Scope::Material => Some(self.top()),
            Scope::Group(name) => self.kinds.get(name).map(Declaration::body),
        }
    }

    /// [`Self::body`], to change.
    pub fn body_mut(&mut self, scope: &Scope) -> Option<BodyMut<'_>> {
        let (parameters, outputs, nodes, layout, frames) = match scope {
            Scope::Material => {
                let Self { parameters, outputs, nodes, layout, frames, .. } = self;
                (parameters, outputs, nodes, layout, frames)
            }
            Scope::Group(name) => {
                let Declaration { inputs, outputs, nodes, layout, frames, .. } = self.kinds.get_mut(name)?;
                (inputs, outputs, nodes, layout, frames)
            }
        };
        Some(BodyMut { parameters, outputs, nodes, layout, frames })
    }
}
