//! The passes that render some fields of a graph.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use veinwork_graph::{Diagnostic, Diagnostics, Field, Graph, Source, Space, Type};

use crate::emit::{Mode, Module};
use crate::lower::Lowering;
use crate::program::{Contents, Id, Program, TextureId};
use crate::{Channel, Channels, Report, budget, reuse};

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

/// Where a shader's numbers, colours and ramp stops come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Values {
    /// Its text, which lets the driver fold them. Best for one render.
    #[default]
    Constant,
    /// [`Shader::values`], so that changing one leaves the text as it is.
    Live,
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

/// A WGSL module that wants only an entry point.
///
/// It offers `fn vw_evaluate(position: vec3f) -> array<vec4f, WIDTH>`, and the private variables
/// `vw_time`, `vw_texel`, `vw_size` and `vw_iteration` to be set first. Bind group 1 holds
/// [`Self::values`] at binding 0, [`Self::textures`] from binding 1, and then any [`Self::atomics`].
/// Names that start with `vw_` or `Vw` are otherwise free for the entry point, which may also call
/// the helpers `premultiply`,
/// `unpremultiply`, `srgb_from_linear`, `normal_from_slope` and `blend_normals`.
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
    /// Whether its own code reads the time.
    pub animated: bool,
    /// The exposed parameters that its own code reads, as indices into the graph's.
    pub parameters: BTreeSet<usize>,
    /// Rough arithmetic operations for one evaluation.
    pub cost: f64,
    /// Whether any of it comes from the material or a library folder.
    pub has_custom_code: bool,
}

impl Shader {
    /// The most values that fit the smallest uniform buffer that WebGPU promises.
    /// More are declared as a read-only storage buffer.
    pub const UNIFORM_VALUES: usize = 4096;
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

pub(crate) fn width_of(ty: Type) -> usize {
    if ty == Type::Material { 4 } else { 1 }
}

impl Plan {
    /// Compiles a graph. This is quick enough to repeat after every edit.
    pub fn new(graph: &Graph, request: &Request) -> Result<Self, Diagnostics> {
        Self::compile(graph, request, false)
    }

    /// Compiles a graph for one sample at the centre of each pixel of the whole tile, with buffers
    /// of the same size. A field that a raster node bakes is then loaded where it is used again,
    /// instead of being computed twice.
    pub fn for_tile_grid(graph: &Graph, request: &Request) -> Result<Self, Diagnostics> {
        Self::compile(graph, request, true)
    }

    fn compile(graph: &Graph, request: &Request, on_grid: bool) -> Result<Self, Diagnostics> {
        let lowered = Lowered::new(graph, &request.target, request.values)?;
        let mode = if request.values == Values::Live { Mode::Live } else { Mode::Constant };
        let stored = if on_grid { reuse::stored(&lowered.program, &lowered.ids, None) } else { Vec::new() };
        let shader = Module::shader(&lowered.program, mode, &lowered.ids, &stored)?;
        Ok(Self { needs_tile_grid: !stored.is_empty(), ..lowered.into_plan(shader, mode, on_grid)? })
    }

    /// Whether the result changes with time.
    pub fn is_animated(&self) -> bool {
        self.passes.iter().filter_map(Pass::shader).chain([&self.shader]).any(|shader| shader.animated)
    }
}

/// A program within budget, and its roots.
pub(crate) struct Lowered<'a> {
    pub program: Program<'a>,
    pub roots: Vec<Root>,
    pub ids: Vec<Id>,
    /// The height and the depth of the `output` node's material.
    pub relief: Option<[Id; 2]>,
    automatic: Vec<TextureId>,
}

