//! Draws lit pictures, and remembers whatever the next one can reuse.

use std::convert::Infallible;

use glam::Mat4;
use wgpu::{BufferUsages, TextureUsages};

use super::environment::Lights;
use super::frame::Frame;
use super::gpu::{LitGpu, whole_view};
use super::mesh::GpuMesh;
use super::passes::{self, BoundMaps, Lighting};
use super::raster::{DEPTH_FORMAT, Rasteriser, Subject};
use super::targets::Targets;
use super::{Environment, LitError, LitSettings, MeshSource};
use crate::SurfaceMaps;

/// Each sample takes 80 bytes, so supersampling gives way beyond this many.
const MAX_SAMPLES: u32 = 3200 * 3200;

/// Evaluates a `Solid` material at the xyz of each pixel of an `Rgba32Float` texture.
pub type SolidEvaluator<'a> =
    dyn FnMut(&wgpu::Texture) -> Result<SurfaceMaps, Box<dyn std::error::Error + Send + Sync>> + 'a;

/// The material to show.
pub enum Surface<'a> {
    /// One tile, repeated over the mesh. Pass new maps when the material changes: what was
    /// derived from these is kept for as long as the same textures are passed.
    Tiled(&'a SurfaceMaps),
    /// A material that fills space.
    Solid {
        /// Any number that changes whenever the material does.
        revision: u64,
        /// Called for the pixels of every picture, and for the vertices when they must move.
        evaluate: &'a mut SolidEvaluator<'a>,
    },
}

/// Tells one material from the next.
#[derive(Clone, PartialEq)]
enum Identity {
    Tiled(Box<SurfaceMaps>),
    Solid(u64),
}

/// What the displaced vertices depend on.
#[derive(Clone, PartialEq)]
struct Relief {
    mesh: wgpu::Buffer,
    material: Identity,
    tiles: [f32; 2],
    displacement: f32,
}

/// The last value made, and what it was made from.
struct Cached<K, V>(Option<(K, V)>);

impl<K: PartialEq, V> Cached<K, V> {
    /// A failure leaves the old value in place.
    fn try_get<E>(&mut self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<&V, E> {
        if self.0.as_ref().is_none_or(|(old, _)| *old != key) {
            self.0 = Some((key, make()?));
        }
        Ok(&self.0.as_ref().expect("it was filled above").1)
    }

    fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        let Ok(value) = self.try_get(key, || Ok::<_, Infallible>(make()));
        value
    }
}

/// Draws a material on a mesh. Keep one for as long as the device lives.
pub struct LitView {
    gpu: LitGpu,
    rasteriser: Rasteriser,
    far_layer: wgpu::Buffer,
    reflectance: wgpu::TextureView,
    mesh: Cached<(MeshSource, u32), GpuMesh>,
    lights: Cached<Environment, Lights>,
    targets: Cached<([u32; 2], u32, bool), Targets>,
    mipmapped: Cached<SurfaceMaps, BoundMaps>,
    displaced: Cached<Relief, ()>,
    shadow_map: Cached<u32, wgpu::TextureView>,
    shadow: Cached<(Relief, Mat4, wgpu::TextureView), ()>,
}

impl LitView {
    /// The longest side of a picture.
    pub const MAX_SIZE: u32 = 4096;

