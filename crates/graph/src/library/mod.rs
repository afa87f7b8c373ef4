//! Where node kinds come from: the built-in set, library folders and the material itself.

mod builtin;
mod folder;
mod kind;
mod public;
mod resolve;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use folder::code_beside;
pub use kind::{Helpers, Kind, Origin, Role};
pub use resolve::Kinds;

use crate::{Diagnostic, Document};

/// The built-in kinds, and those of any library folders.
#[derive(Clone, Debug)]
pub struct Library {
    /// A file that cannot be read is a problem only for materials that use its kind.
    from_folders: BTreeMap<String, Result<Arc<Kind>, Diagnostic>>,
    folders: Vec<PathBuf>,
    /// The files and subfolders in them.
    paths: Vec<PathBuf>,
    helpers: Arc<Helpers>,
}

impl Default for Library {
    fn default() -> Self {
        Self::builtin()
    }
}

impl Library {
    /// The built-in kinds alone.
    pub fn builtin() -> Self {
        Self {
            from_folders: BTreeMap::new(),
            folders: Vec::new(),
            paths: Vec::new(),
            helpers: builtin::helpers(),
        }
    }

    /// Adds the kinds in a folder and its subfolders, and the helpers in its `lib`.
    ///
    /// They shadow built-in ones, and are shadowed by those of folders added before.
    pub fn add_folder(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let contents = folder::read(path)?;
        for (name, kind) in contents.kinds {
            self.from_folders.entry(name).or_insert(kind);
        }
        if !contents.helpers.is_empty() {
            let files = self.helpers.files.iter().cloned().chain(contents.helpers);
            self.helpers =
                Arc::new(Helpers::new(files.collect::<BTreeMap<_, _>>().into_iter().collect(), false));
        }
        self.folders.push(path.to_owned());
        self.paths.extend(contents.paths);
        Ok(())
    }

    /// The folders added so far, in order.
    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// Those folders and all that was in them: what to watch, to know when to read them again.
    pub fn sources(&self) -> impl Iterator<Item = &Path> + Clone {
        self.folders.iter().chain(&self.paths).map(PathBuf::as_path)
    }

    /// A kind by name: `None` if there is none, an error if its file is broken.
    pub fn get(&self, name: &str) -> Option<Result<Arc<Kind>, Diagnostic>> {
        self.from_folders.get(name).cloned().or_else(|| builtin::get(name).map(Ok))
    }

    /// The name of every kind, sorted.
    pub fn names(&self) -> BTreeSet<&str> {
        let mut names: BTreeSet<&str> = builtin::names().collect();
        names.extend(self.from_folders.keys().map(String::as_str));
        names
    }

    /// Every kind that can be read, by name.
    pub fn kinds(&self) -> impl Iterator<Item = Arc<Kind>> {
        self.names().into_iter().filter_map(|name| self.get(name)?.ok())
    }

    /// The problems of the library files that cannot be read.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.from_folders.values().filter_map(|kind| kind.as_ref().err())
    }

    /// The WGSL that kinds share.
    pub fn helpers(&self) -> &Arc<Helpers> {
        &self.helpers
    }

    /// Copies the folder kinds that a material uses into it, so that it opens on any machine.
    pub fn embed_into(&self, document: &mut Document) {
        let groups = document.kinds.values().flat_map(|kind| kind.nodes.values());
        let mut wanted: Vec<_> =
            document.nodes.values().chain(groups).map(|node| node.kind.clone()).collect();
        while let Some(name) = wanted.pop() {
            if let Some(Ok(kind)) = self.from_folders.get(&name)
                && !document.kinds.contains_key(&name)
            {
                wanted.extend(kind.declaration.nodes.values().map(|node| node.kind.clone()));
                document.kinds.insert(name, self.helpers.standalone(kind));
            }
        }
    }
}
