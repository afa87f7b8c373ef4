//! The documented commands, files and exit statuses.

use image::{ColorType, GenericImageView};

use crate::{Scratch, repository};

const RAMP: &str = r##"(version: 1, space: Plane,
    parameters: {"gain": (type: Float, default: 1)},
    outputs: {"mask": (type: Float)},
    nodes: {
        "gain": (kind: "parameter", values: {"name": "gain"}),
        "x": (kind: "expression", values: {"formula": "x * a + t"}, links: {"a": "gain.value"}),
        "out": (kind: "output", values: {"base_color": "#804020", "depth": 1}, links: {"height": "x.result", "mask": "x.result"}),
    })"##;

#[test]
fn the_contract_graphs_check_bake_and_export() {
    let scratch = Scratch::new();
    let files = ["cells", "fbm", "mud", "warp"].map(|name| repository(&format!("benches/graphs/{name}.ron")));
    let files = files.each_ref().map(String::as_str);
    scratch.run_without_gpu(&[&["check"], &files[..]].concat()).ok();
    scratch.run(&[&["bake", "-o", "maps", "--size", "48x32"], &files[..]].concat()).ok();
    let expected = [
        "cells_roughness",
        "fbm_roughness",
        "mud_base_color",
        "mud_height",
        "mud_normal",
        "mud_roughness",
        "warp_roughness",
    ];
    assert_eq!(scratch.list("maps"), expected.map(|name| format!("{name}.png")));
    for name in scratch.list("maps") {
        let map = image::open(scratch.path("maps").join(&name)).unwrap();
        assert_eq!(map.dimensions(), (48, 32));
        assert!(map.pixels().any(|pixel| pixel.2 != map.get_pixel(0, 0)), "{name} is flat");
    }
    for file in files {
        scratch.run_without_gpu(&["export", file, "--target", "wgsl", "-o", "m.wgsl"]).ok();
        assert!(std::fs::read_to_string(scratch.path("m.wgsl")).unwrap().contains("fn material_at("));
    }
}

#[test]
fn baked_maps_hold_the_right_numbers_in_the_right_encodings() {
    let scratch = Scratch::new();
    scratch.write("m.ron", RAMP);
    scratch.run(&["bake", "m.ron", "-o", ".", "--size", "4x2"]).ok();
    let open = |name: &str| image::open(scratch.path(format!("m_{name}.png"))).unwrap();
    assert_eq!(open("base_color").as_rgb8().unwrap().get_pixel(3, 1).0, [0x80, 0x40, 0x20]);
    assert_eq!(open("height").as_luma16().unwrap().as_raw()[..4], [8192, 24576, 40959, 57343]);
    assert_eq!(open("normal").as_rgb8().unwrap().get_pixel(0, 0).0, [37, 128, 218]);
    assert_eq!(open("mask").as_luma8().unwrap().as_raw()[..4], [32, 96, 159, 223]);

    scratch.run(&["bake", "m.ron", "-o", ".", "--size", "4", "--set", "out.base_color=#80402080"]).ok();
    assert_eq!(
        (open("base_color").color(), open("base_color").get_pixel(0, 0).0),
        (ColorType::Rgba8, [0x80, 0x40, 0x20, 0x80])
    );
}

#[test]
fn an_exr_holds_raw_floats_at_the_given_time_and_values() {
    let scratch = Scratch::new();
    scratch.write("m.ron", RAMP);
    scratch
        .run(&[
            "render", "m.ron", "--output", "x.result", "-o", "x.exr", "--size", "2", "--time", "-3", "--set",
            "gain=100",
        ])
        .ok();
    let image = image::open(scratch.path("x.exr")).unwrap();
    assert_eq!(image.as_rgba32f().unwrap().as_raw()[..8], [22.0, 22.0, 22.0, 1.0, 72.0, 72.0, 72.0, 1.0]);
}

