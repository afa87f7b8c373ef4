//! Drives the whole editor through pointer and keys, finding widgets by their labels.

mod canvas;
mod export;
mod files;
mod inspector;
mod shell;
mod support;
mod views;
