//! Where and when a material is looked at.

use veinwork_codegen::{Plan, Request};
use veinwork_graph::{Diagnostics, Graph};

/// The pixels to render.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// The x, y, width and height that the pixels cover. Each samples its own centre.
    pub region: [f32; 4],
    /// Seconds.
    pub time: f32,
    /// Averages this many samples along each axis of a pixel.
    pub supersample: u32,
    /// The size of full-size buffers, if not [`Self::size`].
    pub buffer_size: Option<[u32; 2]>,
    /// An `Rgba32Float` texture of [`Self::size`] whose xyz replace the pixels' positions.
    pub positions: Option<wgpu::Texture>,
}

impl View {
    /// The whole tile at time 0.
    pub fn new(size: [u32; 2]) -> Self {
        Self {
            size,
            region: [0.0, 0.0, 1.0, 1.0],
            time: 0.0,
            supersample: 1,
            buffer_size: None,
            positions: None,
        }
    }

    /// The positions in a texture, with buffers of 1024².
    pub fn at(positions: &wgpu::Texture) -> Self {
        let size = [positions.width(), positions.height()];
        Self { buffer_size: Some([1024; 2]), positions: Some(positions.clone()), ..Self::new(size) }
    }

    /// The quickest plan for this view at any size and time. [`Plan::new`] suits every view.
    pub fn plan(&self, graph: &Graph, request: &Request) -> Result<Plan, Diagnostics> {
        if self.is_tile_grid() { Plan::for_tile_grid(graph, request) } else { Plan::new(graph, request) }
    }

    /// Whether it samples exactly where full-size passes do.
    pub(crate) fn is_tile_grid(&self) -> bool {
        self.region == [0.0, 0.0, 1.0, 1.0]
            && self.supersample <= 1
            && self.buffer_size.is_none_or(|size| size == self.size)
            && self.positions.is_none()
    }
}
