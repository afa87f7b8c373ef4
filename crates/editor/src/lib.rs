//! The Veinwork material editor.
//!
//! Panels read a [`panel::Context`] and return [`panel::Action`]s. Only the app changes a document.

pub mod canvas;
pub mod command;
pub mod inspector;
pub mod panel;
pub mod theme;
