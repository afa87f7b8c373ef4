//! Writes one output of one node as an image.

use std::path::Path;

use veinwork_codegen::Target;
use veinwork_graph::Graph;
use veinwork_render::{Lane, Renderer};

use crate::files::{behind_links, commit};
use crate::maps::Map;
use crate::set::{Canvas, Glow, Writers};
use crate::{BakeOptions, Claims, Depth, ExportError};

/// Writes the field `"node.port"` as one image. An EXR holds its raw R, G, B and A.
///
/// Of the options, only the view, the depth and the values apply.
pub fn render_field(
    renderer: &mut Renderer,
    graph: &Graph,
    field: &str,
    path: &Path,
    options: &BakeOptions,
) -> Result<(), ExportError> {
    let options = BakeOptions { mesh: None, ..options.clone() };
    let target = Target::Fields(vec![graph.field(field)?]);
    let plan = options.plan(graph, target, renderer.quickest(options.values))?;
    Claims::check(graph, None, [path])?;
    let map = match options.depth {
        Depth::Exr => Map::data(behind_links(path), &Lane::rgba(&plan.roots[0]), Depth::Exr),
        depth => Map::of_field(behind_links(path), &plan.roots[0], depth),
    };
    let mut canvas = Canvas { renderer, view: &options.view, mesh: None, timeline: None };
    let writers = Writers::fill(&mut canvas, &plan, &mut [map], &Glow::default(), &mut |_| {})?;
    commit(writers.finish()?.into_iter().flatten())
}