#[test]
fn bad_input_is_status_one_and_wrong_usage_two() {
    let scratch = Scratch::new();
    scratch.write("m.ron", RAMP);
    scratch.write("bad.ron", &RAMP.replace("\"expression\"", "\"expresion\""));
    scratch
        .write("photo.ron", r#"(version: 1, nodes: {"i": (kind: "image", values: {"path": "absent.png"})})"#);
    let both = scratch.run(&["check", "bad.ron", "m.ron"]);
    both.fails(1, "bad.ron:6:15: error: node `x`: unknown kind `expresion`");
    assert_eq!(both.stdout, "m.ron: ok\n");
    scratch.run(&["check", "absent.ron"]).fails(1, "absent.ron: error: cannot read the file");
    scratch.run(&["check", "photo.ron"]).fails(1, "node `i`: cannot read the image absent.png");
    scratch
        .run(&["render", "m.ron", "--output", "x.resul", "-o", "x.png"])
        .fails(1, "did you mean `x.result`?");
    scratch.run(&["bake", "m.ron", "-o", "out", "--set", "gian=1"]).fails(1, "did you mean `gain`?");
    scratch.run(&["bake", "m.ron", "-o", "out", "--size", "0"]).fails(2, "from 1 to 16384");
    scratch.run(&["render", "m.ron", "--output", "x.result", "-o", "x.gif"]).fails(2, ".png");
    scratch.run(&["bake", "m.ron"]).fails(2, "Usage");
    scratch.run(&["bkae"]).fails(2, "bake");
    scratch
        .run_without_gpu(&["bake", "m.ron", "-o", "out"])
        .fails(1, "found no GPU and no software driver. Install");
}

#[test]
fn check_and_info_name_where_tiling_is_lost() {
    let scratch = Scratch::new();
    scratch.write("m.ron", &RAMP.replace("Plane", "Tile"));
    scratch
        .run_without_gpu(&["check", "m.ron"])
        .fails(0, "m.ron:6:9: warning: node `x`: the material stops tiling here");
    let info = scratch.run_without_gpu(&["info", "m.ron"]).ok();
    for expected in ["tiles: no, lost at `x`", "animated: yes", "gain = 1 (Float)", "the output", "x: 16 × 1"]
    {
        assert!(info.contains(expected), "no {expected:?} in:\n{info}");
    }
}

#[test]
fn fmt_reaches_a_fixed_point_and_never_drops_a_duplicate() {
    let scratch = Scratch::new();
    scratch.write("m.ron", RAMP);
    scratch.run(&["fmt", "--check", "m.ron"]).fails(1, "not in canonical form");
    scratch.run(&["fmt", "m.ron"]).ok();
    scratch.run(&["fmt", "--check", "m.ron"]).ok();
    let twice = RAMP.replace("\"x\": (", "\"gain\": (");
    scratch.write("twice.ron", &twice);
    scratch.run(&["fmt", "twice.ron"]).fails(1, "duplicate id `gain`");
    assert_eq!(std::fs::read_to_string(scratch.path("twice.ron")).unwrap(), twice);
}

#[test]
fn nodes_lists_built_in_and_library_kinds() {
    let scratch = Scratch::new();
    scratch.write("mine/half.ron", r#"(outputs: {"value": (type: Float)})"#);
    scratch.write("mine/half.wgsl", "fn value() -> f32 {\n    return hlaf;\n}");
    let list: Vec<serde_json::Value> =
        serde_json::from_str(&scratch.run(&["nodes", "--json", "--library", "mine"]).ok()).unwrap();
    for kind in [
        "position",
        "time",
        "hash",
        "cellular",
        "fbm",
        "warp",
        "transform",
        "mix",
        "smoothstep",
        "ramp",
        "math",
        "output",
        "half",
    ] {
        assert!(list.iter().any(|entry| entry["kind"] == kind), "{kind} is missing");
    }
    scratch.write("m.ron", r#"(version: 1, nodes: {"h": (kind: "half")})"#);
    scratch.run(&["check", "m.ron", "--library", "mine"]).fails(1, "half.wgsl:2:12: error: kind `half`");
}

#[test]
fn every_example_and_gallery_material_checks_cleanly() {
    let scratch = Scratch::new();
    for folder in ["examples", "assets/materials"].map(repository) {
        let files: Vec<_> = scratch
            .list(&folder)
            .into_iter()
            .filter(|name| name.ends_with(".ron"))
            .map(|name| format!("{folder}/{name}"))
            .collect();
        let outcome = scratch.run_without_gpu(
            &["check"].into_iter().chain(files.iter().map(String::as_str)).collect::<Vec<_>>(),
        );
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    }
}
