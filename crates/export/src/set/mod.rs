//! A material's maps for one engine, from one evaluation of it.

mod animation;
mod canvas;
mod glow;
mod options;
mod rendered;
mod writers;

use std::path::{Path, PathBuf};

use animation::Timeline;
pub use animation::{Animation, Sequence};
pub(crate) use canvas::{Canvas, Consume, gather_rows};
pub(crate) use glow::Glow;
pub use options::BakeOptions;
use rendered::CompanionJob;
pub use rendered::RenderedSet;
use veinwork_codegen::{Channel, Plan, Target, Values};
use veinwork_graph::{Diagnostic, Graph};
use veinwork_render::{Lane, Renderer, View};
pub(crate) use writers::Writers;

use crate::engine::{Companion, Finished, Packing};
use crate::files::path_in;
use crate::maps::Map;
use crate::{Claims, Depth, ExportError, MeshLayout, Written};

/// Plans and writes a [`TextureSet`].
pub fn bake(
    renderer: &mut Renderer,
    graph: &Graph,
    folder: &Path,
    stem: &str,
    options: &BakeOptions,
) -> Result<Written, ExportError> {
    TextureSet::new(graph, folder, stem, options)?.write(renderer, &mut |_| {})
}

/// A bake that has been planned, which needs no GPU, but not yet done.
///
/// It is `folder/stem_NAME.png` for each of the engine's maps that is in use and each extra output,
/// then the engine's companion. A PNG holds emission divided by a strength, which the companion
/// gives; with no companion, a strength above 1 goes into `stem_values.json`.
pub struct TextureSet<'a> {
    graph: &'a Graph,
    stem: &'a str,
    options: &'a BakeOptions,
    plan: Plan,
    timeline: Option<Timeline>,
    packings: Vec<&'a Packing>,
    /// One for each packing, then one for each extra output.
    maps: Vec<Map>,
    companion: (Companion, PathBuf),
}

impl<'a> TextureSet<'a> {
    /// Compiles the material, and checks that the options suit it and that its files are safe to write.
    pub fn new(
        graph: &'a Graph,
        folder: &Path,
        stem: &'a str,
        options: &'a BakeOptions,
    ) -> Result<Self, ExportError> {
        let BakeOptions { depth, ref engine, ref mesh, animation, .. } = *options;
        options.check(graph).map_err(ExportError::Request)?;
        if stem.is_empty() {
            return Err(ExportError::Request("the files need a name".to_owned()));
        }
        let plan = options.plan(graph, Target::Material, options.values)?;
        let (material, extras) = plan.roots.split_first().expect("the material comes first");
        if material.channels.iter().all(|channel| channel == Channel::Depth) && extras.is_empty() {
            let error = Diagnostic::error("nothing is linked to the output, so there is nothing to bake");
            return Err(error.at(["nodes"]).into());
        }
        let packings: Vec<_> =
            engine.maps.iter().filter(|packing| packing.is_wanted(material.channels)).collect();
        if packings.is_empty() && extras.is_empty() {
            return Err(ExportError::Request("the target has no map for any channel in use".to_owned()));
        }
        let timeline = animation.map(|animation| animation.timeline(graph, options)).transpose();
        let timeline = timeline.map_err(ExportError::Request)?;

        let path = |name: &str, depth: Depth| {
            path_in(folder, &format!("{}{stem}_{name}.{}", engine.prefix, depth.extension()))
        };
        let packed = packings
            .iter()
            .map(|packing| Ok(packing.map(path(&packing.name, packing.depth(depth))?, material, depth)));
        let extras = extras.iter().map(|root| Ok(Map::of_field(path(&root.name, depth)?, root, depth)));
        let maps = packed.chain(extras).collect::<Result<_, ExportError>>()?;
        // An engine's material file cannot play frames, so those get only their values.
        let companion = engine.companion.filter(|_| timeline.is_none()).unwrap_or(Companion::Values);
        let companion = (companion, path_in(folder, &format!("{stem}{}", companion.suffix()))?);

        let set = Self { graph, stem, options, plan, timeline, packings, maps, companion };
        Claims::check(graph, mesh.as_ref().map(|mesh| &mesh.file), set.files())?;
        Ok(set)
    }