impl<'a> Lowered<'a> {
    pub fn new(graph: &'a Graph, target: &Target, values: Values) -> Result<Self, Diagnostics> {
        let (mut lowering, relief);
        let named: Vec<(String, Id)> = if let Target::Fields(fields) = target {
            lowering =
                Lowering::new(graph, values, &fields.iter().map(|field| &field.source).collect::<Vec<_>>())?;
            relief = None;
            fields.iter().map(|field| (String::new(), lowering.source(&field.source))).collect()
        } else {
            let index = graph.output.ok_or_else(|| {
                Diagnostic::error("the material has no `output` node")
                    .help("add one, and link the channels to it")
                    .at(["nodes"])
            })?;
            let kept = if let Target::Channels(kept) = target { *kept } else { Channels::ALL };
            let output = &graph.nodes[index];
            let is_extra = |name: &str| name != "material" && Channel::named(name).is_none();
            let is_wanted = |name: &str| {
                if is_extra(name) {
                    *target == Target::Material
                } else {
                    Channel::named(name).is_none_or(|channel| kept.contains(channel))
                }
            };
            let inputs = output.kind.declaration.inputs.iter().zip(&output.inputs);
            let inputs: Vec<_> = inputs.filter(|((name, _), input)| input.given && is_wanted(name)).collect();
            lowering = Lowering::new(
                graph,
                values,
                &inputs.iter().map(|(_, input)| &input.source).collect::<Vec<&Source>>(),
            )?;
            let material = lowering.bundle(index, kept);
            relief =
                Some([Channel::Height, Channel::Depth].map(|channel| lowering.channel(material, channel)));
            let extras =
                inputs.iter().filter(|((name, _), _)| is_extra(name)).map(|((name, port), input)| {
                    let value = lowering.source(&input.source);
                    (
                        (*name).clone(),
                        lowering.convert(value, port.ty.field_type(Type::Float).unwrap_or(Type::Float)),
                    )
                });
            [("material".to_owned(), material)].into_iter().chain(extras).collect()
        };
        let mut program = lowering.program;
        let ids: Vec<Id> = named.iter().map(|root| root.1).collect();
        let automatic = budget::enforce(&mut program, &ids)?;
        let mut width = 0;
        let roots = named.into_iter().map(|(name, id)| {
            let ty = program.values[id].ty.unwrap_or(Type::Float);
            width += width_of(ty);
            Root { name, ty, first: width - width_of(ty), channels: program.values[id].behaviour.channels }
        });
        Ok(Self { roots: roots.collect(), program, ids, relief, automatic })
    }

    /// Adds the passes that a last shader needs, whose textures are still numbered as the program's.
    /// If `reuses`, full-size passes load what earlier ones baked.
    pub fn into_plan(self, mut shader: Shader, mode: Mode, reuses: bool) -> Result<Plan, Diagnostics> {
        let Self { program, roots, ids, automatic, .. } = self;
        let mut pending: Vec<TextureId> = shader.textures.iter().map(|texture| texture.0).collect();
        let mut found = BTreeMap::new();
        while let Some(id) = pending.pop() {
            let texture = &program.textures[id];
            let std::collections::btree_map::Entry::Vacant(entry) = found.entry((texture.rank, id)) else {
                continue;
            };
            let work = match texture.contents {
                Contents::Image(ref path) => Work::Image(path.clone()),
                Contents::Value { value, size, repeat } => {
                    let reuses = reuses && size == [Extent::Full; 2];
                    let stored =
                        if reuses { reuse::stored(&program, &[value], Some(id)) } else { Vec::new() };
                    let shader = Module::shader(&program, mode, &[value], &stored)?;
                    pending.extend(
                        shader.textures.iter().map(|read| read.0).chain(repeat.map(|repeat| repeat.1)),
                    );
                    Work::Compute { shader, size, repeat }
                }
            };
            let node = program.graph.nodes[texture.node].path.clone();
            entry.insert(Pass { label: texture.label.clone(), node, ty: texture.ty, work });
        }

        let textures: Vec<TextureId> = found.keys().map(|key| key.1).collect();
        let index_of: HashMap<TextureId, PassIndex> = textures.iter().copied().zip(0..).collect();
        let renumber =
            |shader: &mut Shader| shader.textures.iter_mut().for_each(|read| read.0 = index_of[&read.0]);
        let mut passes: Vec<Pass> = found.into_values().collect();
        for pass in &mut passes {
            if let Work::Compute { shader, repeat, .. } = &mut pass.work {
                renumber(shader);
                *repeat = repeat.map(|(repeat, first)| (repeat, index_of[&first]));
            }
        }
        renumber(&mut shader);
        let graph = program.graph;
        Ok(Plan {
            passes,
            shader,
            roots,
            space: graph.space,
            region: graph.region.unwrap_or([0.0, 0.0, 1.0, 1.0]),
            aspect: aspect_of(graph),
            needs_tile_grid: false,
            report: Report::new(&program, &ids, &textures, &automatic),
        })
    }
}

pub(crate) fn aspect_of(graph: &Graph) -> f32 {
    graph.tile_size.map_or(1.0, |size| (size.0 / size.1).clamp(1e-6, 1e6) as f32)
}
