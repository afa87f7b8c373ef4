//! The Veinwork material editor.
//!
//! Panels read a [`panel::Context`] and return [`panel::Action`]s. Only the [`App`] changes a document.
//! Whatever needs the compiler or the GPU is a job for a worker thread, and the last result stays up
//! until the next arrives.

mod app;
mod canvas;
pub mod command;
mod dialogs;
mod exporting;
mod files;
mod highlight;
mod inspector;
mod launch;
mod likeness;
mod pacing;
pub mod panel;
mod preview;
mod problem;
mod tab;
mod theme;
mod views;
mod widgets;
mod words;

pub use app::App;
pub use files::Folders;
pub use launch::{Error, run};
