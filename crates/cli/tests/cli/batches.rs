//! Baking many files, and keeping them apart.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::{Scratch, repository};

/// A material with one constant output, which may be an extra one.
fn flat(output: &str, value: f32) -> String {
    let extra = if output == "roughness" {
        String::new()
    } else {
        format!(r#"outputs: {{"{output}": (type: Float)}},"#)
    };
    format!(r#"(version: 1, {extra} nodes: {{"out": (kind: "output", values: {{"{output}": {value}}})}})"#)
}

fn grey(scratch: &Scratch, name: &str) -> u8 {
    image::open(scratch.path(name)).unwrap().into_luma8()[(0, 0)][0]
}

#[test]
fn one_bad_file_stops_no_other_and_none_overwrites_another() {
    let scratch = Scratch::new();
    scratch.write("rock.ron", &flat("wet_roughness", 0.2));
    scratch.write("Rock_Wet.ron", &flat("roughness", 0.4));
    scratch.write("broken.ron", "(version: 1, nodes: {");
    scratch.write("sand.ron", &flat("roughness", 0.6));
    scratch.write("other/sand.ron", &flat("roughness", 0.8));
    let files = ["rock.ron", "Rock_Wet.ron", "broken.ron", "sand.ron", "other/sand.ron", "sand.ron"];
    let outcome = scratch.run(&[&["bake", "-o", "out", "--size", "2", "--json"], &files[..]].concat());
    outcome.fails(1, "would overwrite a file of rock.ron");
    assert_eq!(scratch.list("out"), ["rock_wet_roughness.png", "sand_roughness.png"]);
    assert_eq!(
        [grey(&scratch, "out/rock_wet_roughness.png"), grey(&scratch, "out/sand_roughness.png")],
        [51, 153]
    );

    let results: Vec<Value> = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(
        results.iter().map(|result| &result["ok"]).collect::<Vec<_>>(),
        [true, false, false, true, false]
    );
    assert!(results[2]["error"].as_str().unwrap().contains("broken.ron:1"));
    assert!(results[3]["files"][0].as_str().unwrap().ends_with("sand_roughness.png"));
}

#[test]
fn a_variant_is_the_bake_of_its_seed() {
    let (scratch, file) = (Scratch::new(), repository("benches/graphs/fbm.ron"));
    scratch.run(&["bake", &file, "-o", ".", "--size", "8", "--variants", "2", "--set", "seed=6"]).ok();
    scratch.run(&["bake", &file, "-o", ".", "--size", "8", "--set", "seed=7"]).ok();
    let pixels = |stem| image::open(scratch.path(format!("{stem}_roughness.png"))).unwrap().into_bytes();
    let gap = |stem| pixels(stem).iter().zip(pixels("fbm")).map(|(a, b)| a.abs_diff(b)).max().unwrap();
    assert!(gap("fbm_007") <= 1 && gap("fbm_006") > 20);
}

#[test]
fn inputs_are_never_overwritten_and_images_ship_without_a_gpu() {
    let scratch = Scratch::new();
    let photo = image::GrayImage::from_pixel(2, 2, image::Luma([7]));
    photo.save(scratch.path("m_base_color.png")).unwrap();
    let nodes = r#""photo": (kind: "image", values: {"path": "m_base_color.png"}),
        "out": (kind: "output", links: {"base_color": "photo.color"})"#;
    scratch.write("m.ron", &format!("(version: 1, nodes: {{{nodes}}})"));
    scratch.run(&["bake", "m.ron", "-o", ".", "--size", "4"]).fails(1, "one of the inputs");
    scratch.run(&["export", "m.ron", "-o", "./m.ron"]).fails(1, "one of the inputs");
    scratch.run(&["bake", "m.ron", "-o", ".", "--target", "gdot"]).fails(2, "did you mean `godot`?");
    assert_eq!(scratch.list("."), ["m.ron", "m_base_color.png"]);

    scratch.run_without_gpu(&["export", "m.ron", "-o", "out/m.hlsl"]).ok();
    assert_eq!(image::open(scratch.path("out/m_texture_0.png")).unwrap().into_bytes()[..4], [7, 7, 7, 255]);
    let code = std::fs::read_to_string(scratch.path("out/m.hlsl")).unwrap();
    assert!(code.contains("register(t0, space0): m_texture_0.png"));
}

/// Ends a child even if the test fails.
struct Running(std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
fn watching_bakes_what_changed_and_outlives_a_mistake() {
    let scratch = Scratch::new();
    scratch.write("a.ron", &flat("roughness", 0.2));
    scratch.write("b.ron", &flat("roughness", 0.2));
    let mut command =
        scratch.command(&["bake", "a.ron", "b.ron", "-o", "out", "--size", "2", "--watch", "--json"]);
    let mut child = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let mut rounds = BufReader::new(child.0.stdout.take().unwrap()).lines();
    let mut next = || serde_json::from_str::<Vec<Value>>(&rounds.next().unwrap().unwrap()).unwrap();
    let save =
        |text: &str| veinwork_graph::write_atomically(&scratch.path("b.ron"), text.as_bytes()).unwrap();
    assert_eq!(next().len(), 2);
    save("(");
    assert_eq!(next()[0]["ok"], false);
    save(&flat("roughness", 0.8));
    assert_eq!(next().len(), 1);
    assert_eq!(grey(&scratch, "out/b_roughness.png"), 204);
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_bake_leaves_the_old_map_and_nothing_else() {
    let scratch = Scratch::new();
    scratch.write("out/warp_roughness.png", "old");
    let file = repository("benches/graphs/warp.ron");
    let child = Running(scratch.command(&["bake", &file, "-o", "out", "--size", "16384"]).spawn().unwrap());
    let folder = scratch.path("out").canonicalize().unwrap();
    let is_writing = || {
        let mut open = std::fs::read_dir(format!("/proc/{}/fd", child.0.id())).unwrap().flatten().peekable();
        assert!(open.peek().is_some(), "the bake ended early");
        open.any(|file| file.path().read_link().is_ok_and(|target| target.parent() == Some(&folder)))
    };
    while !is_writing() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    drop(child);
    assert_eq!(scratch.list("out"), ["warp_roughness.png"]);
    assert_eq!(std::fs::read(scratch.path("out/warp_roughness.png")).unwrap(), b"old");
}
