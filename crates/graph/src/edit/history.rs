//! Undo and redo, as one snapshot for each gesture.

use std::collections::VecDeque;

use crate::Document;

/// The most steps that can be undone.
const STEPS: usize = 500;

/// A document and its past.
///
/// Change [`Self::document_mut`] as often as a gesture needs, then [`Self::commit`] it as one step.
#[derive(Clone, Debug)]
pub struct History {
    current: Document,
    /// The document when the last gesture ended.
    committed: Document,
    past: VecDeque<Document>,
    future: Vec<Document>,
}

impl History {
    /// Starts with nothing to undo.
    pub fn new(document: Document) -> Self {
        Self { committed: document.clone(), current: document, past: VecDeque::new(), future: Vec::new() }
    }

    /// The document as it is now.
    pub fn document(&self) -> &Document {
        &self.current
    }

    /// The document, to change as part of the present gesture.
    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.current
    }

    /// Ends the gesture. One that changed nothing leaves no step.
    pub fn commit(&mut self) {
        if self.current != self.committed {
            self.past.push_back(std::mem::replace(&mut self.committed, self.current.clone()));
            self.past.drain(..self.past.len().saturating_sub(STEPS));
            self.future.clear();
        }
    }

    /// Makes a change that is no step, by making it in the past and the future too.
    pub fn amend(&mut self, change: impl FnMut(&mut Document)) {
        let present = [&mut self.current, &mut self.committed];
        present.into_iter().chain(&mut self.past).chain(&mut self.future).for_each(change);
    }

    /// Whether [`Self::undo`] would do anything.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.current != self.committed
    }

    /// Whether [`Self::redo`] would do anything.
    pub fn can_redo(&self) -> bool {
        !self.future.is_empty() && self.current == self.committed
    }

    /// Goes back one gesture, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.commit();
        let Some(earlier) = self.past.pop_back() else { return false };
        let later = self.go_to(earlier);
        self.future.push(later);
        true
    }

    /// Goes forward one gesture, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.commit();
        let Some(later) = self.future.pop() else { return false };
        let earlier = self.go_to(later);
        self.past.push_back(earlier);
        true
    }

    fn go_to(&mut self, document: Document) -> Document {
        self.current = document.clone();
        std::mem::replace(&mut self.committed, document)
    }
}
