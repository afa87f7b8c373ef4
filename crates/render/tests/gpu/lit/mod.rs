//! The lit view, fed with maps made on the CPU so that every expectation has a closed form.

mod files;
mod geometry;
mod materials;
mod shading;

use half::f16;
use image::RgbaImage;
use veinwork_render::lit::{
    Background, Environment, LitError, LitSettings, LitView, MeshSource, Scenery, Shape, Surface,
};
use veinwork_render::{Gpu, SurfaceMaps};

const SIZE: u32 = 96;
const MIDDLE: u32 = SIZE / 2;

/// A material at one point.
#[derive(Clone, Copy)]
struct Point {
    color: [f32; 3],
    opacity: f32,
    normal: [f32; 3],
    height: f32,
    roughness: f32,
    metallic: f32,
    depth: f32,
    emission: [f32; 3],
}

const GREY: Point = Point {
    color: [0.5; 3],
    opacity: 1.0,
    normal: [0.0, 0.0, 1.0],
    height: 0.5,
    roughness: 1.0,
    metallic: 0.0,
    depth: 0.0,
    emission: [0.0; 3],
};

/// Reflects nothing head-on, so a picture shows its emission alone.
fn glowing(emission: [f32; 3]) -> Point {
    Point { color: [0.0; 3], metallic: 1.0, emission, ..GREY }
}

/// Settings whose picture is the light itself, with coverage in alpha.
fn plain(shape: Shape, scenery: Scenery) -> LitSettings {
    LitSettings {
        mesh: MeshSource::Shape(shape),
        detail: 96,
        environment: Environment::Scenery(scenery),
        background: Background::Transparent,
        camera: Shape::Plane.camera(),
        tone_mapped: false,
        bloom: 0.0,
        ..Default::default()
    }
}

struct Stage {
    device: wgpu::Device,
    queue: wgpu::Queue,
    view: LitView,
}

impl Stage {
    fn new() -> Self {
        let Gpu { device, queue } = crate::support::gpu();
        Self { view: LitView::new(&device, &queue), device, queue }
    }

    /// One tile of a material given as a function of x and y, with y down.
    fn tile(&self, material: impl Fn(f32, f32) -> Point) -> SurfaceMaps {
        const SIDE: u32 = 128;
        let centre = |index: u32| (index as f32 + 0.5) / SIDE as f32;
        let points: Vec<_> =
            (0..SIDE * SIDE).map(|at| material(centre(at % SIDE), centre(at / SIDE))).collect();
        upload(&self.device, &self.queue, [SIDE; 2], &points)
    }

    fn try_draw(&mut self, maps: &SurfaceMaps, settings: &LitSettings) -> Result<RgbaImage, LitError> {
        let picture = self.view.render(Surface::Tiled(maps), settings, [SIZE; 2])?;
        self.view.read(&picture)
    }

    fn draw(&mut self, settings: &LitSettings, material: impl Fn(f32, f32) -> Point) -> RgbaImage {
        let maps = self.tile(material);
        self.try_draw(&maps, settings).unwrap()
    }
}

fn upload(device: &wgpu::Device, queue: &wgpu::Queue, size: [u32; 2], points: &[Point]) -> SurfaceMaps {
    let maps = SurfaceMaps::new(device, size);
    let with = |[x, y, z]: [f32; 3], w: f32| [x, y, z, w].map(f16::from_f32);
    let channels = |p: &Point| {
        let orm = with([1.0, p.roughness, p.metallic], p.depth);
        [with(p.color, p.opacity), with(p.normal, p.height), orm, with(p.emission, 0.0)]
    };
    let texels: Vec<_> = points.iter().map(channels).collect();
    for (index, map) in maps.textures().into_iter().enumerate() {
        let layer: Vec<_> = texels.iter().map(|texel| texel[index]).collect();
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(8 * size[0]), ..Default::default() };
        queue.write_texture(map.as_image_copy(), bytemuck::cast_slice(&layer), layout, map.size());
    }
    maps
}

fn linear(byte: u8) -> f32 {
    let value = f32::from(byte) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// The linear colour of a pixel.
fn light(picture: &RgbaImage, x: u32, y: u32) -> [f32; 3] {
    let [r, g, b, _] = picture[(x, y)].0;
    [r, g, b].map(linear)
}

/// The area that the object covers, in pixels.
fn coverage(picture: &RgbaImage) -> f32 {
    picture.pixels().map(|pixel| f32::from(pixel[3]) / 255.0).sum()
}

/// The pixel that shows a point of the head-on plane's tile, found from the plane's own outline.
fn on_plane(picture: &RgbaImage, u: f32, v: f32) -> (u32, u32) {
    let side = coverage(picture).sqrt();
    let pixel = |share: f32| (MIDDLE as f32 + (share - 0.5) * side) as u32;
    (pixel(u), pixel(v))
}

fn light_on_plane(picture: &RgbaImage, u: f32, v: f32) -> [f32; 3] {
    let (x, y) = on_plane(picture, u, v);
    light(picture, x, y)
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
