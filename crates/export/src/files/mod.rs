//! Which files an export may write, and how they replace the old ones.

mod claims;
mod draft;
mod names;

use std::path::PathBuf;

pub use claims::Claims;
pub(crate) use draft::{Draft, commit};
pub(crate) use names::path_in;
pub(crate) use veinwork_graph::behind_links;

/// What an export wrote.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Written {
    /// The files.
    pub files: Vec<PathBuf>,
    /// What the user should be told.
    pub notes: Vec<String>,
}
