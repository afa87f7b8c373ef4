//! A material's maps for one engine, from one evaluation of it.

mod animation;
mod canvas;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use animation::{Animation, Sequence};
use canvas::Canvas;
pub(crate) use canvas::{Consume, gather_rows};
use veinwork_codegen::{Channel, Plan, Request, Target, Values};
use veinwork_graph::{Diagnostic, Diagnostics, Graph, Space};
use veinwork_render::{Lane, Renderer, View, image_files};

use crate::claims::spare_inputs;
use crate::engine::Finished;
use crate::{Claims, Companion, Depth, Engine, ExportError, Map, MeshLayout, Packing};

/// How to bake.
#[derive(Clone, Debug, PartialEq)]
pub struct BakeOptions {
    /// The size, the time and any supersampling.
    pub view: View,
    /// The depth of every map. Height has at least 16 bits.
    pub depth: Depth,
    /// [`Values::Live`] lets later bakes with other values reuse the compiled shader.
    pub values: Values,
    /// How the maps are packed and named.
    pub engine: Engine,
    /// The mesh into whose UVs a `Solid` material is baked.
    pub mesh: Option<Arc<MeshLayout>>,
    /// Frames to bake, from the view's time on.
    pub animation: Option<Animation>,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self {
            view: View::new([2048; 2]),
            depth: Depth::Png8,
            values: Values::Constant,
            engine: Engine::default(),
            mesh: None,
            animation: None,
        }
    }
}

impl BakeOptions {
    fn plan(&self, graph: &Graph, target: Target) -> Result<Plan, Diagnostics> {
        let request = Request { target, values: self.values };
        if self.mesh.is_some() { Plan::new(graph, &request) } else { self.view.plan(graph, &request) }
    }
}

/// What an export wrote.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written {
    /// The files.
    pub files: Vec<PathBuf>,
    /// What the user should be told.
    pub notes: Vec<String>,
}

/// Writes a [`TextureSet`], and returns its files. `progress` is told the share that is done.
pub fn bake(
    renderer: &mut Renderer,
    graph: &Graph,
    folder: &Path,
    stem: &str,
    options: &BakeOptions,
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<PathBuf>, ExportError> {
    Ok(TextureSet::new(graph, folder, stem, options)?.write(renderer, progress)?.files)
}

/// A bake that has been planned, which needs no GPU, but not yet done.
///
/// It is `folder/stem_NAME.png` for each of the engine's maps that is in use and each extra output,
/// then the engine's companion. A PNG holds emission divided by a strength, which the companion
/// gives; with no companion, a strength above 1 goes into `stem_values.json`.
pub struct TextureSet<'a> {
    graph: &'a Graph,
    folder: &'a Path,
    stem: &'a str,
    options: &'a BakeOptions,
    plan: Plan,
    packings: Vec<&'a Packing>,
    timeline: Option<animation::Timeline>,
}

impl<'a> TextureSet<'a> {
    /// Compiles the material, and checks that the options suit it.
    pub fn new(
        graph: &'a Graph,
        folder: &'a Path,
        stem: &'a str,
        options: &'a BakeOptions,
    ) -> Result<Self, ExportError> {
        check_request(graph, stem, options).map_err(ExportError::Request)?;
        let plan = options.plan(graph, Target::Material)?;
        let channels = plan.roots[0].channels;
        if channels.iter().all(|channel| channel == Channel::Depth) && plan.roots.len() == 1 {
            let error = Diagnostic::error("nothing is linked to the output, so there is nothing to bake");
            return Err(error.at(["nodes"]).into());
        }
        let packings: Vec<_> =
            options.engine.maps.iter().filter(|packing| packing.is_wanted(channels)).collect();
        if packings.is_empty() && plan.roots.len() == 1 {
            return Err(ExportError::Request("the target has no map for any channel in use".to_owned()));
        }
        let timeline = options.animation.map(|animation| animation.timeline(graph, options)).transpose();
        let timeline = timeline.map_err(ExportError::Request)?;
        let set = Self { graph, folder, stem, options, plan, packings, timeline };
        let files = set.files();
        Claims::default().claim(stem, &files)?;
        spare_inputs(image_files(graph).map(|image| image.1), &files)?;
        Ok(set)
    }

    /// Every file that it may write.
    pub fn files(&self) -> Vec<PathBuf> {
        let maps = self.maps(1.0).into_iter().map(|map| map.path);
        let maps: Vec<_> = match &self.timeline {
            Some(timeline) => maps.flat_map(|path| timeline.files(&path)).collect(),
            None => maps.collect(),
        };
        maps.into_iter().chain([self.companion().1]).collect()
    }

