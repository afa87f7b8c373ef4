//! The 2D, 3D, Time and Variations views, judged by the pixels that the window shows.

use std::fs;

use eframe::egui::{Event, Key, Modifiers, MouseWheelUnit, TouchPhase, vec2};
use image::{Rgb, Rgb32FImage, RgbaImage};
use veinwork_editor::panel::{Action, Selection};
use veinwork_graph::Edit;

use crate::support::{CELLS, CTRL, Editor};

/// The position itself as the colour of `here`, and `time` as that of `clock`.
const RULER: &str = r#"(
    version: 1,
    period: 1,
    nodes: {
        "here": (kind: "position"),
        "clock": (kind: "time"),
        "out": (kind: "output", links: {"roughness": "clock.time"}),
    },
)"#;

/// The editor with the 3D view hidden, which is the costly one.
fn flat_only(ron: &str) -> Editor {
    let mut editor = Editor::open(ron);
    editor.hide_view("3D");
    editor
}

fn greatest_difference(a: &RgbaImage, b: &RgbaImage) -> u8 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn the_2d_view_matches_the_baked_maps_and_a_value_compiles_nothing() {
    let mut editor = flat_only(CELLS);
    let before = editor.picture("2D picture");
    let compiled = editor.app().compiled_shaders();
    editor.app_mut().queue(Action::Edit(Edit::Set {
        id: "cells".into(),
        input: "scale".into(),
        value: Some(7.into()),
    }));
    assert!(greatest_difference(&before, &editor.picture("2D picture")) > 50);
    assert!(compiled > 0 && editor.app().compiled_shaders() == compiled);

    editor.export_textures(before.width());
    for (title, map) in [("Base color", "base_color"), ("Height", "height"), ("Normal", "normal")] {
        editor.click("Shown in 2D");
        editor.click(title);
        let baked = image::open(editor.path(&format!("export/test_{map}.png"))).unwrap().to_rgba8();
        assert!(greatest_difference(&editor.picture("2D picture"), &baked) <= 1, "{map}");
    }

    editor.click("Repeat 3×3");
    let tile = editor.rect("2D picture");
    let middle = editor.picture("2D picture");
    assert!(middle.width().abs_diff(before.width() / 3) <= 1);
    assert_eq!(editor.pixels(tile.translate(vec2(-tile.width(), tile.height()))), middle);
}

