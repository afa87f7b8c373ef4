//! Limits far above real use, past which a material is refused at once.

/// The size of a material or declaration file.
pub const FILE_BYTES: u64 = 32 << 20;
/// Nodes in a material, once its groups are expanded.
pub const NODES: usize = 100_000;
/// Groups within groups.
pub const GROUP_DEPTH: usize = 32;
/// Stops in a ramp, or points in a curve.
pub const STOPS: usize = 256;
/// Characters in a formula.
pub const FORMULA_LENGTH: usize = 4096;
/// Brackets and signs within one another in a formula.
pub const FORMULA_DEPTH: usize = 48;
/// Texels along one side of an image, a buffer or a bake.
pub const IMAGE_SIDE: u32 = 16_384;
