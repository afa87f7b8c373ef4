//! Reads the user's HDR panorama and finds its key light.

use std::f32::consts::{PI, TAU};
use std::ops::Range;
use std::path::Path;

use glam::Vec3;
use half::f16;
use image::Rgb32FImage;

use super::environment::KeyLight;
use crate::image_file;

/// Light above this multiple of the mean may belong to the key light.
const KEY_CONTRAST: f32 = 12.0;
/// How far from its brightest part the key light may reach.
const KEY_REACH_DEGREES: f32 = 18.0;
/// A smaller light would make highlights finer than a pixel.
const MIN_KEY_RADIUS_DEGREES: f32 = 1.0;

/// An equirectangular image of finite, non-negative radiance, twice as wide as it is high.
pub(super) struct Panorama {
    /// A power of two.
    pub width: u32,
    texels: Vec<Vec3>,
}

impl Panorama {
    /// The error is the reason, in words.
    pub fn open(path: &Path) -> Result<Self, String> {
        let decoded = image_file::decode(path).map_err(|reason| reason.to_string())?;
        if !decoded.is_float() {
            return Err("it is not a Radiance (.hdr) or OpenEXR (.exr) image".into());
        }
        let image = decoded.image.into_rgb32f();
        let (width, height) = image.dimensions();
        if width.abs_diff(2 * height) > 1 + width / 50 {
            return Err(format!(
                "it is {width}x{height}, but an equirectangular panorama is twice as wide as it is high"
            ));
        }
        Ok(Self::resampled(&image, width.next_power_of_two().clamp(256, 1024)))
    }

    /// A box filter. The `image` crate's own filters clamp floats to 1.
    fn resampled(image: &Rgb32FImage, width: u32) -> Self {
        let span = |index: u32, count: u32, source: u32| -> Range<u32> {
            let edge = |index| (u64::from(index) * u64::from(source) / u64::from(count)) as u32;
            edge(index)..edge(index + 1).max(edge(index) + 1)
        };
        let mut texels = Vec::with_capacity((width * width / 2) as usize);
        for y in 0..width / 2 {
            let rows = span(y, width / 2, image.height());
            for x in 0..width {
                let columns = span(x, width, image.width());
                let mut sum = Vec3::ZERO;
                for row in rows.clone() {
                    for column in columns.clone() {
                        let usable = |value: f32| if value > 0.0 { value.min(1e9) } else { 0.0 };
                        sum += Vec3::from(image.get_pixel(column, row).0.map(usable));
                    }
                }
                texels.push(sum / (rows.len() * columns.len()) as f32);
            }
        }
        Self { width, texels }
    }

    /// Moves the brightest compact source, if there is one, out of the image and into a light.
    pub fn take_key_light(&mut self) -> KeyLight {
        let power = |index: usize| self.texels[index].max_element() * self.solid_angle(index);
        let indices = 0..self.texels.len();
        let mean = indices.clone().map(|index| f64::from(power(index))).sum::<f64>() as f32 / (4.0 * PI);
        let ceiling = KEY_CONTRAST * mean;
        let bright: Vec<_> = indices.filter(|&index| self.texels[index].max_element() > ceiling).collect();

        // Voting in coarse cells keeps one hot texel from beating a lamp with more power.
        let width = self.width as usize;
        let cell_of = |index: usize| index / width * 16 / width * 16 + index % width * 16 / width;
        let mut votes = [Vec3::ZERO; 16 * 8];
        for &index in &bright {
            votes[cell_of(index)] += self.direction(index) * power(index);
        }
        let strongest = votes.into_iter().max_by(|a, b| a.length().total_cmp(&b.length()));
        let Some(centre) = strongest.and_then(Vec3::try_normalize) else {
            return KeyLight::NONE;
        };

        let (mut irradiance, mut moment) = (Vec3::ZERO, Vec3::ZERO);
        for index in bright {
            let direction = self.direction(index);
            if direction.dot(centre) > KEY_REACH_DEGREES.to_radians().cos() {
                let texel = self.texels[index];
                self.texels[index] = texel * ceiling / texel.max_element();
                let taken = (texel - self.texels[index]) * self.solid_angle(index);
                irradiance += taken;
                moment += direction * taken.element_sum();
            }
        }
        let Some(direction) = moment.try_normalize() else {
            return KeyLight::NONE;
        };
        // Over a disc of radius r, the mean of the directions has length 1 - r²/4.
        let shortfall = (1.0 - moment.length() / irradiance.element_sum()).max(0.0);
        let radius = (2.0 * shortfall.sqrt()).max(MIN_KEY_RADIUS_DEGREES.to_radians());
        KeyLight { direction, radius, irradiance }
    }

    /// RGBA rows from the top.
    pub fn half_floats(&self) -> Vec<[f16; 4]> {
        let narrow = |value: f32| f16::from_f32(value.min(f16::MAX.to_f32_const()));
        self.texels
            .iter()
            .map(|texel| [narrow(texel.x), narrow(texel.y), narrow(texel.z), f16::ONE])
            .collect()
    }

    /// A texel's longitude, and its angle down from the zenith.
    fn angles(&self, index: usize) -> (f32, f32) {
        let width = self.width as usize;
        let angle = |texels: usize| (texels as f32 + 0.5) * TAU / width as f32;
        (angle(index % width) - PI, angle(index / width))
    }

    /// Agrees with `panorama_direction` in `shaders/math.wgsl`.
    fn direction(&self, index: usize) -> Vec3 {
        let (longitude, down) = self.angles(index);
        Vec3::new(down.sin() * longitude.sin(), down.cos(), -down.sin() * longitude.cos())
    }

    fn solid_angle(&self, index: usize) -> f32 {
        (TAU / self.width as f32).powi(2) * self.angles(index).1.sin()
    }
}
