//! Validation: every problem of a document in one run, and the graph that the rest describes.

mod declaration;
mod flatten;
mod order;
mod problems;
mod settings;
mod size;
mod wire;

use problems::Problems;

use crate::{Diagnostics, Document, Graph, Library};

/// The outcome of [`check`].
#[derive(Clone, Debug)]
pub struct Checked {
    /// The material. Where there are errors, it has defaults in place of what is broken.
    pub graph: Graph,
    /// Errors and warnings.
    pub diagnostics: Diagnostics,
}

impl Checked {
    /// The graph if there are no errors, and otherwise every problem.
    pub fn into_graph(self) -> Result<Graph, Diagnostics> {
        if self.diagnostics.has_errors() { Err(self.diagnostics) } else { Ok(self.graph) }
    }
}

/// Checks a document and expands its groups.
pub fn check(document: &Document, library: &Library) -> Checked {
    let mut problems = Problems::default();
    settings::check(document, &mut problems);
    let graph = flatten::flatten(document, library, &mut problems);
    Checked { graph, diagnostics: problems.finish() }
}

/// Whether a name can stand in a link and in `NAME=VALUE`.
fn check_name(name: &str) -> Result<(), crate::Diagnostic> {
    if name.trim().is_empty() || name.contains(['.', '=']) {
        return Err(
            crate::Diagnostic::error("a name cannot be empty or hold `.` or `=`").help("use `_` instead")
        );
    }
    Ok(())
}
