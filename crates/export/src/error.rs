//! Why an export failed.

use std::io;
use std::path::{Path, PathBuf};

use veinwork_graph::{Diagnostic, Diagnostics};
use veinwork_render::RenderError;
use veinwork_render::lit::LitError;

/// Why an export failed. No file is left half written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// Something is wrong with the material.
    #[error(transparent)]
    Material(#[from] Diagnostics),
    /// It could not be rendered.
    #[error(transparent)]
    Render(#[from] RenderError),
    /// Its lit picture could not be drawn.
    #[error(transparent)]
    Lit(#[from] LitError),
    /// The options do not suit the material or one another.
    #[error("{0}")]
    Request(String),
    /// A file could not be written.
    #[error("cannot write {}: {reason}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// Why not.
        reason: io::Error,
    },
}

impl ExportError {
    /// As [`RenderError::spoils_device`].
    pub fn spoils_device(&self) -> bool {
        match self {
            Self::Render(error) => error.spoils_device(),
            Self::Lit(error) => error.spoils_device(),
            _ => false,
        }
    }

    /// For `map_err` on a write to `path`.
    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        |reason| Self::Write { path: path.to_owned(), reason }
    }
}

impl From<Diagnostic> for ExportError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Material(diagnostic.into())
    }
}
