//! Tests that need an adapter. They fail without one; lavapipe is enough.

mod library;
mod lit;
mod support;
