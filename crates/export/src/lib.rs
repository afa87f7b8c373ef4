//! Writes Veinwork materials as texture sets and shaders.
