//! Runs Veinwork materials on the GPU.

mod surface_maps;

pub use surface_maps::SurfaceMaps;
