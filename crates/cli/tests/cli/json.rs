//! The JSON form. The Python tests give the schema to an independent validator.

use veinwork_graph::Document;

use crate::{Scratch, repository};

#[test]
fn the_gallery_goes_to_json_and_back_without_loss() {
    let scratch = Scratch::new();
    for (name, text) in veinwork_export::gallery::MATERIALS {
        let text = format!("// About {name}.\n{text}");
        scratch.write("first.ron", &text);
        scratch.run(&["convert", "first.ron", "-o", "second.json"]).ok();
        let back = scratch.run(&["convert", "second.json"]).ok();
        assert!(back.starts_with(&format!("// About {name}.\n")), "{name}");
        assert_eq!(back, Document::from_ron(&text).unwrap().to_ron(), "{name}");
    }
}

#[test]
fn commands_treat_json_as_they_do_ron() {
    let (scratch, ron) = (Scratch::new(), repository("benches/graphs/mud.ron"));
    scratch.run(&["convert", &ron, "-o", "mud.json"]).ok();
    for command in ["check", "info", "fmt"] {
        scratch.run(&[command, "mud.json"]).ok();
    }
    let [from_ron, from_json] = [ron.as_str(), "mud.json"].map(|file| {
        scratch.run(&["export", file, "-o", "mud.wgsl"]).ok();
        scratch.run(&["bake", file, "--size", "16", "-o", "."]).ok();
        ["mud.wgsl", "mud_normal.png"].map(|name| std::fs::read(scratch.path(name)).unwrap())
    });
    assert_eq!(from_ron, from_json);
    // SPIR-V's description would be `mud.json`.
    scratch.run(&["export", "mud.json", "--target", "SPIRV", "-o", "mud"]).fails(1, "one of the inputs");
}

#[test]
fn what_json_cannot_hold_is_refused() {
    let scratch = Scratch::new();
    scratch.write("odd.ron", r#"(version: 1, nodes: {"sum": (kind: "math", values: {"a": inf})})"#);
    scratch.run(&["convert", "odd.ron", "-o", "odd.json"]).fails(1, "JSON cannot spell");
    assert_eq!(scratch.list("."), ["odd.ron"]);
}

#[test]
fn a_material_converted_into_another_folder_finds_its_images() {
    let scratch = Scratch::new();
    scratch.write("a/m.ron", r#"(version: 1, nodes: {"i": (kind: "image", values: {"path": "p.png"})})"#);
    scratch.write("b/other", "");
    image::GrayImage::new(1, 1).save(scratch.path("a/p.png")).unwrap();
    scratch.run(&["convert", "a/m.ron", "-o", "b/m.json"]).ok();
    scratch.run(&["check", "b/m.json"]).ok();
    assert!(std::fs::read_to_string(scratch.path("b/m.json")).unwrap().contains(r#""../a/p.png""#));
}
