//! One pass over the files of a bake.

use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;
use veinwork_export::{BakeOptions, Claims, ExportError, TextureSet, Written, spare_inputs};
use veinwork_graph::Library;
use veinwork_render::{Renderer, image_files};

use super::Bake;
use super::watch::Watcher;
use crate::material::Material;
use crate::report;

/// The progress bar's length for one material.
const STEPS: f32 = 1000.0;

struct Batch<'a> {
    command: &'a Bake,
    options: &'a BakeOptions,
    renderer: &'a mut Renderer,
    claims: Claims,
    /// Shown only on a terminal.
    bar: ProgressBar,
}

/// Bakes each file that is new to the watcher or has changed, and returns how many failed.
pub fn run(
    command: &Bake,
    options: &BakeOptions,
    library: &Library,
    renderer: &mut Renderer,
    watcher: &mut Watcher,
) -> anyhow::Result<usize> {
    let bar = ProgressBar::new(command.files.len() as u64 * STEPS as u64)
        .with_style(ProgressStyle::with_template("{msg:24!} {wide_bar} {percent:>3}% {eta:>4}")?)
        .with_finish(ProgressFinish::AndClear);
    let mut batch = Batch { command, options, renderer, claims: Claims::default(), bar };
    let (mut results, mut failures) = (Vec::new(), 0);
    for (index, path) in command.files.iter().enumerate() {
        let is_stale = watcher.restart(path);
        let mut written = Written::default();
        let outcome = Material::open(path, &command.overrides, library).and_then(|material| {
            watcher.add(path, image_files(&material.graph).map(|image| image.1));
            let baked = batch.bake(index, &material, is_stale.then_some(&mut written));
            baked.map_err(|error| material.explain(error))
        });
        if !is_stale {
            continue;
        }
        batch.bar.suspend(|| {
            outcome.as_ref().err().inspect(|error| report::failure(error));
            report::written(path, &written, !command.json)
        })?;
        failures += usize::from(outcome.is_err());
        results.push(json!({
            "material": path.to_string_lossy(),
            "ok": outcome.is_ok(),
            "files": report::paths(&written.files),
            "notes": written.notes,
            "error": outcome.err().map(|error| format!("{error:#}")),
        }));
    }
    drop(batch);
    if command.json {
        report::say(json!(results))?;
    }
    Ok(failures)
}

impl Batch<'_> {
    /// Claims the files of each variant and, if there is somewhere to list them, writes them.
    fn bake(
        &mut self,
        index: usize,
        material: &Material<'_>,
        mut all: Option<&mut Written>,
    ) -> Result<(), ExportError> {
        let Bake { folder, variants, files, onto, .. } = self.command;
        let path: &Path = &material.file.path;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let (mut graph, count) = (material.graph.clone(), variants.unwrap_or(1));
        for variant in 0..count {
            graph.seed = material.graph.seed.wrapping_add(variant);
            let stem =
                if variants.is_some() { format!("{stem}_{:03}", graph.seed) } else { stem.to_string() };
            let set = TextureSet::new(&graph, folder, &stem, self.options)?;
            let outputs = set.files();
            spare_inputs(files.iter().chain(&onto.mesh), &outputs)?;
            self.claims.claim(&path.to_string_lossy(), &outputs)?;
            let Some(all) = &mut all else { continue };

            self.bar.set_message(stem.clone());
            let mut progress = |share: f32| {
                self.bar
                    .set_position((STEPS * (index as f32 + (variant as f32 + share) / count as f32)) as u64);
            };
            let written = set.write(self.renderer, &mut progress)?;
            all.files.extend(written.files);
            all.notes.extend(
                written.notes.into_iter().filter(|note| !all.notes.contains(note)).collect::<Vec<_>>(),
            );
        }
        Ok(())
    }
}
