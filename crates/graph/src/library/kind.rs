//! A declaration with its name and its source.

use std::path::PathBuf;
use std::sync::Arc;

use crate::{Declaration, Node, hash_of};

/// A node kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    /// The name that nodes use.
    pub name: String,
    /// Its ports and its code or nodes.
    pub declaration: Declaration,
    /// Where it came from.
    pub origin: Origin,
    /// How it works.
    pub role: Role,
}

/// Where a kind came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Veinwork itself.
    Builtin,
    /// This declaration file in a library folder.
    File(PathBuf),
    /// The material's `kinds` section.
    Embedded,
}

/// How a kind works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// By its WGSL.
    Code,
    /// By its nodes.
    Group,
    /// It gives a parameter of the material, or an input of the group around it.
    Parameter,
    /// It bundles channels into a material.
    Bundle,
    /// It takes the results of the material or of the group around it.
    Output,
}

impl Kind {
    /// A group if the declaration has nodes, and otherwise a WGSL kind.
    pub fn new(name: &str, declaration: Declaration, origin: Origin) -> Self {
        let role = if declaration.nodes.is_empty() { Role::Code } else { Role::Group };
        Self { name: name.to_owned(), declaration, origin, role }
    }

    /// A built-in kind, whatever a library or a material may shadow it with.
    pub fn builtin(name: &str) -> Option<Arc<Self>> {
        super::builtin::get(name)
    }

    /// The name in menus.
    pub fn title(&self) -> &str {
        if self.declaration.title.is_empty() { &self.name } else { &self.declaration.title }
    }

    /// What a node of this kind adds to the seeds in it.
    pub fn salt_of(&self, id: &str, node: &Node) -> u32 {
        let by_id = self.role == Role::Group && self.origin != Origin::Builtin;
        node.salt.unwrap_or(if by_id { salt_from_name(id) } else { 0 })
    }

    /// What sets this kind's seeds apart from other kinds'.
    pub fn salt(&self) -> u32 {
        salt_from_name(&self.name)
    }
}

/// 32-bit FNV-1a. The look of every saved material depends on it.
fn salt_from_name(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The WGSL that kinds share.
#[derive(Debug)]
pub struct Helpers {
    /// Each file's stem and text.
    pub files: Vec<(String, String)>,
    /// A hash of the files, for caches within one process.
    pub fingerprint: u64,
    /// Whether no library folder has added to them.
    pub is_builtin: bool,
}

impl Helpers {
    pub(super) fn new(files: Vec<(String, String)>, is_builtin: bool) -> Self {
        Self { fingerprint: hash_of(&files), files, is_builtin }
    }
}
