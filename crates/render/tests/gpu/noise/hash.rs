//! The hash, both fully mixed (`hash`) and as the lattice reads it directly (`cellular`'s points).
//!
//! Each limit is one that truly random numbers would pass at least 999 times in 1000.

use std::collections::HashSet;

use veinwork_graph::{Node, Space};

use super::statistics::{best_match, peak_power, row_spectra, spectrum, transposed, unevenness};
use super::{channel, single};
use crate::support::{Probe, assert_close};

const SIDE: usize = 128;

/// The centre of each cell in one layer, with the origin in the middle.
fn centres(layer: i32) -> Vec<[f32; 3]> {
    let centre = |cell: usize| cell as f32 - SIDE as f32 / 2.0 + 0.5;
    (0..SIDE * SIDE).map(|cell| [centre(cell % SIDE), centre(cell / SIDE), layer as f32 + 0.5]).collect()
}

/// A hash node's value and three colour channels.
fn mixed(probe: &mut Probe, space: Space, seed: u32, layer: i32) -> Vec<Vec<f64>> {
    let document = single(space, Node::new("hash").with("scale", 1).with("seed", seed));
    let [value, color] = probe.at(&document, ["noise.value", "noise.color"], &centres(layer), 0.0);
    vec![channel(&value, 0), channel(&color, 0), channel(&color, 1), channel(&color, 2)]
}

/// Where each feature point is in its cell, on each axis, and then its id.
fn direct(probe: &mut Probe, space: Space, seed: u32, layer: i32) -> Vec<Vec<f64>> {
    let node = Node::new("cellular").with("scale", 1).with("seed", seed).with("jitter", 0.25);
    let [local, id] = probe.at(&single(space, node), ["noise.local", "noise.id"], &centres(layer), 0.0);
    let axes = (0..if space == Space::Solid { 3 } else { 2 })
        .map(|axis| channel(&local, axis).iter().map(|x| (0.5 - 4.0 * x).clamp(0.0, 0.999_999)).collect());
    axes.chain([channel(&id, 0)]).collect()
}

fn each_source(check: impl Fn(&mut dyn FnMut(u32) -> Vec<Vec<f64>>)) {
    let mut probe = Probe::new();
    check(&mut |seed| mixed(&mut probe, Space::Plane, seed, 0));
    check(&mut |seed| direct(&mut probe, Space::Plane, seed, 0));
    check(&mut |seed| direct(&mut probe, Space::Solid, seed, 0));
}

fn bin(value: f64, bins: usize) -> usize {
    assert!((0.0..1.0).contains(&value), "{value}");
    (value * bins as f64) as usize
}

#[test]
fn values_are_uniform_alone_in_pairs_and_among_neighbours() {
    each_source(|fields| {
        let samples: Vec<_> = (0..8).map(fields).collect();
        let pooled = |index: usize| samples.iter().flat_map(move |fields| &fields[index]).copied();
        for index in 0..samples[0].len() {
            assert!(unevenness(pooled(index).map(|value| bin(value, 1024)), 1024) < 4.5);
            for other in 0..index {
                let pairs = pooled(index).zip(pooled(other)).map(|(a, b)| 64 * bin(a, 64) + bin(b, 64));
                assert!(unevenness(pairs, 4096) < 4.5, "fields {other} and {index}");
            }
            for group in [[0, 1, SIDE, SIDE + 1], [0, 1, 2, 3], [0, SIDE, 2 * SIDE, 3 * SIDE]] {
                let corners = (0..SIDE * SIDE).filter(|cell| [cell % 4, cell / SIDE % 4] == [0, 0]);
                let outcomes = samples.iter().flat_map(|fields| {
                    let outcome = move |cell| {
                        group.iter().fold(0, |sum, step| 4 * sum + bin(fields[index][cell + step], 4))
                    };
                    corners.clone().map(outcome)
                });
                assert!(unevenness(outcomes, 256) < 4.5, "field {index}, neighbours {group:?}");
            }
        }
    });
}

