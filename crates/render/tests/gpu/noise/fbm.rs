//! Fractal noise and the domain warp built on it.

use veinwork_graph::{Node, Space};
use veinwork_render::View;

use super::statistics::{correlation, mean_and_deviation};
use super::{channel, positions, single};
use crate::support::{Probe, assert_close};

#[test]
fn every_basis_and_style_is_centred_with_the_same_contrast() {
    let (mut probe, positions) = (Probe::new(), positions(8000, 1.0));
    let flat = ["gradient", "value", "cellular"]
        .map(|basis| ["plain", "ridged", "billow"].map(|style| (Space::Tile, basis, style)));
    let solid = ["gradient", "value", "cellular"].map(|basis| (Space::Solid, basis, "plain"));
    for &(space, basis, style) in flat.as_flattened().iter().chain(&solid) {
        for gain in [0.0, 0.5, 1.0] {
            let node = Node::new("fbm").with("basis", basis).with("style", style).with("gain", gain);
            let document = single(space, node.with("scale", 100).with("octaves", 3));
            let [value, signed] = probe.at(&document, ["noise.value", "noise.signed"], &positions, 0.0);
            for (value, signed) in value.iter().zip(&signed) {
                assert!((0.0..=1.0).contains(&value[0]) && (signed[0] - (2.0 * value[0] - 1.0)).abs() < 1e-6);
            }
            let (mean, deviation) = mean_and_deviation(&channel(&value, 0));
            assert!(
                (mean - 0.5).abs() < 0.03 && (deviation - 0.17).abs() < 0.02,
                "{space:?} {basis} {style}, gain {gain}: mean {mean}, deviation {deviation}"
            );
        }
    }
}

#[test]
fn the_vector_holds_independent_fields_and_has_z_only_in_a_solid() {
    let (mut probe, positions) = (Probe::new(), positions(8000, 1.0));
    for (space, basis, axes) in
        [(Space::Tile, "gradient", 2), (Space::Tile, "cellular", 2), (Space::Solid, "gradient", 3)]
    {
        let node = Node::new("fbm").with("basis", basis).with("scale", 100).with("octaves", 1);
        let [signed, vector] =
            probe.at(&single(space, node), ["noise.signed", "noise.vector"], &positions, 0.0);
        assert!(axes == 3 || vector.iter().all(|vector| vector[2] == 0.0));
        let fields: Vec<_> =
            (0..axes).map(|axis| channel(&vector, axis)).chain([channel(&signed, 0)]).collect();
        for (index, field) in fields.iter().enumerate() {
            let (mean, deviation) = mean_and_deviation(field);
            assert!(mean.abs() < 0.03 && (deviation - 0.33).abs() < 0.03, "{basis}: {mean}, {deviation}");
            assert!(fields[..index].iter().all(|other| correlation(field, other).abs() < 0.05), "{basis}");
        }
    }
}

/// With every octave on one grid, the noise would be 0 at the same place in each cell.
#[test]
fn octaves_do_not_vanish_together() {
    const CELLS: usize = 16;
    const STEPS: usize = 16;
    let mut probe = Probe::new();
    for seed in 0..8 {
        let document = single(Space::Tile, Node::new("fbm").with("scale", CELLS as u32).with("seed", seed));
        let half_pixel = 0.5 / (CELLS * STEPS) as f32;
        let view =
            View { region: [-half_pixel, -half_pixel, 1.0, 1.0], ..View::new([(CELLS * STEPS) as u32; 2]) };
        let image = channel(&probe.images(&document, ["noise.signed"], &view)[0], 0);
        let overall = mean_and_deviation(&image).1;
        for place in 0..STEPS * STEPS {
            let pixel = |cell: usize| {
                (cell / CELLS * STEPS + place / STEPS) * CELLS * STEPS + cell % CELLS * STEPS + place % STEPS
            };
            let here: Vec<_> = (0..CELLS * CELLS).map(|cell| image[pixel(cell)]).collect();
            let deviation = mean_and_deviation(&here).1;
            assert!(deviation > 0.4 * overall, "seed {seed}, place {place}: {deviation} of {overall}");
        }
    }
}

/// A seam or a crease on a grid line would make the second difference far larger there.
#[test]
fn slopes_are_continuous_across_cells_and_tiles() {
    let mut probe = Probe::new();
    let line: Vec<_> =
        (-2048..2048).map(|step| [1.0, 0.75, 0.5].map(|rate| rate * step as f32 / 1024.0)).collect();
    for (space, basis) in [(Space::Tile, "gradient"), (Space::Tile, "value"), (Space::Solid, "gradient")] {
        for scale in [1, 2, 3] {
            let node = Node::new("fbm").with("basis", basis).with("scale", scale).with("octaves", 1);
            let values = channel(&probe.at(&single(space, node), ["noise.value"], &line, 0.0)[0], 0);
            let bend = values.windows(3).map(|v| (v[0] - 2.0 * v[1] + v[2]).abs()).fold(0.0, f64::max);
            assert!(bend < 25.0 * (f64::from(scale) / 1024.0).powi(2), "{basis}, scale {scale}: {bend}");
        }
    }
}

#[test]
fn unequal_scales_stretch_the_noise() {
    let (mut probe, positions) = (Probe::new(), positions(500, 1.0));
    let squeezed: Vec<_> = positions.iter().map(|&[x, y, z]| [x / 8.0, y, z]).collect();
    let document = |scale: [i32; 2]| single(Space::Plane, Node::new("fbm").with("scale", scale));
    let [square] = probe.at(&document([3, 3]), ["noise.value"], &positions, 0.0);
    let [stretched] = probe.at(&document([24, 3]), ["noise.value"], &squeezed, 0.0);
    assert_close(&stretched.concat(), &square.concat(), 1e-5);
}

#[test]
fn a_domain_warp_reads_its_fields_through_one_another() {
    let (mut probe, start) = (Probe::new(), positions(500, 1.0));
    let fields = ["noise.value", "noise.q", "noise.r", "noise.position"];
    for levels in [1, 2] {
        let mut read = |strength: f64, at: &[[f32; 3]]| {
            let node =
                Node::new("domain_warp").with("levels", levels).with("strength", strength).with("scale", 4);
            probe.at(&single(Space::Tile, node.with("octaves", 2).with("inner_octaves", 1)), fields, at, 0.0)
        };
        // Two cells of four are half a tile.
        let moved = |by: &[[f32; 4]]| -> Vec<_> {
            start.iter().zip(by).map(|(p, by)| std::array::from_fn(|axis| p[axis] + 0.5 * by[axis])).collect()
        };
        let [value, q, r, position] = read(2.0, &start);
        assert!(correlation(&channel(&q, 0), &channel(&r, 0)).abs() < 0.5);
        assert_close(&read(0.0, &moved(&q))[2].concat(), &r.concat(), 1e-4);
        let end = moved(if levels == 1 { &q } else { &r });
        assert_close(&read(0.0, &end)[0].concat(), &value.concat(), 1e-4);
        for (position, end) in position.iter().zip(&end) {
            assert_close(&position[..2], &end[..2], 1e-6);
        }
    }
}
