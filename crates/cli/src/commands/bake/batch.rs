//! One pass over the files of a bake.

use std::path::Path;

use veinwork_export::{BakeOptions, Claims, ExportError, TextureSet};
use veinwork_graph::Library;
use veinwork_render::image_files;

use super::Bake;
use super::outcomes::Outcomes;
use super::watch::Watcher;
use crate::device::Device;
use crate::material::Material;

struct Batch<'a> {
    command: &'a Bake,
    options: &'a BakeOptions,
    device: &'a mut Device,
    claims: Claims,
    outcomes: Outcomes,
}

/// Bakes each file that is new to the watcher or has changed, and returns how many failed.
pub fn run(
    command: &Bake,
    options: &BakeOptions,
    library: &Library,
    device: &mut Device,
    watcher: &mut Watcher,
) -> anyhow::Result<usize> {
    let outcomes = Outcomes::new(command.files.len(), command.json)?;
    let mut batch = Batch { command, options, device, claims: Claims::sparing(&command.files), outcomes };
    for (index, path) in command.files.iter().enumerate() {
        let is_stale = watcher.restart(path);
        if is_stale {
            batch.outcomes.begin(path);
        }
        let outcome = Material::open(path, &command.overrides, library).and_then(|material| {
            watcher.add(path, image_files(&material.graph).map(|image| image.1));
            batch.bake(index, &material, is_stale).map_err(|error| {
                if error.spoils_device() {
                    batch.device.forget();
                }
                material.explain(error)
            })
        });
        if is_stale {
            batch.outcomes.end(outcome)?;
        }
    }
    batch.outcomes.close()
}

impl Batch<'_> {
    /// Claims the files of each variant and, if the material `is_stale`, writes them.
    fn bake(&mut self, index: usize, material: &Material<'_>, is_stale: bool) -> Result<(), ExportError> {
        let Bake { folder, variants, .. } = self.command;
        let path: &Path = &material.file.path;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let (mut graph, count) = (material.graph.clone(), variants.unwrap_or(1));
        // An image may be a map of an earlier material.
        if image_files(&graph).next().is_some() {
            self.outcomes.wait(0);
        }
        for variant in 0..count {
            graph.seed = material.graph.seed.wrapping_add(variant);
            let stem =
                if variants.is_some() { format!("{stem}_{:03}", graph.seed) } else { stem.to_string() };
            let set = TextureSet::new(&graph, folder, &stem, self.options)?;
            self.claims.claim(&path.to_string_lossy(), set.files())?;
            if !is_stale {
                continue;
            }
            self.outcomes.wait(self.backlog());
            if self.outcomes.has_failed() {
                break;
            }
            let mut progress = |share: f32| {
                self.outcomes.show(&stem, index as f32 + (variant as f32 + share) / count as f32)
            };
            let rendered = set.render(self.device.renderer()?, &mut progress)?;
            self.outcomes.add(rendered);
        }
        Ok(())
    }

    /// How many sets may still be encoding while the next is rendered. Each holds memory and open files.
    fn backlog(&self) -> usize {
        match self.options.view.size.iter().product::<u32>() {
            _ if self.options.animation.is_some() => 0,
            ..=0x40_0000 => 4,
            _ => 1,
        }
    }
}
