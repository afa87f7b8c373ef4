//! Files of each released version, with values sampled from them, that every later release must match.
//!
//! Nothing under `tests/frozen/` is ever changed or removed. `docs/architecture.md` says how to add to it.

mod coverage;
mod fields;
mod record;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use veinwork_codegen::Values;
use veinwork_graph::{Document, Input, Kind, Library, MaterialFile, Pair, PortType};
use veinwork_render::Renderer;

use crate::support::gpu;

/// What is stored beside a material.
#[derive(Deserialize)]
struct Samples {
    /// Absolute, or relative for numbers beyond 1.
    tolerance: f32,
    /// Of the built-in kind that the file is named after, since a default may not show in any sample.
    inputs: BTreeMap<String, Input>,
    outputs: BTreeMap<String, PortType>,
    /// Some pixels of each field: the index, and the numbers there.
    fields: BTreeMap<String, Vec<(usize, Vec<f32>)>>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/version_1")
}

fn materials() -> Vec<PathBuf> {
    let paths = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    let is_material = |path: &PathBuf| path.extension().is_some_and(|end| end == "ron" || end == "json");
    let mut paths: Vec<_> = paths.filter(is_material).collect();
    paths.sort();
    paths
}

fn samples_path(material: &Path) -> PathBuf {
    material.with_added_extension("samples")
}

fn samples(material: &Path) -> Samples {
    let path = samples_path(material);
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    serde_json::from_str(&text).unwrap()
}

fn open(material: &Path) -> MaterialFile {
    MaterialFile::open(material).unwrap_or_else(|errors| panic!("{errors}"))
}

fn namesake(material: &Path) -> Option<std::sync::Arc<Kind>> {
    Kind::builtin(material.file_stem()?.to_str()?)
}

fn is_near(found: &[f32], expected: &[f32], tolerance: f32) -> bool {
    let agree =
        |(found, expected): (&f32, &f32)| (found - expected).abs() <= tolerance * expected.abs().max(1.0);
    found.len() == expected.len() && found.iter().zip(expected).all(agree)
}

#[test]
fn every_file_looks_as_it_did() {
    let mut renderer = Renderer::new(gpu());
    let mut failures = Vec::new();
    for path in materials() {
        let Samples { tolerance, fields, .. } = samples(&path);
        let names: Vec<_> = fields.keys().cloned().collect();
        let images = fields::render(&mut renderer, &open(&path), &names, Values::Constant, [0.0; 2]);
        for (name, pixels) in &fields {
            let found = |pixel: usize| &images[name][pixel];
            if let Some((pixel, was)) =
                pixels.iter().find(|(pixel, was)| !is_near(found(*pixel), was, tolerance))
            {
                failures.push(format!(
                    "{}: `{name}` was {was:?} at pixel {pixel}, and is {:?}",
                    path.display(),
                    found(*pixel)
                ));
            }
        }
    }
    assert!(failures.is_empty(), "saved materials would change:\n{}", failures.join("\n"));
}

#[test]
fn ports_keep_their_types_and_defaults_and_ranges_only_widen() {
    for path in materials() {
        let Some(kind) = namesake(&path) else { continue };
        let Samples { inputs, outputs, .. } = samples(&path);
        for (name, was) in inputs {
            let now = &kind.declaration.inputs[&name];
            assert_eq!(
                (now.ty, now.default_literal()),
                (was.ty, was.default_literal()),
                "{}.{name}",
                kind.name
            );
            let [now_range, Pair(low, high)] =
                [now.range, was.range].map(|range| range.unwrap_or(Pair(f64::MIN, f64::MAX)));
            assert!(now_range.0 <= low && now_range.1 >= high, "{}.{name} takes less", kind.name);
            assert!(was.fixed || !now.fixed, "{}.{name} no longer takes links", kind.name);
        }
        for (name, was) in outputs {
            assert_eq!(kind.declaration.outputs[&name].ty, was, "{}.{name}", kind.name);
        }
    }
}

#[test]
fn every_file_opens_with_no_diagnostic_and_saves_whole() {
    for path in materials() {
        let file = open(&path);
        let checked = file.check(&Library::builtin());
        let problems = format!("{}{}", checked.diagnostics, veinwork_codegen::check(&checked.graph));
        assert_eq!(problems, "", "{}", path.display());
        assert_eq!(Document::from_ron(&file.document.to_ron()).unwrap(), file.document, "{}", path.display());
    }
}

/// The JSON file, read by another parser, says what Veinwork must find in it and in its RON twin.
#[test]
fn no_section_is_lost_in_either_syntax() {
    let written: Value =
        serde_json::from_str(&fs::read_to_string(folder().join("sections.json")).unwrap()).unwrap();
    for name in ["sections.json", "sections.ron"] {
        let mut saved: Value = serde_json::from_str(&open(&folder().join(name)).document.to_json()).unwrap();
        saved["version"] = written["version"].clone();
        assert_eq!(saved, written, "{name}");
    }
}
