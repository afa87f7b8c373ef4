//! Finds what a request needs, and writes a shader for each of its passes.

use std::collections::{BTreeMap, HashMap};

use veinwork_graph::{Diagnostic, Diagnostics, Graph, NodeIndex, Source, Type};

use crate::budget::{self, Tally};
use crate::emit::{Mode, Module};
use crate::lower::Lowering;
use crate::program::{Contents, Id, Program, TextureId};
use crate::reuse::{self, Stored};
use crate::shader::width_of;
use crate::stages::{self, Stage};
use crate::{Channel, Channels, Extent, Pass, PassIndex, Plan, Report, Root, Shader, Target, Values, Work};

/// Operations past which one shader would take a driver longer to compile than its stages take to run.
const LARGEST_WHOLE: f64 = 10_000.0;

/// A program within budget, and its roots.
pub(crate) struct Lowered<'a> {
    pub program: Program<'a>,
    pub roots: Vec<Root>,
    pub ids: Vec<Id>,
    /// The height and the depth of the `output` node's material.
    pub relief: Option<[Id; 2]>,
    values: Values,
    automatic: Vec<TextureId>,
    /// Code that is only exported may be larger.
    renderable: Result<(), Diagnostic>,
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
        let renderable = budget::check_size(&program);
        Ok(Self { roots: roots.collect(), program, ids, relief, values, automatic, renderable })
    }

    /// If `on_grid`, shaders of the full size load what earlier passes baked.
    pub fn plan(self, on_grid: bool) -> Result<Plan, Diagnostics> {
        let stored = if on_grid { reuse::stored(&self.program, &self.ids, None) } else { Vec::new() };
        let shader = self.shader(&self.ids, &stored, None)?;
        Ok(Plan { needs_tile_grid: !stored.is_empty(), ..self.with_passes(shader, on_grid)? })
    }

    /// The shader for some values, whose textures are numbered as the program's.
    fn shader(&self, roots: &[Id], stored: &Stored, own: Option<NodeIndex>) -> Result<Shader, Diagnostic> {
        self.renderable.clone()?;
        let program = &self.program;
        let cone = reuse::computed(program, roots, stored);
        let work: f64 = Tally::of_cone(program, &cone).nodes.iter().map(|node| node.1).sum();
        if self.values != Values::Staged && work <= LARGEST_WHOLE {
            let mode = if self.values == Values::Live { Mode::Live } else { Mode::Constant };
            return Module::shader(program, mode, &Stage { cone, ..Stage::default() }, roots, stored);
        }
        let (mut stages, planes) = stages::cut(program, roots, stored, own);
        let write = |stage: &Stage, roots| Module::shader(program, Mode::Live, stage, roots, stored);
        let mut last = write(&stages.pop().expect("one has the roots"), roots)?;
        last.planes = planes;
        last.stages = stages.iter().map(|stage| write(stage, &[])).collect::<Result<_, _>>()?;
        for stage in &last.stages {
            last.animated |= stage.animated;
            last.parameters.extend(&stage.parameters);
        }
        Ok(last)
    }

    /// Adds the passes that a last shader needs.
    pub fn with_passes(self, mut shader: Shader, on_grid: bool) -> Result<Plan, Diagnostics> {
        let program = &self.program;
        let mut pending: Vec<TextureId> = shader.reads().collect();
        let mut found = BTreeMap::new();
        while let Some(id) = pending.pop() {
            let texture = &program.textures[id];
            let std::collections::btree_map::Entry::Vacant(entry) = found.entry((texture.rank, id)) else {
                continue;
            };
            let work = match texture.contents {
                Contents::Image(ref path) => Work::Image(path.clone()),
                Contents::Value { value, size, repeat } => {
                    let reuses = on_grid && size == [Extent::Full; 2];
                    let stored = if reuses { reuse::stored(program, &[value], Some(id)) } else { Vec::new() };
                    let own = program.values[value].node.filter(|&node| node == texture.node);
                    let shader = self.shader(&[value], &stored, own)?;
                    pending.extend(shader.reads().chain(repeat.map(|repeat| repeat.1)));
                    Work::Compute { shader, size, repeat }
                }
            };
            let node = program.graph.nodes[texture.node].path.clone();
            entry.insert(Pass { label: texture.label.clone(), node, ty: texture.ty, work });
        }

        let textures: Vec<TextureId> = found.keys().map(|key| key.1).collect();
        let index_of: HashMap<TextureId, PassIndex> = textures.iter().copied().zip(0..).collect();
        let renumber = |shader: &mut Shader| {
            let lists = shader.stages.iter_mut().map(|stage| &mut stage.textures);
            lists.chain([&mut shader.textures]).flatten().for_each(|read| read.0 = index_of[&read.0]);
        };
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
            space: graph.space,
            region: graph.region.unwrap_or([0.0, 0.0, 1.0, 1.0]),
            aspect: aspect_of(graph),
            needs_tile_grid: false,
            report: Report::new(program, &self.ids, &textures, &self.automatic),
            roots: self.roots,
        })
    }
}

pub(crate) fn aspect_of(graph: &Graph) -> f32 {
    graph.tile_size.map_or(1.0, |size| (size.0 / size.1).clamp(1e-6, 1e6) as f32)
}
