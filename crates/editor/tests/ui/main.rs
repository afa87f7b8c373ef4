//! Drives the whole editor through pointer and keys, finding widgets by their labels.

mod canvas;
mod export;
#[cfg(unix)]
mod faults;
mod files;
mod gestures;
mod images;
mod inspector;
mod layout;
mod monkey;
mod previews;
mod shell;
mod support;
mod views;
