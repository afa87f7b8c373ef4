//! A frozen material that any thread can check and render.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use veinwork_graph::{Checked, Document, Graph, Library, check};

/// A material without its canvas layout. Each is equal only to itself, so comparing is free.
pub struct Subject {
    pub document: Document,
    /// What image paths are relative to.
    pub folder: PathBuf,
    pub library: Arc<Library>,
    checked: OnceLock<Checked>,
}

impl Subject {
    pub fn new(document: &Document, folder: Option<&Path>, library: &Arc<Library>) -> Self {
        let mut document = document.clone();
        (document.layout, document.frames) = Default::default();
        for group in document.kinds.values_mut() {
            (group.layout, group.frames) = Default::default();
        }
        let folder = folder.map(Path::to_owned).unwrap_or_default();
        Self { document, folder, library: library.clone(), checked: OnceLock::new() }
    }

    /// Checks the material, on the first thread that asks.
    pub fn checked(&self) -> &Checked {
        self.checked.get_or_init(|| {
            let mut checked = check(&self.document, &self.library);
            checked.graph.folder.clone_from(&self.folder);
            checked
        })
    }

    pub fn is_checked(&self) -> bool {
        self.checked.get().is_some()
    }

    pub fn graph(&self) -> &Graph {
        &self.checked().graph
    }

    /// Whether the two would render alike.
    pub fn looks_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.library, &other.library)
            && self.folder == other.folder
            && self.document == other.document
    }
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Subject({self:p})")
    }
}
