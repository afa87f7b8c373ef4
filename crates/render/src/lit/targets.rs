//! The textures whose size follows the picture's.

use wgpu::{TextureFormat, TextureUsages, TextureViewDimension};

use super::gpu::LitGpu;
use super::raster::{DEPTH_FORMAT, RECORD_FORMATS};

/// The glow's widest blur is about this share of the picture.
const GLOW_REACH: u32 = 12;

pub(super) struct Targets {
    /// With `orientations` and `depths`, what each sample sees: an array layer for each surface.
    pub places: wgpu::Texture,
    pub orientations: wgpu::Texture,
    pub depths: wgpu::Texture,
    /// The light of each sample.
    pub radiance: wgpu::Texture,
    /// The light that is too bright to show, small and with mip levels.
    pub excess: wgpu::Texture,
    /// That light, spread out.
    pub glow: wgpu::Texture,
    pub picture: wgpu::Texture,
}

impl Targets {
    pub fn new(gpu: &LitGpu, size: [u32; 2], supersampling: u32, solid: bool) -> Self {
        let [width, height] = size.map(|side| side * supersampling);
        let layers = if solid { 1 } else { 2 };
        let layered = |format| {
            gpu.texture(
                [width, height, layers],
                1,
                format,
                TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            )
        };
        let small = size.map(|side| side.div_ceil(3));
        let glow_levels = (small[0].min(small[1]) / GLOW_REACH).max(1).ilog2() + 1;
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
        Self {
            places: layered(RECORD_FORMATS[0]),
            orientations: layered(RECORD_FORMATS[1]),
            depths: layered(DEPTH_FORMAT),
            radiance: gpu.hdr_texture([width, height], 1),
            excess: gpu.hdr_texture(small, glow_levels),
            glow: gpu.hdr_texture(small, 1),
            picture: gpu.texture([size[0], size[1], 1], 1, TextureFormat::Rgba8Unorm, usage),
        }
    }
}

pub(super) fn layer_view(texture: &wgpu::Texture, layer: u32) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(TextureViewDimension::D2),
        base_array_layer: layer,
        array_layer_count: Some(1),
        ..Default::default()
    })
}

pub(super) fn array_view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(TextureViewDimension::D2Array),
        ..Default::default()
    })
}
