//! Runs Veinwork materials on the GPU.
