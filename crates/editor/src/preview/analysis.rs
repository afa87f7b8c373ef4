//! What the compiler has to say about a material, with no GPU.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use veinwork_codegen::{ExportOptions, Report, ShaderExport, Target};
use veinwork_graph::{Diagnostics, split_link};

use super::live_plan;
use super::schedule::Job;
use super::studio::{Failure, Studio};
use super::workers::Lane;
use crate::panel::Notes;
use crate::tab::Subject;

/// The compiler's findings.
#[derive(Default)]
pub struct Analysis {
    /// By node path.
    pub notes: HashMap<String, Notes>,
    pub diagnostics: Diagnostics,
    /// Whether the output changes with time.
    pub animated: bool,
    /// The image files that its nodes name.
    pub images: Vec<PathBuf>,
}

#[derive(PartialEq)]
pub struct AnalysisJob(pub Arc<Subject>);

impl Job for AnalysisJob {
    type Output = Arc<Analysis>;
    const LANE: Lane = Lane::Text;

    fn run(&self, _studio: &mut Studio, _coarseness: u32) -> Result<Arc<Analysis>, Failure> {
        let graph = self.0.graph();
        let mut diagnostics = veinwork_codegen::check(graph);
        diagnostics.extend_from_slice(&veinwork_render::check_images(graph));
        let plan = live_plan(graph, Target::Material).ok();
        let notes = plan.as_ref().map(|plan| notes(&plan.report)).unwrap_or_default();
        let images = veinwork_render::image_files(graph).map(|(_, path)| path).collect();
        Ok(Arc::new(Analysis {
            notes,
            diagnostics,
            images,
            animated: plan.is_some_and(|plan| plan.is_animated()),
        }))
    }
}

fn notes(report: &Report) -> HashMap<String, Notes> {
    let mut notes = HashMap::<String, Notes>::new();
    // What is true of a node is noted on the groups around it too.
    let mut note = |path: &str, change: &dyn Fn(&mut Notes)| {
        for end in path.match_indices('.').map(|(at, _)| at).chain([path.len()]) {
            change(notes.entry(path[..end].to_owned()).or_default());
        }
    };
    let total: f64 = report.costs.iter().map(|node| node.each * node.evaluations).sum();
    for node in &report.costs {
        note(&node.path, &|notes| {
            notes.cost += node.each * node.evaluations;
            notes.cost_share = (notes.cost / total.max(1.0)) as f32;
        });
    }
    for (path, _) in report.buffers.iter().filter_map(|output| split_link(output)) {
        note(path, &|notes| notes.buffered = true);
    }
    for path in &report.tiling_lost {
        note(path, &|notes| notes.loses_tiling = true);
    }
    notes
}

/// The material's exported WGSL.
#[derive(PartialEq)]
pub struct CodeJob(pub Arc<Subject>);

impl Job for CodeJob {
    type Output = String;
    const LANE: Lane = Lane::Text;

    fn run(&self, _studio: &mut Studio, _coarseness: u32) -> Result<String, Failure> {
        Ok(ShaderExport::new(self.0.graph(), &ExportOptions::default())?.code)
    }
}
