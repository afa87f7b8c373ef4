//! Compiles Veinwork material graphs to WGSL.
