//! Records the samples of new frozen files. It never replaces any.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;

use serde_json::{Value, json};
use veinwork_codegen::Values;
use veinwork_graph::{Input, Library};
use veinwork_render::Renderer;

use super::fields::{self, Image};
use super::{is_near, materials, namesake, open, samples_path};
use crate::support::gpu;

/// A quarter of an 8-bit level is room enough for GPUs' sines and powers, and one level for sums over textures.
const TOLERANCE: f32 = 0.001;
const RASTER_TOLERANCE: f32 = 0.004;
/// Several times the rounding of a position. A pixel that this changes lies on an edge or a cliff.
const NUDGE: f32 = 2e-6;
const SAMPLES: usize = 8;

#[test]
#[ignore = "writes to the source tree"]
fn new_files() {
    let mut renderer = Renderer::new(gpu());
    for path in materials().into_iter().filter(|path| !samples_path(path).exists()) {
        let file = open(&path);
        let has_passes = file
            .graph(&Library::builtin())
            .unwrap()
            .nodes
            .iter()
            .any(|node| !node.kind.declaration.passes.is_empty());
        let tolerance = if has_passes { RASTER_TOLERANCE } else { TOLERANCE };
        let names = fields::names(&file);
        let images = fields::render(&mut renderer, &file, &names, Values::Constant, [0.0; 2]);
        // Live values are rounded differently, as on another GPU.
        let shifts = [[NUDGE, 0.0], [-NUDGE, 0.0], [0.0, NUDGE], [0.0, -NUDGE]];
        let nudged = shifts.map(|shift| fields::render(&mut renderer, &file, &names, Values::Live, shift));
        let fields = images.iter().map(|(name, image)| {
            let holds = |&pixel: &usize| {
                nudged.iter().all(|other| is_near(&other[name][pixel], &image[pixel], 0.2 * tolerance))
            };
            let steady: Vec<_> = (0..image.len()).filter(holds).collect();
            assert!(4 * steady.len() > image.len(), "{}: `{name}` depends on rounding", path.display());
            (name.clone(), spread(image, steady))
        });

        let declaration = namesake(&path).map(|kind| kind.declaration.clone()).unwrap_or_default();
        let inputs =
            declaration.inputs.into_iter().map(|(name, Input { ty, default, range, fixed, choices, .. })| {
                (name, json!(Input { ty, default, range, fixed, choices, ..Input::default() }))
            });
        let outputs = declaration.outputs.into_iter().map(|(name, output)| (name, json!(output.ty)));
        let (inputs, outputs, fields) = (lines(inputs), lines(outputs), lines(fields));
        let text = format!(
            "{{\n  \"tolerance\": {tolerance},\n  \"inputs\": {inputs},\n  \"outputs\": {outputs},\n  \"fields\": {fields}\n}}\n"
        );
        File::create_new(samples_path(&path)).unwrap().write_all(text.as_bytes()).unwrap();
    }
}

/// Pixels across the range of an image's values, so that thin lines count as much as their background.
fn spread(image: &Image, pixels: Vec<usize>) -> Value {
    let rounded =
        |pixel: usize| image[pixel].iter().map(|&number| (f64::from(number) * 1e5).round() as i64).collect();
    let mut by_value = BTreeMap::<Vec<i64>, Vec<usize>>::new();
    pixels.into_iter().for_each(|pixel| by_value.entry(rounded(pixel)).or_default().push(pixel));
    let levels: Vec<_> = by_value.into_iter().collect();
    let count = if levels.len() == 1 { 2 } else { SAMPLES };
    let chosen = (0..count).map(|index| {
        let (numbers, pixels) = &levels[(2 * index + 1) * levels.len() / (2 * count)];
        (
            pixels[index * 89 % pixels.len()],
            numbers.iter().map(|&number| number as f64 / 1e5).collect::<Vec<_>>(),
        )
    });
    json!(chosen.collect::<Vec<_>>())
}

/// A JSON object with an entry on each line.
fn lines(entries: impl Iterator<Item = (String, Value)>) -> String {
    let entries: Vec<_> = entries.map(|(key, value)| format!("\n    {}: {value}", json!(key))).collect();
    format!("{{{}\n  }}", entries.join(","))
}
