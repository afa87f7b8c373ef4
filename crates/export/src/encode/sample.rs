//! Stores the few numbers that cannot be quantised on the GPU, as the GPU would.

use std::sync::LazyLock;

use veinwork_graph::srgb_from_linear;
use veinwork_render::{Encoding, Sample};

/// Steps of linear light, each narrower than the narrowest level of 8-bit sRGB.
const STEPS: usize = 4096;

/// For each step, the level at its start and the light at which the next level begins.
static LEVELS: LazyLock<Vec<(u8, f32)>> = LazyLock::new(|| {
    let start_of = |level: f64| veinwork_graph::linear_from_srgb((level - 0.5) / 255.0) as f32;
    let levels = (0..=STEPS).map(|step| (srgb_from_linear(step as f64 / STEPS as f64) * 255.0).round());
    levels.map(|level| (level as u8, start_of(level + 1.0))).collect()
});

/// Writes a lane's number at the start of `bytes`.
#[inline]
pub fn store(sample: &Sample, number: f32, bytes: &mut [u8]) {
    let value = number * sample.scale + sample.offset;
    let unit = value.clamp(0.0, 1.0);
    match sample.encoding {
        Encoding::U8 if sample.srgb => {
            let (level, next) = LEVELS[(unit * STEPS as f32) as usize];
            bytes[0] = level + u8::from(unit >= next);
        }
        Encoding::U8 => bytes[0] = (unit * 255.0 + 0.5) as u8,
        Encoding::U16 => {
            let curved = if sample.srgb { srgb_from_linear(unit.into()) } else { unit.into() };
            bytes[..2].copy_from_slice(&((curved * 65535.0 + 0.5) as u16).to_be_bytes());
        }
        Encoding::F32 => bytes[..4].copy_from_slice(&value.to_le_bytes()),
    }
}

#[cfg(test)]
mod tests {
    use veinwork_graph::srgb_from_linear;
    use veinwork_render::{Encoding, Lane, Sample};

    #[test]
    fn the_table_gives_the_nearest_level_of_the_curve() {
        let sample = Sample { srgb: true, ..Lane::Value(0).encoded(Encoding::U8) };
        for light in (-100..110_000).map(|step| step as f32 / 100_003.0) {
            let mut level = [0];
            super::store(&sample, light, &mut level);
            let exact = 255.0 * srgb_from_linear(light.clamp(0.0, 1.0).into());
            assert!((f64::from(level[0]) - exact).abs() < 0.50001, "{light}");
        }
    }
}