#[test]
fn the_spectrum_has_no_peak_and_no_row_or_column_has_bands() {
    each_source(|fields| {
        for field in [0, u32::MAX].into_iter().flat_map(fields) {
            for spectrum in [spectrum(&field), row_spectra(&field), row_spectra(&transposed(&field))] {
                assert!(peak_power(&spectrum) < 23.0, "{}", peak_power(&spectrum));
            }
        }
    });
}

#[test]
fn no_mirror_turn_or_transposition_matches_at_any_shift() {
    each_source(|fields| {
        let field = fields(0).swap_remove(0);
        let flipped = |image: &[f64]| image.rchunks(SIDE).flatten().copied().collect::<Vec<_>>();
        let (original, mut image) = (spectrum(&field), field);
        // Flipping and transposing by turns visits the square's seven other symmetries.
        for step in 0..7 {
            image = if step % 2 == 0 { flipped(&image) } else { transposed(&image) };
            // A mirror pairs each cell twice, which widens chance by √2.
            assert!(best_match(&original, &spectrum(&image)) < 8.5, "symmetry {step}");
        }
    });
}

#[test]
fn seeds_neither_shift_nor_permute_one_another() {
    each_source(|fields| {
        // 2²⁴ and its successor are one number in f32.
        let seeds = [0, 1, 2, 1 << 24, (1 << 24) + 1, 1 << 31];
        let images = seeds.map(|seed| fields(seed).swap_remove(0));
        let spectra = images.each_ref().map(|image| spectrum(image));
        for (a, b) in [(0, 1), (1, 2), (0, 2), (0, 3), (3, 4), (0, 5)] {
            assert!(best_match(&spectra[a], &spectra[b]) < 6.0, "seeds {} and {}", seeds[a], seeds[b]);
            let values: HashSet<_> = images[a].iter().map(|value| value.to_bits()).collect();
            let shared = images[b].iter().filter(|value| values.contains(&value.to_bits())).count();
            assert!(shared < SIDE * SIDE / 100, "seeds {} and {} share {shared} values", seeds[a], seeds[b]);
        }
    });
}

#[test]
fn layers_of_a_solid_are_unrelated() {
    let mut probe = Probe::new();
    for source in [mixed, direct] {
        let layers = [-1, 0, 1].map(|layer| spectrum(&source(&mut probe, Space::Solid, 0, layer)[0]));
        assert!(layers.iter().all(|layer| peak_power(layer) < 23.0));
        assert!([(0, 1), (1, 2), (0, 2)].iter().all(|&(a, b)| best_match(&layers[a], &layers[b]) < 6.0));
    }
}

#[test]
fn a_value_is_constant_over_its_cell() {
    let image =
        Probe::new().grey(&single(Space::Tile, Node::new("hash").with("scale", [4, 2])), "noise.value", 16);
    for (index, value) in image.iter().enumerate() {
        assert_eq!(*value, image[index / 16 / 8 * 8 * 16 + index % 16 / 4 * 4]);
    }
    assert_eq!(image.iter().map(|value| value.to_bits()).collect::<HashSet<_>>().len(), 8);
}

/// These numbers record the patterns that saved materials rely on. A failure means that their look changed.
#[test]
fn default_patterns_stay_as_released() {
    let mut probe = Probe::new();
    let fields = [
        ("hash", "noise.value"),
        ("cellular", "noise.f1"),
        ("fbm", "noise.value"),
        ("domain_warp", "noise.value"),
    ];
    let found = [Space::Tile, Space::Solid].map(|space| {
        fields.map(|(kind, field)| {
            probe.at(&single(space, Node::new(kind)), [field], &[[0.3, -0.4, 0.7]], 0.0)[0][0][0]
        })
    });
    let released = [0.43225, 0.50616, 0.76206, 0.46934, 0.60046, 0.40721, 0.62565, 0.78323];
    assert_close(found.as_flattened(), &released, 1e-4);
}
