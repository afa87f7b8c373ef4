//! Caustics against rays traced in f64, with no knowledge of how the ripples are chosen.

use std::f64::consts::TAU;

use glam::DVec2;
use veinwork_graph::{Node, Space};

use super::single;
use super::statistics::spectrum;
use crate::support::Probe;

const SIDE: usize = 64;
const SCALE: f64 = 9.0;

fn brightness(probe: &mut Probe, focus: f64) -> Vec<f64> {
    let node = Node::new("caustics").with("scale", SCALE).with("focus", focus);
    probe.grey(&single(Space::Tile, node), "noise.value", SIDE as u32).into_iter().map(f64::from).collect()
}

/// Barely focused light is the water's curvature, negated. Gives each wave's cycles and complex amplitude.
fn ripples(probe: &mut Probe) -> Vec<(DVec2, DVec2)> {
    let signed = |bin: usize| ((bin + SIDE / 2) % SIDE) as f64 - (SIDE / 2) as f64;
    let bins = spectrum(&brightness(probe, 0.001)).into_iter().enumerate();
    let waves =
        bins.map(|(bin, wave)| (DVec2::new(signed(bin / SIDE), signed(bin % SIDE)), -wave / SIDE as f64));
    waves.filter(|(_, wave)| wave.length() > 0.02).collect()
}

#[test]
fn brightness_is_how_far_refraction_stretches_a_patch() {
    let mut probe = Probe::new();
    let ripples = ripples(&mut probe);
    assert_eq!(ripples.len(), 2 * 12);
    assert!(ripples.iter().all(|(cycles, _)| (0.6..2.3).contains(&(cycles.length() / SCALE))));
    let slope = |at: DVec2| {
        let slopes = ripples.iter().map(|&(cycles, wave)| {
            let rise = wave.rotate(DVec2::from_angle(TAU * cycles.dot(at))).y;
            cycles * rise / (TAU * cycles.length_squared())
        });
        slopes.sum::<DVec2>()
    };
    for focus in [0.0, 0.7] {
        let traced =
            |from: DVec2| (0..4).fold(from, |at, step| at - 1.15 * focus * 0.85_f64.powi(step) * slope(at));
        let errors =
            brightness(&mut probe, focus).into_iter().enumerate().step_by(7).map(|(pixel, found)| {
                let at = DVec2::new((pixel % SIDE) as f64, (pixel / SIDE) as f64) / SIDE as f64;
                let stretches =
                    DVec2::AXES.map(|axis| (traced(at + 1e-7 * axis) - traced(at)).length_squared() * 1e14);
                (found - 1.0 + (-0.07 * (stretches[0] + stretches[1]).powf(0.65)).exp()).abs()
            });
        let worst = errors.fold(0.0, f64::max);
        assert!(worst < 0.01, "at a focus of {focus}, the brightness is out by {worst}");
    }
}