#[test]
fn zooming_renders_new_pixels_and_the_pointer_reads_their_values() {
    let mut editor = flat_only(RULER);
    editor.app_mut().queue(Action::Select(Selection::node("here")));
    editor.finish_work();
    let tile = editor.rect("2D picture");
    let pointer = tile.lerp_inside(vec2(0.25, 0.75));
    editor.harness.hover_at(pointer);
    let (unit, phase, modifiers) = (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
    editor.harness.event(Event::MouseWheel { unit, delta: vec2(0.0, 900.0), phase, modifiers });
    editor.harness.run_steps(20);
    editor.finish_work();
    assert!(editor.rect("2D picture").width() > 20.0 * tile.width());
    // At the old resolution, the nearest pixel's centre would be off in the third place.
    assert!(editor.has("x 0.250  y 0.750   =  0.250  0.750  0.000"));

    editor.click("Fit the picture");
    editor.click("Histogram");
    editor.finish_work();
    assert!(editor.has(&format!("0.000  to  {:.3}", 1.0 - 0.5 / tile.width())));
}

#[test]
fn time_plays_pauses_and_scrubs_and_an_idle_editor_asks_for_no_frames() {
    let mut editor = flat_only(RULER);
    editor.finish_work();
    let grey = |editor: &mut Editor| editor.picture("2D picture").get_pixel(5, 5)[0];
    assert_eq!(grey(&mut editor), 0);
    editor.click("Play");
    editor.click("Pause");
    let paused = grey(&mut editor);
    assert!(paused > 0 && grey(&mut editor) == paused);
    editor.click("Scrub");
    assert!(grey(&mut editor).abs_diff(128) <= 2, "the middle of a one-second loop");

    editor.harness.remove_cursor();
    editor.harness.run_steps(40);
    assert!(!editor.harness.ctx.has_requested_repaint(), "{:?}", editor.harness.ctx.repaint_causes());
    editor.key(CTRL, Key::N);
    assert!(!editor.has("Scrub"), "a still material needs no clock");
}

#[test]
fn the_3d_view_orbits_changes_its_mesh_and_keeps_its_picture_when_the_material_breaks() {
    let mut editor = Editor::open(CELLS);
    editor.click("Code");
    let view = editor.rect("3D picture");
    let mut last = editor.picture("3D picture");
    let steps: [&dyn Fn(&mut Editor); 4] = [
        &|editor| editor.drag(view.center(), view.center() + vec2(50.0, 0.0)),
        &|editor| {
            editor.click("3D view settings");
            editor.fill("Displacement", "8");
            editor.key(Modifiers::NONE, Key::Escape);
        },
        &|editor| editor.click("Plane"),
        &|editor| ["Environment", "Night"].into_iter().for_each(|label| editor.click(label)),
    ];
    for (index, step) in steps.into_iter().enumerate() {
        step(&mut editor);
        let picture = editor.picture("3D picture");
        assert!(
            greatest_difference(&picture, &last) > 40,
            "step {index}: {}",
            greatest_difference(&picture, &last)
        );
        last = picture;
    }
    editor.app_mut().queue(Action::Edit(Edit::Remove { id: "out".into() }));
    let broken = editor.picture("3D picture");
    assert!(editor.has("The material has no “output” node"));
    assert!(broken.rows().skip(40).flatten().eq(last.rows().skip(40).flatten()));
}

#[test]
fn a_solid_material_shows_on_an_own_mesh_under_a_panorama_and_the_next_run_remembers_them() {
    // White, and black where x is large. The mesh is one triangle with no UVs, its point at the top.
    let mut editor = Editor::open(
        r#"(version: 1, space: Solid, nodes: {
            "left": (kind: "expression", values: {"formula": "step(x, 0.5)"}),
            "out": (kind: "output", values: {"roughness": 1}, links: {"base_color": "left.result"}),
        })"#,
    );
    let corners: [f32; 9] = [0.0, 0.0, 0.5, 1.0, 0.0, 0.5, 0.5, 1.0, 0.5];
    fs::write(editor.path("mesh.bin"), bytemuck::cast_slice(&corners)).unwrap();
    let gltf = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [0, 0, 0.5], "max": [1, 1, 0.5]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "mesh.bin", "byteLength": 36}]}"#;
    fs::write(editor.path("mesh.gltf"), gltf).unwrap();
    Rgb32FImage::from_pixel(16, 8, Rgb([0.0, 1.0, 0.0])).save(editor.path("green.hdr")).unwrap();
    editor.hide_view("2D");
    editor.click("Code");
    editor.click("Your own mesh…");
    editor.enter(editor.path("mesh.gltf").to_str().unwrap());
    editor.click("Environment");
    editor.click("Panorama…");
    editor.enter(editor.path("green.hdr").to_str().unwrap());
    editor.click("3D view settings");
    editor.click("Exposure");
    editor.enter("-1");
    editor.key(Modifiers::NONE, Key::Escape);

    let picture = editor.picture("3D picture");
    let (middle, low) = (picture.width() / 2, picture.height() / 2 + picture.width() / 10);
    let [white, black, beside] = [(middle - 25, low), (middle + 25, low), (middle - 70, low - 90)]
        .map(|(x, y)| picture.get_pixel(x, y).0);
    assert!(white[1] > 150 && white[0] < 60 && black[1] < 70, "{white:?} {black:?}");
    assert!(beside[1] < 110, "a ball would be lit here: {beside:?}");

    let mut editor = editor.restart();
    editor.click("test.ron");
    editor.click("Code");
    assert_eq!(editor.picture("3D picture"), picture);
}

#[test]
fn a_nudged_variation_is_adopted_in_one_step_and_the_grid_stays() {
    let mut editor = Editor::open(&CELLS.replace(r#""scale": 4"#, r#""scale": 16, "jitter": 0.5"#));
    let original = editor.document().clone();
    editor.click("Variations");
    editor.click("Nudge");
    let tried: Vec<_> = (1..=8)
        .map(|number| {
            editor.click(&format!("Variation {number}"));
            editor.document().clone()
        })
        .collect();
    assert!(tried.iter().any(|document| document.nodes != original.nodes));
    for document in &tried {
        let scale = document.nodes["cells"].values["scale"].as_number().unwrap();
        assert!(scale.fract() == 0.0 && (12.0..=22.0).contains(&scale), "{scale}");
        assert_eq!((document.seed, &document.layout), (0, &original.layout));
    }
    editor.click("Variation 3");
    assert_eq!(editor.document(), &tried[2]);
    editor.click("Original");
    assert_eq!(editor.document(), &original);
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.document(), &tried[2]);
}
