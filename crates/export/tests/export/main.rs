//! Bakes and exports, checked against closed forms and other people's readers.

mod animation;
mod engines;
mod mesh;
mod shaders;

use std::path::{Path, PathBuf};

use veinwork_export::{BakeOptions, Engine, ExportError, Written};
use veinwork_graph::{Document, Graph, Library, MaterialFile, check};
use veinwork_render::{Gpu, Renderer, View};

fn fixture(name: &str) -> MaterialFile {
    MaterialFile::open(format!("{}/tests/materials/{name}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn graph_of(document: &Document) -> Graph {
    check(document, &Library::builtin()).into_graph().unwrap()
}

/// A material whose channels are these formulas, after any other `settings`.
fn formulas(settings: &str, channels: &[(&str, &str)]) -> Graph {
    let mut document =
        Document::from_ron(&format!(r#"(version: 1, {settings} nodes: {{"out": (kind: "output")}})"#))
            .unwrap();
    for &(channel, formula) in channels {
        document
            .nodes
            .insert(channel.into(), veinwork_graph::Node::new("expression").with("formula", formula));
        document.nodes.get_mut("out").unwrap().links.insert(channel.into(), format!("{channel}.result"));
    }
    graph_of(&document)
}

fn options(engine: &str, size: [u32; 2]) -> BakeOptions {
    let mut options = BakeOptions::new(View::new(size));
    options.engine = Engine::find(engine, None).unwrap();
    options
}

/// A renderer, and a scratch folder to bake into.
struct Oven {
    renderer: Renderer,
    folder: tempfile::TempDir,
}

impl Oven {
    fn new() -> Self {
        Self { renderer: Renderer::new(Gpu::new().unwrap()), folder: tempfile::tempdir().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Bakes with the stem `m`.
    fn bake(&mut self, graph: &Graph, options: &BakeOptions) -> Result<Written, ExportError> {
        veinwork_export::bake(&mut self.renderer, graph, self.folder.path(), "m", options)
    }

    /// The numbers that a file stores at a pixel, as RGBA.
    fn pixel(&self, name: &str, x: u32, y: u32) -> [f32; 4] {
        image::open(self.path(name)).unwrap().into_rgba32f()[(x, y)].0
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

fn names(written: &Written) -> Vec<&str> {
    written.files.iter().map(|file| Path::file_name(file).unwrap().to_str().unwrap()).collect()
}

/// Within a step of 8 bits.
#[track_caller]
fn assert_near(found: &[f32], expected: &[f32]) {
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= 1.0 / 255.0);
    assert!(is_near && found.len() >= expected.len(), "found {found:?}, expected {expected:?}");
}