    /// Every file that it may write.
    pub fn files(&self) -> Vec<PathBuf> {
        let (path, glows) = (&self.companion.1, self.plan.roots[0].channels.contains(Channel::Emission));
        let has_companion = self.options.engine.companion.is_some() || glows || path.exists();
        self.map_files().chain(has_companion.then(|| path.clone())).collect()
    }

    /// Renders and writes it. `progress` is told the share that is done.
    pub fn write(
        &self,
        renderer: &mut Renderer,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Written, ExportError> {
        self.render(renderer, progress)?.finish()
    }

    /// The part of [`Self::write`] that needs the renderer, which can then start on another set.
    pub fn render(
        &self,
        renderer: &mut Renderer,
        progress: &mut dyn FnMut(f32),
    ) -> Result<RenderedSet, ExportError> {
        let BakeOptions { view, mesh, engine, .. } = self.options;
        let (material, (kind, path)) = (&self.plan.roots[0], self.companion.clone());
        let glows = material.channels.contains(Channel::Emission);
        let glow = Glow::new(if glows { Lane::channel(material, Channel::Emission) } else { Vec::new() });
        let values = renderer.quickest(self.options.values);
        let plan = if values == self.options.values {
            &self.plan
        } else {
            &self.options.plan(self.graph, Target::Material, values)?
        };
        let mut canvas = Canvas { renderer, view, mesh: mesh.as_deref(), timeline: self.timeline };
        if !glow.can_wait(&canvas, &self.maps) {
            glow.measure(&mut canvas, &self.plan_for(Channel::Emission, values)?)?;
        }
        let mut maps = self.maps.clone();
        let writers = Writers::fill(&mut canvas, plan, &mut maps, &glow, progress)?;
        let emission_strength = glow.strength().expect("the maps are rendered");

        let mut written = Written { files: self.map_files().collect(), notes: self.notes() };
        // An earlier bake's strength must not outlive its map.
        let is_needed = engine.companion.is_some() || emission_strength > 1.0 || path.exists();
        // Another variant may be brighter, and should find the depth's shader compiled.
        let depth = (is_needed || glows).then(|| self.depth(renderer)).transpose()?;
        let companion = depth.filter(|_| is_needed).map(|depth| {
            if kind == Companion::Values && emission_strength > 1.0 {
                written.notes.push(format!(
                    "emission goes above 1, so its map is divided by {emission_strength}: multiply it by that, as {} says",
                    path.display()
                ));
            }
            written.files.push(path.clone());
            let tile_size = self.graph.tile_size.map_or([1.0; 2], |size| [size.0 as f32, size.1 as f32]);
            let (stem, mesh) = (self.stem.to_owned(), mesh.clone());
            let set = Finished { stem, maps: Vec::new(), emission_strength, depth, tile_size, mesh };
            let packings = self.packings.iter().zip(&maps).filter(|_| self.timeline.is_none());
            let packings = packings.map(|(&packing, map)| (packing.clone(), map.samples.len() == 4)).collect();
            CompanionJob { kind, path, set, packings }
        });
        Ok(RenderedSet { writers, companion, written })
    }

    fn map_files(&self) -> impl Iterator<Item = PathBuf> {
        self.maps.iter().flat_map(|map| match &self.timeline {
            Some(timeline) => timeline.files(&map.path),
            None => vec![map.path.clone()],
        })
    }

    /// A plan for one channel, which leaves out the work of the others.
    fn plan_for(&self, channel: Channel, values: Values) -> Result<Plan, ExportError> {
        Ok(self.options.plan(self.graph, Target::Channels([channel].into_iter().collect()), values)?)
    }

    /// The mean of the material's depth, which is nearly always one number.
    fn depth(&self, renderer: &mut Renderer) -> Result<f32, ExportError> {
        let plan = self.plan_for(Channel::Depth, renderer.quickest(self.options.values))?;
        let view = View { time: self.options.view.time, ..View::new([32; 2]) };
        let depths = renderer.pixels(&plan, &view, &Lane::channel(&plan.roots[0], Channel::Depth))?;
        Ok((depths.iter().copied().map(f64::from).sum::<f64>() / depths.len() as f64) as f32)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.options.mesh.as_deref().map_or_else(Vec::new, MeshLayout::warnings);
        notes.extend(self.timeline.as_ref().and_then(|timeline| timeline.note(self.graph, &self.plan)));
        notes
    }
}
