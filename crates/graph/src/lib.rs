//! Veinwork's material documents: the node library, validation, edits and the file format.
//!
//! Data flows one way. A [`Document`] is what a file holds, mistakes included. [`check`] reports
//! every mistake and flattens the rest into a [`Graph`], which later stages trust.
//!
//! ```
//! use veinwork_graph::{Document, Library, check};
//!
//! let document = Document::from_ron(r#"(
//!     version: 1,
//!     nodes: {
//!         "cells": (kind: "cellular", values: {"scale": 16}),
//!         "out": (kind: "output", links: {"height": "cells.edge"}),
//!     },
//! )"#)?;
//! let graph = check(&document, &Library::builtin()).into_graph()?;
//! assert_eq!(graph.nodes.len(), 2);
//! # Ok::<(), veinwork_graph::Diagnostics>(())
//! ```

mod check;
mod color;
mod declaration;
mod diagnostic;
mod document;
mod edit;
mod format;
pub mod formula;
mod graph;
mod library;
pub mod limits;
mod literal;
mod overrides;
mod scope;
mod suggest;
mod types;
mod value;

pub use check::{Checked, check};
pub use color::{hex_color, linear_from_srgb, srgb_from_linear};
pub use declaration::{
    Axis, Condition, Declaration, Input, Output, Pass, PortType, Read, Repeat, Rule, Tiling,
};
pub use diagnostic::{Details, Diagnostic, Diagnostics, Location, Severity};
pub use document::{About, Document, FORMAT_VERSION, Frame, Node, Space, split_link};
pub use edit::{Alignment, Card, Edit, History, Part, Shape, image_path, upstream};
#[cfg(feature = "schema")]
pub use format::json_schema;
pub use format::{MaterialFile, Syntax};
// Shared with Veinwork's other crates, and no promise to anyone else.
#[doc(hidden)]
pub use format::{
    behind_links, block_comment_length, check_replaceable, lenient, open_file, parse_text, read_file,
    read_text, write_atomically,
};
pub use graph::{Field, FlatInput, FlatNode, Graph, NodeIndex, Parameter, Placement, Source};
pub use library::{Helpers, Kind, Kinds, Library, Origin, Role};
pub use literal::{Literal, Pair};
pub use scope::{Body, BodyMut, Scope};
pub use suggest::suggest;
pub use types::Type;
pub use value::{Stop, Value, is_linear_image};

/// A cache's key for some contents, the same in every run of one build.
#[doc(hidden)]
pub fn hash_of(contents: impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::new().hash_one(contents)
}

/// Lets serde leave out a field that holds its default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A map with a hasher that is quick on short names.
type HashMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;
