//! What the compiler hands a renderer for one pass.

use std::collections::{BTreeMap, BTreeSet};

use veinwork_graph::Type;

use crate::PassIndex;

/// A WGSL module that wants only an entry point.
///
/// It offers `fn vw_evaluate(position: vec3f) -> array<vec4f, WIDTH>`, and the private variables
/// `vw_time`, `vw_texel`, `vw_size` and `vw_iteration` to be set first. Its resources are in bind
/// group 1. Names that start with `vw_` or `Vw` are otherwise free for the entry point, which may also
/// call the helpers `premultiply`, `unpremultiply`, `srgb_from_linear`, `normal_from_slope` and
/// `blend_normals`.
#[derive(Clone, Debug, Default)]
pub struct Shader {
    /// The text.
    pub code: String,
    /// How many `vec4f`s it returns.
    pub width: usize,
    /// The contents of its buffer; at least one entry.
    pub values: Vec<[u32; 4]>,
    /// The textures that it reads: a pass, and which of that pass's textures.
    pub textures: Vec<(PassIndex, usize)>,
    /// The words for each texel in its buffer of atomics, or 0 if it has none.
    pub atomics: u8,
    /// Shaders to evaluate first, in order, at the same positions.
    pub stages: Vec<Shader>,
    /// The planes of floats through which the stages hand on their results. Set `vw_plane` to the length
    /// of a plane, and `vw_place` to an index that is the position's own.
    pub planes: usize,
    /// The custom code that has loops, by its mark. Its loops end once `vw_turns` passes
    /// [`Self::TURNS`], and `vw_looping` is then the mark of the last to turn.
    pub loops: BTreeMap<u32, String>,
    /// Whether it or a stage reads the time.
    pub animated: bool,
    /// The exposed parameters that it and its stages read, as indices into the graph's.
    pub parameters: BTreeSet<usize>,
    /// Rough arithmetic operations for one evaluation, stages aside.
    pub cost: f64,
    /// Whether any of its text comes from the material or a library folder.
    pub has_custom_code: bool,
}

impl Shader {
    /// The binding of [`Self::values`].
    pub const VALUES: u32 = 0;
    /// The binding of [`Self::planes`].
    pub const KEPT: u32 = 1;
    /// The binding of [`Self::atomics`].
    pub const ATOMICS: u32 = 2;
    /// The first binding of [`Self::textures`].
    pub const FIRST_TEXTURE: u32 = 3;
    /// The most values that fit the smallest uniform buffer that WebGPU promises.
    /// More are declared as a read-only storage buffer.
    pub const UNIFORM_VALUES: usize = 4096;
    /// Turns of custom code's loops in one evaluation. lavapipe ends all loops after 65,535.
    pub const TURNS: u32 = 50_000;

    /// Its stages, and then itself.
    pub fn parts(&self) -> impl Iterator<Item = &Self> + Clone {
        self.stages.iter().chain([self])
    }

    /// The passes that it and its stages read, some of them more than once.
    pub fn reads(&self) -> impl Iterator<Item = PassIndex> {
        self.parts().flat_map(|part| &part.textures).map(|read| read.0)
    }
}

/// How many `vec4f`s hold a field.
pub(crate) fn width_of(ty: Type) -> usize {
    if ty == Type::Material { 4 } else { 1 }
}
