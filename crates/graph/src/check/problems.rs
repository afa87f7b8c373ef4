//! The problems found so far, up to a limit.

use std::collections::HashSet;

use crate::{Diagnostic, Diagnostics, limits};

#[derive(Default)]
pub struct Problems(Vec<Diagnostic>);

impl Problems {
    /// Whether checking should stop. Each suggestion compares many names, so problems are slow.
    pub fn is_full(&self) -> bool {
        self.0.len() >= limits::PROBLEMS
    }

    pub fn push(&mut self, problem: Diagnostic) {
        self.extend([problem]);
    }

    /// Takes no more from `problems` than there is room for.
    pub fn extend(&mut self, problems: impl IntoIterator<Item = Diagnostic>) {
        self.0.extend(problems.into_iter().take(limits::PROBLEMS - self.0.len()));
    }

    /// Runs a check if there is room for its problem, which is at `keys`.
    pub fn check(&mut self, keys: &[&str], check: impl FnOnce() -> Result<(), Diagnostic>) {
        self.extend(
            std::iter::once_with(check).filter_map(Result::err).map(|error| error.at(keys.iter().copied())),
        );
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn finish(mut self) -> Diagnostics {
        if self.is_full() {
            let message = format!("checking stopped at the limit of {} problems", limits::PROBLEMS);
            self.0.push(Diagnostic::error(message).help("mend these, and check again"));
        }
        // A mistake in a group is met once for each of its instances.
        let mut seen = HashSet::new();
        self.0.retain(|problem| seen.insert(problem.clone()));
        Diagnostics(self.0)
    }
}
