//! The kinds as one material sees them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Kind, Library, Origin, Role};
use crate::{Body, Diagnostic, Document, Input, Literal, Node, Output, Scope, suggest};

/// A material's own kinds over those of a library.
#[derive(Clone, Debug)]
pub struct Kinds<'a> {
    library: &'a Library,
    embedded: BTreeMap<String, Arc<Kind>>,
}

impl<'a> Kinds<'a> {
    /// Gathers the kinds that `document` can use.
    pub fn new(document: &Document, library: &'a Library) -> Self {
        let embedded = document.kinds.iter().map(|(name, declaration)| {
            (name.clone(), Arc::new(Kind::new(name, declaration.clone(), Origin::Embedded)))
        });
        Self { library, embedded: embedded.collect() }
    }

    /// A kind by name.
    pub fn get(&self, name: &str) -> Result<Arc<Kind>, Diagnostic> {
        let found = self.embedded.get(name).cloned().map(Ok).or_else(|| self.library.get(name));
        found.unwrap_or_else(|| {
            Err(Diagnostic::error(format!("unknown kind `{name}`")).help(self.suggest(name)))
        })
    }

    /// Every kind: the material's own, then the library's.
    pub fn all(&self) -> impl Iterator<Item = Arc<Kind>> {
        let shared = self.library.kinds().filter(|kind| !self.embedded.contains_key(&kind.name));
        self.embedded.values().cloned().chain(shared)
    }

    /// A node's kind with the ports that it really has, which for `parameter` and `output` nodes
    /// depend on the material or the group around them.
    pub fn of_node(&self, node: &Node, scope: &Scope, body: Body<'_>) -> Result<Arc<Kind>, Diagnostic> {
        let mut kind = self.get(&node.kind)?;
        match kind.role {
            Role::Parameter => {
                let name = node.values.get("name").and_then(Literal::as_text);
                if let Some(Input { ty, help, .. }) = name.and_then(|name| body.parameters.get(name)) {
                    Arc::make_mut(&mut kind).declaration.outputs[0] =
                        Output { ty: *ty, help: help.clone(), ..Output::default() };
                }
            }
            Role::Output => {
                if *scope != Scope::Material {
                    Arc::make_mut(&mut kind).declaration.inputs.clear();
                }
                for (name, Output { ty, help, .. }) in body.outputs {
                    let input = Input { ty: *ty, help: help.clone(), ..Input::default() };
                    Arc::make_mut(&mut kind).declaration.inputs.entry(name.clone()).or_insert(input);
                }
            }
            Role::Code | Role::Group | Role::Bundle => {}
        }
        Ok(kind)
    }

    fn suggest(&self, typed: &str) -> String {
        let knows =
            |kind: &Arc<Kind>| kind.declaration.keywords.iter().any(|word| word.eq_ignore_ascii_case(typed));
        match self.all().find(knows) {
            Some(kind) => suggest(&kind.name, [&kind.name]),
            None => suggest(typed, self.embedded.keys().map(String::as_str).chain(self.library.names())),
        }
    }
}
