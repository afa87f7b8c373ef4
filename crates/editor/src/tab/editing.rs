//! Changing a tab's document, and redoing no more than each change requires.

use std::sync::Arc;

use veinwork_graph::{Diagnostic, Diagnostics, Document, Edit, History, Library, Literal, Scope};

use super::{Change, Subject, Work, next_revision};
use crate::preview::Analysis;

impl Work {
    /// Changes the document or moves through its history. Call [`Self::refresh`] after a batch.
    pub fn history_mut(&mut self) -> &mut History {
        self.changing(Change::Anything)
    }

    fn changing(&mut self, change: Change) -> &mut History {
        (self.in_gesture, self.change) = (true, self.change.and(change));
        &mut self.history
    }

    /// Edits the nodes in view, or says why not. Call [`Self::refresh`] after a batch.
    pub fn edit(&mut self, edit: Edit, library: &Library) -> Result<(), Diagnostic> {
        let change = self.change_by(&edit);
        let scope = self.scope.clone();
        let document = self.changing(change).document_mut();
        if change == Change::Anything {
            document.apply(&scope, edit, library)
        } else {
            document.apply_unchecked(&scope, edit, library)
        }
    }

    /// Gives a parameter of the material a value. Call [`Self::refresh`] after a batch.
    pub fn set_parameter(&mut self, name: &str, value: Literal) {
        let change = self.change_of_parameter(name, &value);
        if let Some(parameter) = self.changing(change).document_mut().parameters.get_mut(name) {
            parameter.default = Some(value);
        }
    }

    /// Takes a changed copy of the document. Call [`Self::refresh`] after a batch.
    pub fn replace(&mut self, mut document: Document) {
        let change = self.change_to(&mut document);
        *self.changing(change).document_mut() = document;
    }

    /// Gives nodes that have no place the one they have in `arranged`, as no edit.
    pub fn fill_layout(&mut self, arranged: &Document) {
        let scopes: Vec<_> =
            arranged.kinds.keys().cloned().map(Scope::Group).chain([Scope::Material]).collect();
        let fill = |document: &mut Document| {
            for scope in &scopes {
                let (Some(from), Some(to)) = (arranged.body(scope), document.body_mut(scope)) else {
                    continue;
                };
                for (id, corner) in from.layout.iter().filter(|(id, _)| to.nodes.contains_key(*id)) {
                    to.layout.entry(id.clone()).or_insert(*corner);
                }
            }
        };
        self.saved.iter_mut().for_each(fill);
        self.changing(Change::Layout).amend(fill);
    }

    /// Closes the present undo step.
    pub fn end_gesture(&mut self) {
        // Committing compares whole documents, which is too much for every frame.
        if std::mem::take(&mut self.in_gesture) {
            self.history.commit();
        }
    }

    /// Brings all that derives from the document, its folder and the library up to date.
    pub fn refresh(&mut self, library: &Arc<Library>) {
        self.revision = next_revision();
        self.unsaved = self.saved.as_ref() != Some(self.document());
        let change = std::mem::take(&mut self.change);
        if change != Change::Values {
            self.structure = self.revision;
        }
        if change == Change::Layout {
            return;
        }
        let subject = Subject::new(self.document(), self.folder(), library);
        if !subject.looks_like(&self.subject) {
            self.subject = Arc::new(subject);
            // New values are left for a worker to check.
            if change != Change::Values {
                self.checked = self.subject.clone();
                self.gather_diagnostics();
            }
        }
        self.go_to(self.instances.clone());
    }

    /// Takes in what the compiler found.
    pub fn set_analysis(&mut self, analysis: &Arc<Analysis>) {
        if !Arc::ptr_eq(analysis, &self.analysis) {
            self.analysis = analysis.clone();
            if self.subject.is_checked() {
                self.checked = self.subject.clone();
            }
            self.gather_diagnostics();
        }
    }

    fn gather_diagnostics(&mut self) {
        let checked = &self.checked.checked().diagnostics;
        let compiled = self.analysis.diagnostics.iter().filter(|problem| !checked.contains(problem));
        self.diagnostics = Diagnostics(checked.iter().chain(compiled).cloned().collect());
    }
}
