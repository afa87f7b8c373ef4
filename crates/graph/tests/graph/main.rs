//! Tests of documents, their checking and their edits.

mod diagnostics;
mod editing;
mod format;
mod formula;
mod history;
mod inference;
mod limits;
mod typed;
