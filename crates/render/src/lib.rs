//! Runs Veinwork materials on the GPU.

pub mod lit;
mod surface_maps;

pub use surface_maps::SurfaceMaps;
