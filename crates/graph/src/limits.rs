//! Limits far above real use, past which a material is refused at once. `docs/format.md` lists them.

/// The size of a material, a declaration or any other text file.
pub const FILE_BYTES: u64 = 32 << 20;
/// Brackets within one another in a file.
pub const NESTING: usize = 32;
/// Characters in an id or any other key.
pub const NAME_LENGTH: usize = 256;
/// Comments in a file.
pub const COMMENTS: usize = 250_000;
/// Nodes in a material, once its groups are expanded.
pub const NODES: usize = 100_000;
/// The names and values in a material, once its groups and every default are written out.
pub const EXPANDED_BYTES: usize = 64 << 20;
/// Groups within groups.
pub const GROUP_DEPTH: usize = 32;
/// A material's extra outputs, and a target's maps. Each takes a thread and open files in a bake.
pub const MAPS: usize = 48;
/// Stops in a ramp, or points in a curve.
pub const STOPS: usize = 256;
/// Characters in a formula.
pub const FORMULA_LENGTH: usize = 4096;
/// Brackets and signs within one another in a formula.
pub const FORMULA_DEPTH: usize = 48;
/// Problems after which a check stops.
pub const PROBLEMS: usize = 1000;
/// Texels along one side of an image, a buffer or a bake.
pub const IMAGE_SIDE: u32 = 16_384;
/// The size of an image's file: the largest image in uncompressed floats, with room to spare.
pub const IMAGE_BYTES: u64 = 5 << 30;
/// The size of a mesh's file, and of all its buffers together.
pub const MESH_BYTES: u64 = 1 << 30;
