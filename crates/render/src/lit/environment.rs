//! Prepares an environment for shading: a key light, and the rest blurred for each roughness.

use glam::Vec3;

use super::camera::facing_from;
use super::gpu::{Kernel, LitGpu, buffer, image, mip_size, sampler, wgsl, whole_view};
use super::panorama::Panorama;
use super::{Environment, LitError, Scenery};
use crate::gpu::mip_view;

const PAINT: Kernel = Kernel { label: "lit scenery", source: wgsl!("scenery"), entry: "main" };
const PREFILTER: Kernel = Kernel { label: "lit prefilter", source: wgsl!("ggx", "prefilter"), entry: "main" };

const SCENERY_WIDTH: u32 = 512;
/// The width of the level for roughness 1.
const ROUGHEST_WIDTH: u32 = 32;

/// The one light that casts shadows: a distant disc.
#[derive(Clone, Copy)]
pub(super) struct KeyLight {
    /// Towards the light.
    pub direction: Vec3,
    /// Half the angle that it subtends, in radians.
    pub radius: f32,
    /// On a surface that faces it. π makes a white one show as 1.
    pub irradiance: Vec3,
}

impl KeyLight {
    pub const NONE: Self = Self { direction: Vec3::Y, radius: 0.1, irradiance: Vec3::ZERO };

    fn of(scenery: Scenery) -> Self {
        let (azimuth, elevation, radius_degrees, irradiance): (_, _, f32, _) = match scenery {
            Scenery::Studio => (-56.0, 35.0, 12.0, [3.15, 3.07, 2.95]),
            Scenery::Daylight => (-48.0, 42.0, 1.2, [3.5, 3.2, 2.75]),
            Scenery::Sunset => (-62.0, 13.0, 1.6, [4.0, 2.4, 1.15]),
            Scenery::Overcast => (-40.0, 50.0, 24.0, [0.95, 0.93, 0.88]),
            Scenery::Night => (-58.0, 38.0, 5.0, [0.85, 1.02, 1.40]),
            Scenery::White => return Self::NONE,
        };
        Self {
            direction: facing_from(azimuth, elevation) * Vec3::Z,
            radius: radius_degrees.to_radians(),
            irradiance: irradiance.into(),
        }
    }
}

/// An environment that is ready to shade with.
pub(super) struct Lights {
    pub key: KeyLight,
    /// Everything but the key light. Mip levels run from roughness 0 to 1.
    pub panorama: wgpu::TextureView,
}

impl Lights {
    pub fn new(gpu: &mut LitGpu, environment: &Environment) -> Result<Self, LitError> {
        let (key, sharp) = match environment {
            Environment::Scenery(scenery) => paint(gpu, *scenery),
            Environment::File(path) => {
                let mut panorama = Panorama::open(path)
                    .map_err(|reason| LitError::Environment { path: path.clone(), reason })?;
                (panorama.take_key_light(), upload(gpu, &panorama))
            }
        };
        gpu.fill_mips(&sharp);
        Ok(Self { key, panorama: whole_view(&prefilter(gpu, &sharp)) })
    }
}

fn panorama_texture(gpu: &LitGpu, width: u32) -> wgpu::Texture {
    gpu.hdr_texture([width, width / 2], (width / ROUGHEST_WIDTH).ilog2() + 1)
}

fn paint(gpu: &mut LitGpu, scenery: Scenery) -> (KeyLight, wgpu::Texture) {
    let key = KeyLight::of(scenery);
    let sharp = panorama_texture(gpu, SCENERY_WIDTH);
    let [x, y, z] = key.direction.to_array().map(f32::to_bits);
    let choice = gpu.uniform([x, y, z, scenery as u32]);
    gpu.run(&PAINT, mip_size(&sharp, 0), &[&[buffer(0, &choice), image(1, &mip_view(&sharp, 0))]]);
    (key, sharp)
}

fn upload(gpu: &LitGpu, panorama: &Panorama) -> wgpu::Texture {
    let sharp = panorama_texture(gpu, panorama.width);
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(8 * panorama.width), ..Default::default() };
    let texels = panorama.half_floats();
    gpu.queue.write_texture(sharp.as_image_copy(), bytemuck::cast_slice(&texels), layout, sharp.size());
    sharp
}

fn prefilter(gpu: &mut LitGpu, sharp: &wgpu::Texture) -> wgpu::Texture {
    let blurred = panorama_texture(gpu, sharp.width());
    gpu.encoder.copy_texture_to_texture(sharp.as_image_copy(), blurred.as_image_copy(), sharp.size());
    let (source, wrapping) = (whole_view(sharp), gpu.samplers.panorama.clone());
    let last = blurred.mip_level_count() - 1;
    for level in 1..=last {
        // Wider lobes need more samples, and their levels have fewer texels to pay for.
        let samples = (512 >> (2 * (last - level))).max(12u32);
        let lobe = gpu.uniform([(level as f32 / last as f32).to_bits(), samples]);
        let target = mip_view(&blurred, level);
        let bindings = [buffer(0, &lobe), image(1, &source), sampler(2, &wrapping), image(3, &target)];
        gpu.run(&PREFILTER, mip_size(&blurred, level), &[&bindings]);
    }
    blurred
}
