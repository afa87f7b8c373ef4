//! A kind's WGSL, specialised for one node's choices, types and used outputs.
//!
//! A template does not depend on the node's numbers or links, so nodes share it. What only a node
//! can supply, such as the function behind a resampled input, stays a [`Piece::External`].

mod constant;
mod environment;
mod helpers;
mod prune;
mod resolve;
mod steps;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use helpers::Shared;
use veinwork_graph::{Diagnostic, FlatNode, Origin, Space, hash_of};

use crate::Values;
use crate::cache::Cache;
use crate::source::{SourceError, SourceFile};

/// A specialised function, struct, constant or alias.
#[derive(Debug)]
pub struct Item {
    /// The name that it would like in a module.
    pub name: String,
    pub pieces: Vec<Piece>,
    pub is_function: bool,
    /// Equal for items with the same text, so that a module holds each once.
    pub hash: u64,
    /// What it needs from its node, directly or through other items.
    pub externals: BTreeSet<External>,
    /// The kind that it is written in, or `None` for a shared helper.
    pub kind: Option<String>,
    /// The parameters that a function never mentions, once its branches are resolved.
    pub idle: Vec<String>,
    /// The source line of each of its lines.
    pub lines: Vec<usize>,
    /// The source line of its name.
    pub line: usize,
}

#[derive(Debug)]
pub enum Piece {
    Text(String),
    OwnName,
    /// The start of a loop's body in custom code, which may never end.
    Turn,
    Item(Arc<Item>),
    External(External),
}

/// A function or variable that the compiler writes for a node: `NAME_at`, `NAME_texture` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct External {
    pub slot: Slot,
    pub access: Access,
}

/// An index into a kind's inputs or passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Input(usize),
    Pass(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Access {
    At,
    Texel,
    Size,
    Of,
    Texture,
    Atomics,
}

impl Access {
    pub const ALL: [Self; 6] = [Self::At, Self::Texel, Self::Size, Self::Of, Self::Texture, Self::Atomics];

    pub fn suffix(self) -> &'static str {
        ["at", "texel", "size", "of", "texture", "atomics"][self as usize]
    }

    pub fn is_function(self) -> bool {
        !matches!(self, Self::Texture | Self::Atomics)
    }
}

/// A function that the compiler calls, with its parameters filled in by name.
#[derive(Debug)]
pub struct Step {
    pub name: String,
    pub item: Arc<Item>,
    pub arguments: Vec<Argument>,
    pub reads: Reads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Input(usize),
    /// An earlier step.
    Step(usize),
    Here,
    Time,
    Period,
    Region,
    Texel,
    Size,
    Iteration,
    /// This constant, for a parameter that is never read, so that what is linked to it costs nothing.
    Idle(&'static str),
}

/// What a step depends on, through other steps and passes too.
#[derive(Clone, Debug, Default)]
pub struct Reads {
    pub inputs: BTreeSet<usize>,
    pub here: bool,
    pub time: bool,
}

#[derive(Debug, Default)]
pub struct Template {
    /// Each after those it takes as arguments and the passes it reads.
    pub steps: Vec<Step>,
    /// The step of each output in use, and of each pass that those read.
    pub outputs: Vec<Option<usize>>,
    pub passes: Vec<Option<usize>>,
}

impl Template {
    pub fn of(
        node: &FlatNode,
        used: &[bool],
        space: Space,
        values: Values,
        shared: &Shared,
    ) -> Result<Arc<Self>, Diagnostic> {
        static FILES: Cache<Arc<(SourceFile, bool)>> = Cache::new();
        static TEMPLATES: Cache<Arc<Template>> = Cache::new();
        let kind = &node.kind;
        let identity = match kind.origin {
            Origin::Builtin => hash_of(&kind.name),
            _ => hash_of((&kind.name, format!("{:?}", kind.declaration))),
        };
        let file = FILES.get(identity, || {
            let code = &kind.declaration.wgsl;
            Ok(Arc::new((SourceFile::parse(code)?, environment::asks_about_links(code))))
        });
        let template = file.and_then(|file| {
            let settings = environment::settings(node, file.1 || shared.asks_about_links);
            let helpers = (shared.helpers.fingerprint, shared.helpers.are_open_to(kind));
            let key = hash_of((identity, helpers, space, values, node.generic, used, settings));
            TEMPLATES.get(key, || {
                let names = environment::of_node(node, used, space);
                steps::build(
                    resolve::Resolver::new(shared, names, values, Some((kind, &file.0))),
                    node,
                    &file.0,
                    used,
                )
                .map(Arc::new)
            })
        });
        template.map_err(|error| in_code_of(&kind.name, error))
    }
}

/// Points an error at the user's own line.
pub fn in_code_of(kind: &str, error: SourceError) -> Diagnostic {
    let mut diagnostic = Diagnostic::error(error.message).at(["kinds", kind, "wgsl"]);
    diagnostic.help = error.help;
    diagnostic.within = Some(error.line_column);
    diagnostic
}
