//! Drives the whole editor through pointer and keys, finding widgets by their labels.

mod canvas;
mod files;
mod inspector;
mod support;
