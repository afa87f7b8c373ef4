//! Tests that need an adapter. They fail without one; lavapipe is enough.

mod buffers;
mod closed_forms;
mod conventions;
mod every_kind;
mod frozen;
mod image_files;
mod kinds;
mod layers;
mod library;
mod lit;
mod noise;
mod normals;
mod random_graphs;
mod raster;
mod runaway;
mod stages;
mod support;
