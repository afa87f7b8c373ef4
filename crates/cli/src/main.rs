//! Veinwork, a node-graph procedural material editor.

fn main() {}
