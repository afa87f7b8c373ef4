//! The Veinwork material editor.
