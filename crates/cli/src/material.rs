//! A material named on the command line.

use std::path::Path;

use anyhow::anyhow;
use veinwork_export::ExportError;
use veinwork_graph::{Diagnostic, Diagnostics, Graph, Library, MaterialFile};

use crate::options::Overrides;

/// A checked material, and what is needed to point later problems at its lines.
pub struct Material<'a> {
    pub file: MaterialFile,
    pub graph: Graph,
    library: &'a Library,
}

impl<'a> Material<'a> {
    pub fn open(path: &Path, overrides: &Overrides, library: &'a Library) -> anyhow::Result<Self> {
        let mut file = MaterialFile::open(path)?;
        let blame = |option: String, mut error: Diagnostic| {
            error.message = format!("{option}: {}", error.message);
            error.in_file(path, None)
        };
        if let Some(preset) = &overrides.preset {
            file.document
                .apply_preset(preset, library)
                .map_err(|error| blame(format!("--preset {preset}"), error))?;
        }
        for assignment in &overrides.set {
            file.document
                .set_from_text(assignment, library)
                .map_err(|error| blame(format!("--set {assignment}"), error))?;
        }
        Ok(Self { graph: file.graph(library)?, file, library })
    }

    /// Problems with their lines in the file.
    pub fn locate(&self, problems: impl Into<Diagnostics>) -> Diagnostics {
        self.file.locate(problems, self.library)
    }

    /// A failure that says which material, and where in it.
    pub fn explain(&self, error: impl Into<ExportError>) -> anyhow::Error {
        match error.into() {
            ExportError::Material(problems) => self.locate(problems).into(),
            other => anyhow!("{}: {other}", self.file.path.display()),
        }
    }
}
