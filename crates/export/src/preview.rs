//! Writes a lit picture of a material.

use std::path::Path;

use veinwork_codegen::{Channels, Plan, Request, Target, Values};
use veinwork_graph::{Graph, Space};
use veinwork_render::lit::{LitSettings, LitView, Surface};
use veinwork_render::{Encoding, Renderer, View};

use crate::encode::{Layout, write_image};
use crate::files::{Draft, behind_links, commit};
use crate::{Claims, ExportError};

/// What a lit picture shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PreviewOptions {
    /// The mesh, the light and the camera.
    pub settings: LitSettings,
    /// The picture's width and height.
    pub size: [u32; 2],
    /// Seconds.
    pub time: f32,
    /// The size of the baked tile, if it is not to follow the picture's.
    pub map_size: Option<[u32; 2]>,
}

impl PreviewOptions {
    /// A picture of this size at time 0.
    pub fn new(settings: LitSettings, size: [u32; 2]) -> Self {
        Self { settings, size, time: 0.0, map_size: None }
    }
}

/// Draws the material on a mesh and writes the picture as a PNG.
pub fn preview(
    renderer: &mut Renderer,
    graph: &Graph,
    path: &Path,
    options: &PreviewOptions,
) -> Result<(), ExportError> {
    let PreviewOptions { ref settings, size, time, map_size } = *options;
    settings.check()?;
    Claims::check(graph, None, [path])?;
    let values = renderer.quickest(Values::Constant);
    let plan = Plan::new(graph, &Request { target: Target::Channels(Channels::ALL), values })?;
    let gpu = renderer.gpu();
    let mut view = gpu.guarded(|| Ok(LitView::new(&gpu.device, &gpu.queue)))?;
    let picture = if plan.space == Space::Solid {
        let evaluate =
            &mut |positions: &_| Ok(renderer.surface_maps(&plan, &View { time, ..View::at(positions) })?);
        view.render(Surface::Solid { revision: 0, evaluate }, settings, size)?
    } else {
        let (tile, settings) = settings.tile(&plan, size, time);
        let maps = renderer.surface_maps(&plan, &View { size: map_size.unwrap_or(tile.size), ..tile })?;
        view.render(Surface::Tiled(&maps), &settings, size)?
    };
    let layout = Layout { size, channels: 4, encoding: Encoding::U8, srgb: true };
    let mut pixels = std::iter::once(view.read(&picture)?.into_raw());
    commit([Draft::new(&behind_links(path), |file| write_image(file, layout, &mut pixels))?])
}
