//! Builds small materials and reads their fields back.

use std::sync::LazyLock;

use veinwork_codegen::{Plan, Request, Target, Values};
use veinwork_graph::{Document, Graph, Library, Node, Space, check};
use veinwork_render::{Gpu, Lane, Renderer, View};

/// The one device of this test binary. With no adapter, every test that asks fails.
pub fn gpu() -> Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap_or_else(|error| panic!("{error}")));
    GPU.clone()
}

pub fn document<'a>(space: Space, nodes: impl IntoIterator<Item = (&'a str, Node)>) -> Document {
    let nodes = nodes.into_iter().map(|(id, node)| (id.to_owned(), node)).collect();
    Document { space, nodes, ..Document::default() }
}

#[track_caller]
pub fn graph(document: &Document) -> Graph {
    check(document, &Library::builtin()).into_graph().unwrap_or_else(|errors| panic!("{errors}"))
}

/// Reads fields, each as RGBA; a float is in all of R, G and B.
///
/// Values are live unless changed, so documents that differ only in numbers share one shader.
pub struct Probe {
    pub renderer: Renderer,
    pub values: Values,
}

impl Probe {
    pub fn new() -> Self {
        Self { renderer: Renderer::new(gpu()), values: Values::Live }
    }

    #[track_caller]
    pub fn plan(&self, document: &Document, fields: &[&str]) -> Plan {
        let graph = graph(document);
        let fields = fields.iter().map(|name| graph.field(name).unwrap_or_else(|error| panic!("{error}")));
        let request = Request { target: Target::Fields(fields.collect()), values: self.values };
        Plan::new(&graph, &request).unwrap_or_else(|errors| panic!("{errors}"))
    }

    /// One image for each field, row by row.
    #[track_caller]
    pub fn images<const N: usize>(
        &mut self,
        document: &Document,
        fields: [&str; N],
        view: &View,
    ) -> [Vec<[f32; 4]>; N] {
        let plan = self.plan(document, &fields);
        separate(&self.renderer.pixels(&plan, view, &lanes(&plan)).unwrap())
    }

    /// The whole tile of one float field.
    #[track_caller]
    pub fn grey(&mut self, document: &Document, field: &str, side: u32) -> Vec<f32> {
        let plan = self.plan(document, &[field]);
        self.renderer.pixels(&plan, &View::new([side; 2]), &[Lane::Value(0)]).unwrap()
    }

    /// Each field at each point.
    #[track_caller]
    pub fn at<const N: usize>(
        &mut self,
        document: &Document,
        fields: [&str; N],
        points: &[[f32; 3]],
        time: f32,
    ) -> [Vec<[f32; 4]>; N] {
        let plan = self.plan(document, &fields);
        separate(&self.renderer.sample(&plan, points, time, &lanes(&plan)).unwrap())
    }
}

fn lanes(plan: &Plan) -> Vec<Lane> {
    plan.roots.iter().flat_map(Lane::rgba).collect()
}

fn separate<const N: usize>(numbers: &[f32]) -> [Vec<[f32; 4]>; N] {
    std::array::from_fn(|field| numbers.as_chunks().0.iter().skip(field).step_by(N).copied().collect())
}

/// The root of the mean squared difference.
pub fn rms(a: &[f32], b: &[f32]) -> f64 {
    assert_eq!(a.len(), b.len());
    (a.iter().zip(b).map(|(a, b)| f64::from(a - b).powi(2)).sum::<f64>() / a.len() as f64).sqrt()
}

#[track_caller]
pub fn assert_close(found: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(found.len(), expected.len());
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "number {index} is {found}, not {expected}");
    }
}