    /// Needs no optional features. Shaders are compiled when a picture first uses them.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let mut gpu = LitGpu::new(device, queue);
        let usage = BufferUsages::INDIRECT | BufferUsages::STORAGE | BufferUsages::COPY_DST;
        Self {
            rasteriser: Rasteriser::default(),
            // No indices yet, of one instance.
            far_layer: gpu.buffer(&[0u32, 1, 0, 0, 0], usage),
            reflectance: passes::reflectance_table(&mut gpu),
            mesh: Cached(None),
            lights: Cached(None),
            targets: Cached(None),
            mipmapped: Cached(None),
            displaced: Cached(None),
            shadow_map: Cached(None),
            shadow: Cached(None),
            gpu,
        }
    }

    /// Submits the work for one picture, without waiting for it.
    ///
    /// The picture is `Rgba8Unorm` that holds sRGB with straight alpha, and can be sampled or
    /// copied. The next call draws into the same texture unless the size, the supersampling or
    /// the kind of surface has changed.
    pub fn render(
        &mut self,
        surface: Surface,
        settings: &LitSettings,
        size: [u32; 2],
    ) -> Result<wgpu::Texture, LitError> {
        let shared = self.gpu.shared();
        shared.guarded(|| Ok(self.draw(surface, settings, size))).inspect_err(|_| {
            // Whatever was being made when the device failed cannot be trusted.
            if let Ok(fresh) = shared.guarded(|| Ok(Self::new(&shared.device, &shared.queue))) {
                *self = fresh;
            }
        })?
    }

    /// Waits for a picture from [`Self::render`] and copies it from the device.
    pub fn read(&self, picture: &wgpu::Texture) -> Result<image::RgbaImage, LitError> {
        Ok(self.gpu.shared().read_picture(picture)?)
    }

    fn draw(
        &mut self,
        mut surface: Surface,
        settings: &LitSettings,
        size: [u32; 2],
    ) -> Result<wgpu::Texture, LitError> {
        settings.check()?;
        let gpu = &mut self.gpu;
        let supersampling = affordable_supersampling(&gpu.device, size, settings.supersampling)?;
        let (material, solid) = match &surface {
            Surface::Tiled(maps) => (Identity::Tiled(Box::new((*maps).clone())), false),
            Surface::Solid { revision, .. } => (Identity::Solid(*revision), true),
        };

        let mesh = self.mesh.try_get((settings.mesh.clone(), settings.detail), || {
            GpuMesh::new(gpu, &settings.mesh, settings.detail)
        })?;
        if let (MeshSource::File(path), true) = (&settings.mesh, mesh.lacks_uvs && !solid) {
            let reason = "it has no texture coordinates; unwrap it, or set the material's space to Solid";
            return Err(LitError::Mesh { path: path.clone(), reason: reason.into() });
        }
        let lights =
            self.lights.try_get(settings.environment.clone(), || Lights::new(gpu, &settings.environment))?;
        let targets =
            self.targets.get((size, supersampling, solid), || Targets::new(gpu, size, supersampling, solid));
        let frame = Frame::new(settings, size, supersampling, mesh, &lights.key);
        let subject = Subject { frame: &gpu.uniform(frame), mesh, far_layer: &self.far_layer };

        // The material at some points, which only a Solid one needs to be told.
        let mut maps_at = |gpu: &mut LitGpu, points: &dyn Fn(&mut LitGpu) -> wgpu::Texture| match &mut surface
        {
            Surface::Tiled(maps) => {
                let bound = self.mipmapped.get((*maps).clone(), || {
                    maps.textures().into_iter().for_each(|map| gpu.fill_mips(map));
                    BoundMaps::tiled(gpu, maps)
                });
                Ok(bound.clone())
            }
            Surface::Solid { evaluate, .. } => {
                let points = points(gpu);
                gpu.submit();
                evaluate(&points).map(|maps| BoundMaps::solid(&maps))
            }
        };

        let relief = Relief {
            mesh: mesh.vertices.clone(),
            material,
            tiles: [frame.tiles, frame.tile_aspect],
            displacement: frame.displacement,
        };
        self.displaced.try_get(relief.clone(), || {
            let maps = maps_at(gpu, &|gpu| passes::solid_points(gpu, &subject))?;
            passes::displace(gpu, &subject, &maps);
            Ok::<_, LitError>(())
        })?;
        let shadow_size = if settings.detail > 512 { 2048 } else { 1024 };
        let shadow_map = self.shadow_map.get(shadow_size, || {
            whole_view(&gpu.texture(
                [shadow_size, shadow_size, 1],
                1,
                DEPTH_FORMAT,
                TextureUsages::RENDER_ATTACHMENT,
            ))
        });
        self.shadow.get((relief, frame.shadow_from_world, shadow_map.clone()), || {
            self.rasteriser.draw_shadow(gpu, &subject, shadow_map);
        });

        self.rasteriser.draw_records(gpu, &subject, targets, solid);
        let maps = maps_at(gpu, &|_| targets.places.clone())?;
        let lighting = Lighting { lights, reflectance: &self.reflectance, shadow_map };
        passes::shade(gpu, subject.frame, targets, &maps, &lighting);
        if settings.bloom > 0.0 {
            passes::bloom(gpu, targets);
        }
        passes::develop(gpu, subject.frame, targets, lights);
        gpu.submit();
        Ok(targets.picture.clone())
    }
}

fn affordable_supersampling(device: &wgpu::Device, size: [u32; 2], wanted: u32) -> Result<u32, LitError> {
    let device_limit = device.limits().max_texture_dimension_2d;
    let limit = device_limit.min(LitView::MAX_SIZE);
    if size.iter().any(|side| !(1..=limit).contains(side)) {
        return Err(LitError::Size { size, limit });
    }
    let [width, height] = size;
    let by_memory = (MAX_SAMPLES / (width * height)).isqrt().max(1);
    Ok(wanted.min(by_memory).min(device_limit / width.max(height)))
}
