//! The compute passes of a picture: displace, shade and develop.

use wgpu::{TextureFormat, TextureUsages};

use super::environment::Lights;
use super::gpu::{Binding, Kernel, LitGpu, buffer, image, mip_size, sampler, wgsl, whole_view};
use super::raster::Subject;
use super::targets::{Targets, array_view};
use crate::SurfaceMaps;
use crate::gpu::mip_view;

const DISPLACE: &str = wgsl!("frame", "maps", "vertices", "displace");
const SHADE: &str = wgsl!("frame", "maps", "relief", "ggx", "lighting", "shade");

const fn kernel(label: &'static str, source: &'static str, entry: &'static str) -> Kernel {
    Kernel { label, source, entry }
}

const REFLECTANCE: Kernel = kernel("lit reflectance", wgsl!("ggx", "reflectance"), "main");
const SOLID_POINTS: Kernel = kernel("lit solid points", wgsl!("frame", "vertices", "solid_points"), "main");
const DISPLACE_TILED: Kernel = kernel("lit displace tiled", DISPLACE, "tiled");
const DISPLACE_SOLID: Kernel = kernel("lit displace solid", DISPLACE, "solid");
const SHADE_TILED: Kernel = kernel("lit shade tiled", SHADE, "tiled");
const SHADE_SOLID: Kernel = kernel("lit shade solid", SHADE, "solid");
const BLOOM_EXTRACT: Kernel = kernel("lit bloom extract", wgsl!("bloom"), "extract");
const BLOOM_SPREAD: Kernel = kernel("lit bloom spread", wgsl!("bloom"), "spread");
const DEVELOP: Kernel = kernel("lit develop", wgsl!("frame", "develop"), "main");

/// `SurfaceMaps` as `shaders/maps.wgsl` binds them.
#[derive(Clone)]
pub(super) struct BoundMaps {
    views: [wgpu::TextureView; 4],
    /// Absent for a `Solid` material, whose maps have a pixel for each point.
    tiling: Option<wgpu::Sampler>,
}

impl BoundMaps {
    pub fn tiled(gpu: &LitGpu, maps: &SurfaceMaps) -> Self {
        Self { views: maps.textures().map(whole_view), tiling: Some(gpu.samplers.repeat.clone()) }
    }

    pub fn solid(maps: &SurfaceMaps) -> Self {
        Self { views: maps.textures().map(|texture| mip_view(texture, 0)), tiling: None }
    }

    fn bindings(&self) -> Vec<Binding<'_>> {
        let images = (0..).zip(&self.views).map(|(binding, view)| image(binding, view));
        images.chain(self.tiling.iter().map(|tiling| sampler(4, tiling))).collect()
    }
}

/// What `shaders/lighting.wgsl` reads.
pub(super) struct Lighting<'a> {
    pub lights: &'a Lights,
    pub reflectance: &'a wgpu::TextureView,
    pub shadow_map: &'a wgpu::TextureView,
}

pub(super) fn reflectance_table(gpu: &mut LitGpu) -> wgpu::TextureView {
    const SIZE: [u32; 2] = [32, 32];
    let table = whole_view(&gpu.hdr_texture(SIZE, 1));
    gpu.run(&REFLECTANCE, SIZE, &[&[image(0, &table)]]);
    table
}

/// An image of where each vertex lies in a `Solid` material.
pub(super) fn solid_points(gpu: &mut LitGpu, subject: &Subject) -> wgpu::Texture {
    let [width, height] = subject.mesh.vertex_grid;
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
    let points = gpu.texture([width, height, 1], 1, TextureFormat::Rgba32Float, usage);
    let view = whole_view(&points);
    let bindings = [buffer(0, subject.frame), buffer(1, &subject.mesh.vertices), image(2, &view)];
    gpu.run(&SOLID_POINTS, [width, height], &[&bindings]);
    points
}

pub(super) fn displace(gpu: &mut LitGpu, subject: &Subject, maps: &BoundMaps) {
    gpu.encoder.clear_buffer(subject.far_layer, 0, Some(4));
    let bindings = [
        buffer(0, subject.frame),
        buffer(1, &subject.mesh.vertices),
        buffer(2, &subject.mesh.displaced),
        buffer(3, subject.far_layer),
    ];
    let kernel = if maps.tiling.is_some() { &DISPLACE_TILED } else { &DISPLACE_SOLID };
    gpu.run(kernel, subject.mesh.vertex_grid, &[&bindings, &maps.bindings()]);
}

pub(super) fn shade(
    gpu: &mut LitGpu,
    frame: &wgpu::Buffer,
    targets: &Targets,
    maps: &BoundMaps,
    lighting: &Lighting,
) {
    let [places, orientations, depths] =
        [&targets.places, &targets.orientations, &targets.depths].map(array_view);
    let radiance = whole_view(&targets.radiance);
    let mut records = vec![buffer(0, frame), image(2, &orientations), image(3, &depths), image(4, &radiance)];
    let mut kernel = &SHADE_SOLID;
    if maps.tiling.is_some() {
        kernel = &SHADE_TILED;
        records.push(image(1, &places));
    }
    let samplers = gpu.samplers.clone();
    let lights = [
        image(0, &lighting.lights.panorama),
        sampler(1, &samplers.panorama),
        image(2, lighting.reflectance),
        image(3, lighting.shadow_map),
        sampler(4, &samplers.shadow),
    ];
    gpu.run(kernel, mip_size(&targets.radiance, 0), &[&records, &maps.bindings(), &lights]);
}

pub(super) fn bloom(gpu: &mut LitGpu, targets: &Targets) {
    let bilinear = gpu.samplers.clamp.clone();
    let filter = |gpu: &mut LitGpu, kernel, source: &wgpu::Texture, result: &wgpu::Texture| {
        let (from, to) = (whole_view(source), mip_view(result, 0));
        gpu.run(kernel, mip_size(result, 0), &[&[image(0, &from), sampler(1, &bilinear), image(2, &to)]]);
    };
    filter(gpu, &BLOOM_EXTRACT, &targets.radiance, &targets.excess);
    gpu.fill_mips(&targets.excess);
    filter(gpu, &BLOOM_SPREAD, &targets.excess, &targets.glow);
}

pub(super) fn develop(gpu: &mut LitGpu, frame: &wgpu::Buffer, targets: &Targets, lights: &Lights) {
    let [radiance, glow, picture] = [&targets.radiance, &targets.glow, &targets.picture].map(whole_view);
    let samplers = gpu.samplers.clone();
    let bindings = [
        buffer(0, frame),
        image(1, &radiance),
        image(2, &glow),
        sampler(3, &samplers.clamp),
        image(4, &lights.panorama),
        sampler(5, &samplers.panorama),
        image(6, &picture),
    ];
    gpu.run(&DEVELOP, mip_size(&targets.picture, 0), &[&bindings]);
}
