//! Buffers, images and the cache of passes.

use image::{DynamicImage, ImageBuffer, Luma, Rgb, Rgb32FImage, RgbImage};
use veinwork_graph::{Document, Library, Node, Pair, Space};
use veinwork_render::{Lane, RenderError, View};

use crate::support::{Probe, assert_close, document, rms};

/// `mix(x, transform(x))` over a four-octave fBm; the last node is `x`.
fn doubling(space: Space, depth: usize) -> Document {
    let mut chain = document(
        space,
        [
            ("x0", Node::new("reroute").linked("input", "noise.value")),
            ("noise", Node::new("fbm").with("octaves", 4)),
        ],
    );
    for level in 0..depth {
        let x = format!("x{level}.result");
        let offset = offset_at(level).map(f64::from);
        chain
            .nodes
            .insert(format!("t{level}"), Node::new("transform").with("offset", offset).linked("input", &x));
        chain.nodes.insert(
            format!("x{}", level + 1),
            Node::new("mix").linked("a", &x).linked("b", &format!("t{level}.result")),
        );
    }
    chain
}

fn offset_at(level: usize) -> [f32; 2] {
    [0.0137 * (level + 1) as f32, 0.0071 * (level % 3) as f32]
}

#[test]
fn a_buffered_chain_is_within_one_percent_of_direct_evaluation() {
    const DEPTH: usize = 9;
    const SIDE: u32 = 256;
    let mut probe = Probe::new();
    let chain = doubling(Space::Tile, DEPTH);
    let last = format!("x{DEPTH}.result");
    assert!(!probe.plan(&chain, &[&last]).report.buffers.is_empty());
    let buffered: Vec<f32> = probe.grey(&chain, &last, SIDE).into_iter().step_by(97).collect();

    // Directly, a pixel is the mean of the noise over every subset of the offsets.
    let taps = (0..SIDE * SIDE).step_by(97).flat_map(|at| {
        let pixel = [at % SIDE, at / SIDE].map(|index| (index as f32 + 0.5) / SIDE as f32);
        (0..1 << DEPTH).map(move |subset| {
            let offsets = (0..DEPTH).filter(|level| subset >> level & 1 == 1).map(offset_at);
            offsets.fold([pixel[0], pixel[1], 0.0], |p, offset| [p[0] - offset[0], p[1] - offset[1], 0.0])
        })
    });
    let [noise] = probe.at(&chain, ["noise.value"], &taps.collect::<Vec<_>>(), 0.0);
    let direct: Vec<f32> = noise
        .chunks(1 << DEPTH)
        .map(|taps| taps.iter().map(|tap| tap[0]).sum::<f32>() / taps.len() as f32)
        .collect();
    let contrast = rms(&direct, &vec![0.5; direct.len()]);
    assert!(rms(&buffered, &direct) < 0.01 * contrast, "{} of {contrast}", rms(&buffered, &direct));
}

#[test]
fn an_edit_reruns_only_what_is_downstream_and_textures_are_recycled() {
    let buffer = |from: &str| Node::new("buffer").linked("input", from);
    let nodes = [
        ("n", Node::new("fbm")),
        ("first", buffer("n.value")),
        ("m", Node::new("math").linked("a", "first.result")),
        ("second", buffer("m.result")),
    ];
    let mut material = document(Space::Tile, nodes);
    let mut probe = Probe::new();
    let mut passes_after = |probe: &mut Probe, change: &str| {
        material.set_from_text(change, &Library::builtin()).unwrap();
        let before = probe.renderer.stats().passes;
        let found = probe.grey(&material, "second.result", 32);
        let passes = probe.renderer.stats().passes - before;
        let added = material.nodes["m"].values["b"].as_number().unwrap() as f32;
        assert_close(
            &found,
            &probe.grey(&material, "n.value", 32).iter().map(|n| n + added).collect::<Vec<_>>(),
            1e-5,
        );
        passes
    };
    assert_eq!(
        ["m.b=1", "m.b=1", "m.b=2", "n.gain=0.7", "n.gain=0.5"]
            .map(|change| passes_after(&mut probe, change)),
        [2, 0, 1, 2, 0]
    );

    probe.renderer.cache_bytes = 0;
    let allocated = probe.renderer.stats().allocations;
    for added in 3..9 {
        passes_after(&mut probe, &format!("m.b={added}"));
    }
    assert!(probe.renderer.stats().allocations - allocated <= 6, "{:?}", probe.renderer.stats());
}

