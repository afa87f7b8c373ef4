//! The passes that render some fields of a graph.

use std::path::PathBuf;

use veinwork_graph::{Diagnostics, Field, Graph, Space, Type};

use crate::planner::Lowered;
use crate::shader::width_of;
use crate::{Channels, Report, Shader};

/// An index into [`Plan::passes`].
pub type PassIndex = usize;

/// What to compile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    /// What the last shader returns.
    pub target: Target,
    /// Where numbers come from.
    pub values: Values,
}

/// What a plan renders.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Target {
    /// The `output` node: the material, then each extra output that is linked or set.
    #[default]
    Material,
    /// The material alone, with defaults in the channels that are not named.
    Channels(Channels),
    /// These fields, in order.
    Fields(Vec<Field>),
}

/// Where a shader's numbers, colours and ramp stops come from, and so what an edit compiles again.
///
/// The pixels are the same, to rounding. A graph too large for one shader is always staged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Values {
    /// Its text, which lets the driver fold them. Best for one render.
    #[default]
    Constant,
    /// [`Shader::values`], so that changing one leaves the text as it is.
    Live,
    /// The same, and each costly node is a shader of its own, so that a rewiring leaves most text as it is.
    Staged,
}

/// Everything that a renderer needs.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The textures to make first, each after those that it reads.
    pub passes: Vec<Pass>,
    /// The last shader, which returns the roots.
    pub shader: Shader,
    /// What was asked for.
    pub roots: Vec<Root>,
    /// The material's space.
    pub space: Space,
    /// The x, y, width and height that passes cover.
    pub region: [f32; 4],
    /// The tile's physical width over its height, which scales slopes along y.
    pub aspect: f32,
    /// Whether it can only render the pixels of the whole tile; see [`Self::for_tile_grid`].
    pub needs_tile_grid: bool,
    /// Costs, automatic buffers and tiling.
    pub report: Report,
}

/// One of the things that a plan's last shader returns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Root {
    /// `material` or an extra output's name; empty for a field.
    pub name: String,
    /// Its type. A material takes four `vec4f`s, and anything else is widened to one.
    pub ty: Type,
    /// The index of its first `vec4f`.
    pub first: usize,
    /// The channels of a material that the graph sets.
    pub channels: Channels,
}

/// One texture, or the four that hold a material.
#[derive(Clone, Debug)]
pub struct Pass {
    /// What it holds, as `node.port`.
    pub label: String,
    /// The path of the node that it belongs to.
    pub node: String,
    /// The type of a texel.
    pub ty: Type,
    /// How it is made.
    pub work: Work,
}

/// How a [`Pass`] is made.
#[derive(Clone, Debug)]
pub enum Work {
    /// By reading this file, with no change of colour space.
    Image(PathBuf),
    /// By running a shader at each texel.
    Compute {
        /// The shader.
        shader: Shader,
        /// Width and height.
        size: [Extent; 2],
        /// How often it runs. Its own texture is then its last result, and at first this other pass.
        repeat: Option<(Runs, PassIndex)>,
    },
}

/// The size of a pass along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extent {
    /// The output's.
    Full,
    /// The output's, up to this.
    AtMost(u32),
    /// This, whatever the output's.
    Exactly(u32),
}

impl Extent {
    /// The number of texels for an output of `full`.
    pub fn texels(self, full: u32) -> u32 {
        match self {
            Self::Full => full,
            Self::AtMost(most) => full.min(most).max(1),
            Self::Exactly(texels) => texels,
        }
    }
}

/// How often a repeated pass runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Runs {
    /// This many times.
    Times(u8),
    /// As often as the longer of these shares of its width and height can be halved, rounding up.
    Halvings([f32; 2]),
}

impl Runs {
    /// The number of runs, at least one, for a pass of `size`.
    pub fn count(self, size: [u32; 2]) -> u32 {
        match self {
            Self::Times(times) => times.into(),
            Self::Halvings(shares) => {
                let [across, down] =
                    [0, 1].map(|axis| (shares[axis].min(1.0) * size[axis] as f32).ceil() as u32);
                across.max(down).next_power_of_two().ilog2()
            }
        }
        .max(1)
    }
}

impl Pass {
    /// How many textures it makes.
    pub fn texture_count(&self) -> usize {
        width_of(self.ty)
    }

    /// Its shader, unless it is an image.
    pub fn shader(&self) -> Option<&Shader> {
        match &self.work {
            Work::Image(_) => None,
            Work::Compute { shader, .. } => Some(shader),
        }
    }
}

impl Plan {
    /// Compiles a graph. This is quick enough to repeat after every edit.
    pub fn new(graph: &Graph, request: &Request) -> Result<Self, Diagnostics> {
        Lowered::new(graph, &request.target, request.values)?.plan(false)
    }

    /// Compiles a graph for one sample at the centre of each pixel of the whole tile, with buffers
    /// of the same size. A field that a raster node bakes is then loaded where it is used again,
    /// instead of being computed twice.
    pub fn for_tile_grid(graph: &Graph, request: &Request) -> Result<Self, Diagnostics> {
        Lowered::new(graph, &request.target, request.values)?.plan(true)
    }

    /// Whether the result changes with time.
    pub fn is_animated(&self) -> bool {
        self.passes.iter().filter_map(Pass::shader).chain([&self.shader]).any(|shader| shader.animated)
    }
}
