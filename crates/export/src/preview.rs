//! Writes a lit picture of a material.

use std::path::Path;

use veinwork_codegen::{Channels, Plan, Request, Target};
use veinwork_graph::{Graph, Space, write_atomically};
use veinwork_render::lit::{LitSettings, LitView, Surface};
use veinwork_render::{Renderer, View};

use crate::ExportError;

/// What a lit picture shows.
#[derive(Clone, Debug, PartialEq)]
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

/// Draws the material on a mesh and writes the picture as a PNG.
pub fn preview(
    renderer: &mut Renderer,
    graph: &Graph,
    path: &Path,
    options: &PreviewOptions,
) -> Result<(), ExportError> {
    let PreviewOptions { ref settings, size, time, map_size } = *options;
    settings.check()?;
    let plan = Plan::new(graph, &Request { target: Target::Channels(Channels::ALL), ..Request::default() })?;
    let mut view = LitView::new(&renderer.gpu().device, &renderer.gpu().queue);
    let picture = if plan.space == Space::Solid {
        let evaluate =
            &mut |positions: &_| Ok(renderer.surface_maps(&plan, &View { time, ..View::at(positions) })?);
        view.render(Surface::Solid { revision: 0, evaluate }, settings, size)?
    } else {
        let (tile, settings) = settings.tile(&plan, size, time);
        let maps = renderer.surface_maps(&plan, &View { size: map_size.unwrap_or(tile.size), ..tile })?;
        view.render(Surface::Tiled(&maps), &settings, size)?
    };
    let png = encode(&view.read(&picture)?, size).map_err(ExportError::writing(path))?;
    crate::make_folder_for(path)?;
    write_atomically(path, &png).map_err(ExportError::writing(path))
}

fn encode(rgba: &[u8], [width, height]: [u32; 2]) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    writer.finish()?;
    Ok(bytes)
}