#[test]
fn a_buffer_never_invents_ids() {
    let nodes = [
        ("cells", Node::new("cellular").with("scale", 3)),
        ("moved", Node::new("transform").with("offset", 0.1).linked("input", "cells.id")),
        ("kept", Node::new("buffer").with("size", 16).linked("input", "moved.result")),
    ];
    let mut ids: Vec<u32> = Probe::new()
        .grey(&document(Space::Tile, nodes), "kept.result", 100)
        .into_iter()
        .map(f32::to_bits)
        .collect();
    ids.sort_unstable();
    ids.dedup();
    assert_eq!(ids.len(), 9);
}

#[test]
fn a_buffer_holds_a_whole_material_over_the_region() {
    let nodes = [
        ("x", Node::new("expression").with("formula", "x + 10 * y")),
        (
            "m",
            Node::new("material")
                .linked("height", "x.result")
                .with("metallic", 0.25)
                .with("emission", [3, 2, 1]),
        ),
        ("kept", Node::new("buffer").with("size", 8).linked("input", "m.material")),
    ];
    let material =
        Document { region: Some((Pair(-2.0, 0.0), Pair(4.0, 2.0))), ..document(Space::Plane, nodes) };
    let mut probe = Probe::new();
    let lanes: Vec<_> = (0..16).map(Lane::Value).collect();
    let [direct, kept] = ["m.material", "kept.result"].map(|field| {
        let plan = probe.plan(&material, &[field]);
        probe.renderer.sample(&plan, &[[-1.3, 0.7, 0.0], [1.1, 1.6, 0.0]], 0.0, &lanes).unwrap()
    });
    assert_close(&kept, &direct, 1e-4);
}

fn image_node(path: &std::path::Path, content: &str) -> Document {
    document(
        Space::Tile,
        [("i", Node::new("image").with("path", path.to_str().unwrap()).with("content", content))],
    )
}

#[test]
fn images_keep_their_precision_and_colour_space() {
    let folder = tempfile::tempdir().unwrap();
    let grey = ((128.0 / 255.0 + 0.055) / 1.055_f32).powf(2.4);
    let flat = || DynamicImage::from(RgbImage::from_pixel(8, 8, Rgb([128; 3])));
    let mut probe = Probe::new();
    for (name, picture, content, expected, tolerance) in [
        ("a.png", flat(), "color", grey, 1e-4),
        ("b.png", flat(), "data", 128.0 / 255.0, 1e-6),
        ("c.jpg", flat(), "color", grey, 5e-3),
        ("d.png", ImageBuffer::from_pixel(3, 2, Luma([12345_u16])).into(), "data", 12345.0 / 65535.0, 1e-7),
        ("e.exr", Rgb32FImage::from_pixel(3, 2, Rgb([123.456; 3])).into(), "color", 123.456, 1e-4),
        // The same name again, so the cache must notice the new contents.
        ("b.png", RgbImage::from_pixel(80, 80, Rgb([255; 3])).into(), "data", 1.0, 1e-6),
    ] {
        let path = folder.path().join(name);
        picture.save(&path).unwrap();
        assert_close(&probe.grey(&image_node(&path, content), "i.color", 2), &[expected; 4], tolerance);
    }
    let plan = probe.plan(&image_node(&folder.path().join("absent.png"), "data"), &["i.color"]);
    assert!(matches!(
        probe.renderer.pixels(&plan, &View::new([1, 1]), &[Lane::Value(0)]),
        Err(RenderError::Image { .. })
    ));
}

#[test]
fn images_are_upright_repeat_and_filter_premultiplied() {
    let picture =
        image_node(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/gpu/four_texels.png").as_ref(), "color");
    let points = [[0.25, 0.25, 0.0], [-0.25, 3.25, 0.0], [0.0, 0.25, 0.0], [0.25, 0.5, 0.0]];
    let [found] = Probe::new().at(&picture, ["i.color"], &points, 0.0);
    let expected = [[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0], [0.5, 0.5, 0.0, 1.0], [1.0, 0.0, 0.0, 0.5]];
    assert_close(found.as_flattened(), expected.as_flattened(), 1e-4);
}

#[test]
fn a_cancelled_render_stops_and_the_next_one_is_right() {
    let mut probe = Probe::new();
    let chain = doubling(Space::Tile, 1);
    let plan = probe.plan(&chain, &["x1.result"]);
    let expected = probe.grey(&chain, "x1.result", 8);
    probe.renderer.cancel.set(true);
    assert_eq!(
        probe.renderer.pixels(&plan, &View::new([8, 8]), &[Lane::Value(0)]),
        Err(RenderError::Cancelled)
    );
    probe.renderer.cancel.set(false);
    assert_eq!(probe.grey(&chain, "x1.result", 8), expected);
}
