//! A material's channels as textures: what the lit view shades.

/// Every channel of a material, packed into four [`Self::FORMAT`] textures of one size.
///
/// Whoever makes them fills mip level 0. The lit view fills the smaller levels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SurfaceMaps {
    /// Linear base colour, and opacity in alpha.
    pub color: wgpu::Texture,
    /// The final unit normal (tangent space, Y+ up), and height from 0 to 1 in alpha.
    /// For a `Solid` material, xyz is the 3D gradient of height × depth instead.
    pub normal: wgpu::Texture,
    /// Occlusion, roughness and metallic; alpha is the relief of height 0 to 1 in tile widths.
    pub orm: wgpu::Texture,
    /// Linear emitted light, which may exceed 1.
    pub emission: wgpu::Texture,
}

impl SurfaceMaps {
    /// The format of all four textures.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

    /// Allocates zeroed maps, each with a full mip chain.
    pub fn new(device: &wgpu::Device, [width, height]: [u32; 2]) -> Self {
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let map = |label| {
            device.create_texture(&wgpu::TextureDescriptor {
                label: Some(label),
                size,
                mip_level_count: size.max_mips(wgpu::TextureDimension::D2),
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: Self::FORMAT,
                usage: wgpu::TextureUsages::TEXTURE_BINDING
                    | wgpu::TextureUsages::STORAGE_BINDING
                    | wgpu::TextureUsages::COPY_SRC
                    | wgpu::TextureUsages::COPY_DST,
                view_formats: &[],
            })
        };
        Self {
            color: map("surface color"),
            normal: map("surface normal"),
            orm: map("surface orm"),
            emission: map("surface emission"),
        }
    }

    /// The textures in the order of the fields.
    pub fn textures(&self) -> [&wgpu::Texture; 4] {
        [&self.color, &self.normal, &self.orm, &self.emission]
    }
}
