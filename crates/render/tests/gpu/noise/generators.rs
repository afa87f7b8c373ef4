//! What all the noise kinds promise: tiling, looping and finite results.

use veinwork_graph::{Document, Library, Node, PortType, Space};

use super::statistics::correlation;
use super::{channel, positions, single};
use crate::support::{Probe, assert_close, rms};

/// Each way that the lattice is read, with a continuous output where the kind has one.
fn generators() -> [(Node, &'static str); 6] {
    let fractal = |kind| Node::new(kind).with("octaves", 2).with("lacunarity", 1.7);
    [
        (Node::new("hash"), "noise.value"),
        (fractal("cellular").with("motion", 0.8), "noise.f2"),
        (fractal("fbm"), "noise.value"),
        (fractal("fbm").with("basis", "value"), "noise.vector"),
        (fractal("fbm").with("basis", "cellular"), "noise.value"),
        (fractal("domain_warp").with("inner_octaves", 2).with("strength", 0.5), "noise.value"),
    ]
}

#[test]
fn every_generator_tiles_without_a_seam_at_any_scale_and_seed() {
    let (mut probe, inside) = (Probe::new(), positions(300, 1.0));
    let moved = |to: fn([f32; 3]) -> [f32; 3]| inside.iter().copied().map(to).collect::<Vec<_>>();
    for (node, field) in generators() {
        for (scale, seed) in [
            ([1.0, 1.0], 0),
            ([2.0, 2.0], 1),
            ([3.0, 3.0], u32::MAX),
            ([16.0, 7.0], 12_345),
            ([4.6, 0.2], 1 << 31),
        ] {
            let document = single(Space::Tile, node.clone().with("scale", scale).with("seed", seed));
            let mut read = |at: &[[f32; 3]]| probe.at(&document, [field], at, 0.0)[0].concat();
            assert_close(&read(&moved(|[x, y, z]| [x + 1.0, y - 3.0, z + 0.3])), &read(&inside), 1e-3);
            if node.kind != "hash" {
                assert_close(
                    &read(&moved(|[_, y, z]| [-1e-6, y, z])),
                    &read(&moved(|[_, y, z]| [1e-6, y, z])),
                    2e-3,
                );
                assert_close(
                    &read(&moved(|[x, _, z]| [x, -1e-9, z])),
                    &read(&moved(|[x, _, z]| [x, 0.0, z])),
                    2e-3,
                );
            }
        }
    }
}

#[test]
fn a_tile_rounds_its_scale_half_up_and_a_plane_does_not_repeat() {
    let (mut probe, inside) = (Probe::new(), positions(2000, 8.0));
    let beside: Vec<_> = inside.iter().map(|&[x, y, z]| [x + 1.0, y, z]).collect();
    for (node, field) in generators() {
        let mut read = |space, scale: f64, at: &[[f32; 3]]| {
            channel(&probe.at(&single(space, node.clone().with("scale", scale)), [field], at, 0.0)[0], 0)
        };
        assert_eq!(read(Space::Tile, 2.5, &inside), read(Space::Tile, 3.0, &inside));
        assert_eq!(read(Space::Tile, 0.1, &inside), read(Space::Tile, 1.0, &inside));
        assert!(
            correlation(&read(Space::Plane, 4.0, &inside), &read(Space::Plane, 4.0, &beside)).abs() < 0.1
        );
    }
}

#[test]
fn animation_is_smooth_and_its_last_frame_meets_its_first() {
    const PERIOD: f32 = 7.0;
    let (mut probe, inside) = (Probe::new(), positions(500, 1.0));
    let flat = generators().into_iter().skip(1).map(|generator| (Space::Tile, generator));
    for (space, (node, field)) in flat.chain([(Space::Solid, (Node::new("fbm"), "noise.value"))]) {
        // Neither speed fits the period, and the second is too slow for one cycle.
        for speed in [0.4, -0.03] {
            let document =
                Document { period: PERIOD.into(), ..single(space, node.clone().with("speed", speed)) };
            let mut frame = |time| probe.at(&document, [field], &inside, time)[0].concat();
            let first = frame(0.0);
            assert_close(&frame(PERIOD), &first, 1e-3);
            assert_close(&frame(PERIOD + 1.0), &frame(1.0), 1e-3);
            assert!(rms(&frame(1.0), &first) > 0.02, "{node:?} stands still");
            assert!(rms(&frame(PERIOD - 0.002), &first) < 0.01, "{node:?} jumps as it loops");
        }
        let still = single(space, node.with("speed", 0));
        assert_eq!(probe.at(&still, [field], &inside, 0.0), probe.at(&still, [field], &inside, 3.3));
    }
}

#[test]
fn extreme_inputs_give_finite_outputs() {
    const EXTREMES: [f32; 10] = [0.0, 1.0, -1.0, 0.5, 1e-30, -1e-30, 3e7, -3e7, 3e38, -3e38];
    let mut random = fastrand::Rng::with_seed(3);
    let mut extreme = || EXTREMES[random.usize(..EXTREMES.len())];
    let points: Vec<_> = (0..200).map(|_| [(); 3].map(|()| extreme())).collect();
    let cellular = Node::new("cellular").with("octaves", 2);
    let cases = [
        (Space::Plane, Node::new("hash"), ["value", "color", "value", "color"]),
        (Space::Tile, cellular.clone().with("metric", "minkowski"), ["f3", "smooth_f1", "edge", "point"]),
        (Space::Solid, cellular.with("even_walls", true), ["f1_times_f2", "local", "edge", "point"]),
        (Space::Tile, Node::new("fbm").with("octaves", 16), ["value", "signed", "value", "signed"]),
        (Space::Solid, Node::new("fbm").with("style", "ridged"), ["value", "vector", "value", "vector"]),
        (Space::Plane, Node::new("domain_warp").with("inner_octaves", 1), ["value", "q", "r", "position"]),
    ];
    let mut probe = Probe::new();
    for (space, node, outputs) in cases {
        let kind = Library::builtin().kinds().find(|kind| kind.name == node.kind).unwrap();
        let numbers = kind
            .declaration
            .inputs
            .iter()
            .filter(|(_, input)| matches!(input.ty, PortType::Float | PortType::Vector));
        let fields = outputs.map(|output| format!("noise.{output}"));
        for _ in 0..25 {
            // A link can deliver what a value's range forbids.
            let mut document =
                Document { period: extreme().abs().min(1e6).into(), ..single(space, node.clone()) };
            for (name, _) in numbers.clone() {
                document.nodes.insert(name.clone(), Node::new("constant").with("value", extreme()));
                document.nodes.get_mut("noise").unwrap().links.insert(name.clone(), format!("{name}.result"));
            }
            let time = extreme();
            let found = probe.at(&document, fields.each_ref().map(String::as_str), &points, time);
            for (field, found) in fields.iter().zip(found) {
                assert!(
                    found.as_flattened().iter().all(|number| number.is_finite()),
                    "{field} at {time}: {document:?}"
                );
            }
        }
    }
}
