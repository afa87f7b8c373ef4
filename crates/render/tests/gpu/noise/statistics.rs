//! Moments and spectra of square images.

use std::f64::consts::TAU;

use glam::DVec2;

pub fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt())
}

/// The values at mean 0 and standard deviation 1.
pub fn standard(values: &[f64]) -> Vec<f64> {
    let (mean, deviation) = mean_and_deviation(values);
    values.iter().map(|value| (value - mean) / deviation).collect()
}

pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    standard(a).iter().zip(standard(b)).map(|(a, b)| a * b).sum::<f64>() / a.len() as f64
}

/// How many standard deviations the counts of `bins` equally likely outcomes are from even.
pub fn unevenness(outcomes: impl Iterator<Item = usize>, bins: usize) -> f64 {
    let mut counts = vec![0.0; bins];
    outcomes.for_each(|outcome| counts[outcome] += 1.0);
    let expected = counts.iter().sum::<f64>() / bins as f64;
    let chi_squared: f64 = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
    (chi_squared - bins as f64).abs() / (2.0 * bins as f64).sqrt()
}

pub fn transposed<T: Copy>(image: &[T]) -> Vec<T> {
    let side = image.len().isqrt();
    (0..image.len()).map(|index| image[index % side * side + index / side]).collect()
}

/// Fourier-transforms each row, keeping its energy. Complex numbers are vectors, multiplied by `rotate`.
fn transform_rows(image: &[DVec2]) -> Vec<DVec2> {
    let side = image.len().isqrt();
    let turns: Vec<_> = (0..side).map(|step| DVec2::from_angle(-TAU * step as f64 / side as f64)).collect();
    let reversed = |index: usize| index.reverse_bits() >> (usize::BITS - side.ilog2());
    let scale = (side as f64).sqrt().recip();
    let mut result: Vec<_> =
        (0..image.len()).map(|i| image[i / side * side + reversed(i % side)] * scale).collect();
    for half in (0..side.ilog2()).map(|level| 1 << level) {
        for pairs in result.chunks_mut(2 * half) {
            for i in 0..half {
                let (even, odd) = (pairs[i], turns[i * side / (2 * half)].rotate(pairs[i + half]));
                (pairs[i], pairs[i + half]) = (even + odd, even - odd);
            }
        }
    }
    result
}

/// The spectrum of each row. White noise has a mean squared length of 1.
pub fn row_spectra(image: &[f64]) -> Vec<DVec2> {
    transform_rows(&standard(image).iter().map(|&value| DVec2::new(value, 0.0)).collect::<Vec<_>>())
}

/// The two-dimensional spectrum, on the same scale.
pub fn spectrum(image: &[f64]) -> Vec<DVec2> {
    transform_rows(&transposed(&row_spectra(image)))
}

pub fn peak_power(spectrum: &[DVec2]) -> f64 {
    spectrum.iter().map(|bin| bin.length_squared()).fold(0.0, f64::max)
}

/// The best match of two images at any shift, from their spectra, in standard deviations of chance.
pub fn best_match(a: &[DVec2], b: &[DVec2]) -> f64 {
    let product: Vec<_> = a.iter().zip(b).map(|(a, b)| a.rotate(DVec2::new(b.x, -b.y))).collect();
    peak_power(&transform_rows(&transposed(&transform_rows(&product)))).sqrt()
}

#[test]
fn a_wave_and_a_shifted_copy_are_found() {
    let wave: Vec<_> =
        (0..32 * 32).map(|i| (TAU * f64::from(3 * (i % 32) + 5 * (i / 32)) / 32.0).sin()).collect();
    assert!((peak_power(&spectrum(&wave)) - 512.0).abs() < 1e-6);
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<_> = (0..32 * 32).map(|_| random.f64()).collect();
    let shifted = [&noise[5 * 32..], &noise[..5 * 32]].concat();
    assert!((best_match(&spectrum(&noise), &spectrum(&shifted)) - 32.0).abs() < 1e-6);
}
