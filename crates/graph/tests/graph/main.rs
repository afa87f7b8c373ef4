//! Tests of documents, their checking and their edits.

mod editing;
