//! One open material: its history, its file and what is selected in it.

mod change;
mod disk;
mod editing;
mod subject;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use change::Change;
pub use disk::OnDisk;
use eframe::egui::Id;
pub use subject::Subject;
use veinwork_graph::{Body, Diagnostic, Diagnostics, Document, Graph, History, Kinds, Library, Scope};

use crate::canvas::Canvas;
use crate::exporting::ExportSettings;
use crate::inspector::Inspector;
use crate::panel::{Context, Selection, Thumbnail};
use crate::preview::Analysis;
use crate::views::Views;

/// An open material, and the panels' memory of it.
pub struct Tab {
    pub work: Work,
    pub canvas: Canvas,
    pub inspector: Inspector,
    pub views: Views,
    /// How it was last exported.
    pub export: Option<ExportSettings>,
}

impl Tab {
    pub fn new(work: Work) -> Self {
        Self {
            work,
            canvas: Canvas::default(),
            inspector: Inspector::default(),
            views: Views::default(),
            export: None,
        }
    }
}

/// A material being edited.
pub struct Work {
    pub id: Id,
    /// The tab's title.
    pub name: String,
    pub path: Option<PathBuf>,
    /// What the file holds since it changed under unsaved edits, until the user chooses.
    pub conflict: Option<OnDisk>,
    /// The text last read from or written to the file.
    text_on_disk: String,
    history: History,
    /// The history has been handed out since the last undo step closed.
    in_gesture: bool,
    /// The document that closing would not lose; `None` if there is none.
    saved: Option<Document>,
    /// Whether the document differed from `saved` when either last changed.
    unsaved: bool,
    /// Unique among tabs, and new after every change.
    revision: u64,
    /// The last revision that changed more than values.
    structure: u64,
    change: Change,
    subject: Arc<Subject>,
    /// The last subject to have been checked. It may lag behind by some values.
    checked: Arc<Subject>,
    analysis: Arc<Analysis>,
    /// The checker's problems, then those that only the compiler finds.
    diagnostics: Diagnostics,
    scope: Scope,
    instances: Vec<String>,
    selection: Selection,
}

fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Work {
    /// A material with nothing to lose yet.
    pub fn new(name: &str, document: Document, path: Option<PathBuf>, library: &Arc<Library>) -> Self {
        let subject = Arc::new(Subject::new(&document, path.as_deref().and_then(Path::parent), library));
        let revision = next_revision();
        Self {
            id: Id::new(("tab", revision)),
            name: name.to_owned(),
            path,
            conflict: None,
            text_on_disk: String::new(),
            saved: Some(document.clone()),
            history: History::new(document),
            in_gesture: false,
            unsaved: false,
            revision,
            structure: revision,
            diagnostics: subject.checked().diagnostics.clone(),
            change: Change::None,
            checked: subject.clone(),
            subject,
            analysis: Arc::default(),
            scope: Scope::Material,
            instances: Vec::new(),
            selection: Selection::default(),
        }
    }

    pub fn document(&self) -> &Document {
        self.history.document()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn folder(&self) -> Option<&Path> {
        self.path.as_deref().and_then(Path::parent)
    }

    /// What files made from it are called.
    pub fn stem(&self) -> String {
        let of_file =
            self.path.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into_owned());
        of_file.unwrap_or_else(|| {
            self.name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_")
        })
    }

    pub fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Like [`Self::revision`], but the same while only values change.
    pub fn structure(&self) -> u64 {
        self.structure
    }

    /// What there is to render. It stays the same while nodes are only moved.
    pub fn subject(&self) -> &Arc<Subject> {
        &self.subject
    }

    /// The checked material, for its nodes and types. Its values may be a moment old.
    pub fn graph(&self) -> &Graph {
        self.checked.graph()
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    pub fn instances(&self) -> &[String] {
        &self.instances
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// The path in the graph of a node being edited.
    pub fn path_of(&self, id: &str) -> String {
        crate::panel::path_in(&self.instances, id)
    }

    /// The nodes being edited.
    pub fn body(&self) -> Body<'_> {
        self.document().body(&self.scope).expect("the scope is checked after every change")
    }

    /// What panels read.
    pub fn context<'a>(
        &'a self,
        kinds: &'a Kinds<'a>,
        user_library: &'a Path,
        thumbnails: &'a HashMap<String, Thumbnail>,
    ) -> Context<'a> {
        Context {
            tab: self.id,
            structure: self.structure,
            document: self.document(),
            folder: self.folder(),
            library: &self.subject.library,
            user_library,
            kinds,
            scope: &self.scope,
            body: self.body(),
            instances: &self.instances,
            selection: &self.selection,
            graph: self.graph(),
            diagnostics: &self.diagnostics,
            notes: &self.analysis.notes,
            thumbnails,
        }
    }

    /// Selects those of `selection` that exist.
    pub fn select(&mut self, mut selection: Selection) {
        let body = self.body();
        selection.nodes.retain(|id| body.nodes.contains_key(id));
        selection.frames.retain(|title| body.frames.contains_key(title));
        selection.active.take_if(|id| !body.nodes.contains_key(id));
        self.selection = selection;
    }

    /// Edits the nodes inside these nested group instances, or as far in as they exist.
    pub fn go_to(&mut self, mut instances: Vec<String>) {
        let document = self.document();
        let (mut scope, mut body, mut depth) = (Scope::Material, document.top(), 0);
        while let Some(node) = instances.get(depth).and_then(|id| body.nodes.get(id))
            && let Some(group) = document.kinds.get(&node.kind).filter(|kind| !kind.nodes.is_empty())
        {
            (scope, body, depth) = (Scope::Group(node.kind.clone()), group.body(), depth + 1);
        }
        instances.truncate(depth);
        let selection = match self.instances.strip_prefix(&instances[..]) {
            Some([]) => std::mem::take(&mut self.selection),
            Some([left, ..]) => Selection::node(left),
            None => Selection::default(),
        };
        (self.scope, self.instances) = (scope, instances);
        self.select(selection);
    }

    /// Selects the node that a problem is about, or else a node of the kind that it is in.
    pub fn reach(&mut self, problem: &Diagnostic) {
        let placements = &self.checked.graph().placements;
        let instance = problem.kind().and_then(|kind| {
            placements.iter().filter(|(_, placed)| placed.kind.name == kind).map(|(path, _)| path).min()
        });
        let mut path: Vec<String> =
            instance.into_iter().flat_map(|path| path.split('.')).map(str::to_owned).collect();
        path.extend(
            problem.node().filter(|_| problem.kind().is_none() || instance.is_some()).map(str::to_owned),
        );
        self.go_to(path[..path.len().saturating_sub(1)].to_vec());
        self.select(path.get(self.instances.len()).map_or_else(Selection::default, |id| Selection::node(id)));
    }
}
