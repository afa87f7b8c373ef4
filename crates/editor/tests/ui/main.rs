//! Drives the whole editor through pointer and keys, finding widgets by their labels.

mod files;
mod support;