    /// Renders and writes it. A file appears whole or not at all.
    pub fn write(
        &self,
        renderer: &mut Renderer,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Written, ExportError> {
        let BakeOptions { view, mesh, engine, .. } = self.options;
        let times = self.timeline.as_ref().map_or_else(|| vec![view.time], animation::Timeline::times);
        let mut canvas = Canvas { renderer, view, mesh: mesh.as_deref(), times };
        let strength = self.emission_strength(&mut canvas)?;
        let mut maps = self.maps(strength);
        let (companion, companion_path) = self.companion();
        let is_needed = engine.companion.is_some() || strength > 1.0;
        // An earlier bake's strength must not outlive its map.
        let depth =
            (is_needed || companion_path.exists()).then(|| self.depth(canvas.renderer)).transpose()?;

        let paths: Vec<_> = maps.iter().map(|map| map.path.clone()).collect();
        let mut written = Written { files: Vec::new(), notes: self.notes() };
        written.files = match &self.timeline {
            Some(timeline) => {
                canvas.settle_alphas(&self.plan, &mut maps)?;
                timeline.write(&mut canvas, &self.plan, &maps, progress)?
            }
            None => canvas.write(&self.plan, view.time, maps, progress)?,
        };
        if let Some(depth) = depth {
            let tile_size = self.graph.tile_size.map_or([1.0; 2], |size| [size.0 as f32, size.1 as f32]);
            let maps = self.packings.iter().copied().zip(paths).collect();
            let finished = Finished {
                stem: self.stem,
                maps,
                emission_strength: strength,
                depth,
                tile_size,
                mesh: canvas.mesh,
            };
            companion.write(&companion_path, &finished)?;
            if companion == Companion::Values && strength > 1.0 {
                written.notes.push(format!(
                    "emission goes above 1, so its map is divided by {strength}: multiply it by that, as {} says",
                    companion_path.display()
                ));
            }
            written.files.push(companion_path);
        }
        Ok(written)
    }

    /// One for each packing, then one for each extra output.
    fn maps(&self, emission_strength: f32) -> Vec<Map> {
        let BakeOptions { depth, ref engine, .. } = *self.options;
        let path = |name: &str, depth: Depth| {
            self.folder.join(format!("{}{}_{name}.{}", engine.prefix, self.stem, depth.extension()))
        };
        let packed = self.packings.iter().map(|packing| {
            packing.map(
                path(&packing.name, packing.depth(depth)),
                &self.plan.roots[0],
                depth,
                emission_strength,
            )
        });
        let extras =
            self.plan.roots[1..].iter().map(|root| Map::of_field(path(&root.name, depth), root, depth));
        packed.chain(extras).collect()
    }

    /// An engine's material file cannot play frames, so those get only their values.
    fn companion(&self) -> (Companion, PathBuf) {
        let companion = self.options.engine.companion.filter(|_| self.timeline.is_none());
        let companion = companion.unwrap_or(Companion::Values);
        (companion, self.folder.join(format!("{}{}", self.stem, companion.suffix())))
    }

    /// A plan for one channel, which leaves out the work of the others.
    fn plan_for(&self, channel: Channel) -> Result<(Plan, Vec<Lane>), ExportError> {
        let target = Target::Channels([channel].into_iter().collect());
        let plan = self.options.plan(self.graph, target)?;
        let lanes = Lane::channel(&plan.roots[0], channel);
        Ok((plan, lanes))
    }

    /// The least power of two that brings the emission within a PNG's range. Being coarse, it is the
    /// same for most variants, which then share a shader.
    fn emission_strength(&self, canvas: &mut Canvas<'_>) -> Result<f32, ExportError> {
        let is_stored = self.packings.iter().any(|packing| packing.reads(Channel::Emission));
        if self.options.depth == Depth::Exr
            || !is_stored
            || !self.plan.roots[0].channels.contains(Channel::Emission)
        {
            return Ok(1.0);
        }
        let (plan, lanes) = self.plan_for(Channel::Emission)?;
        let peak = canvas.ranges(&plan, &lanes)?.iter().fold(1.0, |peak, range| range[1].max(peak));
        // A rounding error above white is not worth half of the map's range.
        Ok((peak.log2() - 1e-4).ceil().clamp(0.0, 100.0).exp2())
    }

    /// The mean of the material's depth, which is nearly always one number.
    fn depth(&self, renderer: &mut Renderer) -> Result<f32, ExportError> {
        let (plan, lanes) = self.plan_for(Channel::Depth)?;
        let view = View { time: self.options.view.time, ..View::new([32; 2]) };
        let depths = renderer.pixels(&plan, &view, &lanes)?;
        Ok((depths.iter().copied().map(f64::from).sum::<f64>() / depths.len() as f64) as f32)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.options.mesh.as_deref().map_or_else(Vec::new, MeshLayout::warnings);
        notes.extend(self.timeline.as_ref().and_then(|timeline| timeline.note(self.graph, &self.plan)));
        notes
    }
}

fn check_request(graph: &Graph, stem: &str, options: &BakeOptions) -> Result<(), String> {
    options.engine.check()?;
    if stem.is_empty() || stem.contains(|c: char| c.is_control() || std::path::is_separator(c)) {
        return Err(format!("{stem:?} cannot start the name of a file"));
    }
    if options.engine.companion == Some(Companion::Gltf) && options.depth == Depth::Exr {
        return Err("glTF cannot hold EXR images; use 8 or 16 bits".to_owned());
    }
    match options.mesh {
        Some(_) if graph.space != Space::Solid => Err(format!(
            "only a Solid material is baked onto a mesh; this one is in {:?} space, and its plain maps fit any UVs",
            graph.space
        )),
        Some(_) if options.view.supersample > 1 => {
            Err("a bake onto a mesh cannot be supersampled; bake it larger and scale it down".to_owned())
        }
        _ => Ok(()),
    }
}
