//! Materials from someone who means harm.

use std::fs;
use std::os::unix::fs::symlink;

use crate::{Scratch, repository};

fn material(sections: &str) -> String {
    format!(r#"(version: 1, {sections} nodes: {{"out": (kind: "output", values: {{"roughness": 0.5}})}})"#)
}

#[test]
fn nothing_is_written_outside_the_chosen_folder() {
    let scratch = Scratch::new();
    scratch.write("precious", "mine");
    scratch.write("in/extra.ron", &material(r#"outputs: {"/../../x": (type: Float)},"#));
    scratch.run(&["bake", "in/extra.ron", "-o", "out", "--size", "2"]).fails(1, "can hold only letters");

    fs::copy(
        repository("crates/render/tests/gpu/image_files/samples/color_plain.png"),
        scratch.path("a.png"),
    )
    .unwrap();
    scratch.write(
        "in/m.ron",
        r#"(version: 1, about: (title: "../x"), presets: {"../x": {}}, parameters: {"/x": (type: Float)}, nodes: {
            "/x": (kind: "image", values: {"path": "../a.png"}),
            "out": (kind: "output", links: {"base_color": "/x.color"}),
        })"#,
    );
    // A folder that came in the same archive may hold links under the names of the exports.
    fs::create_dir(scratch.path("out")).unwrap();
    let planted = ["m_base_color.png", "m_blender.py", "m_texture_0.png", "m.spv.json"];
    planted.iter().for_each(|name| symlink("../precious", scratch.path("out").join(name)).unwrap());
    symlink("../new", scratch.path("out/m_roughness.png")).unwrap();
    scratch
        .run(&["bake", "in/m.ron", "-o", "out", "--size", "2", "--preset", "../x", "--target", "blender"])
        .ok();
    scratch.run(&["export", "in/m.ron", "-o", "out/m.spv"]).ok();
    assert!(scratch.list("out").iter().all(|name| !scratch.path("out").join(name).is_symlink()));
    assert_eq!(scratch.list("."), ["a.png", "in", "out", "precious"]);
    assert_eq!(fs::read_to_string(scratch.path("precious")).unwrap(), "mine");
}

#[test]
fn a_files_name_stays_text_in_a_blender_script() {
    let (scratch, stem) = (Scratch::new(), "\"'''}; raise SystemExit(3) # 😀\u{2028}");
    scratch.write(&format!("{stem}.ron"), &material(""));
    scratch.run(&["bake", &format!("{stem}.ron"), "-o", ".", "--size", "2", "--target", "blender"]).ok();
    let read = "import ast, sys
settings, = (n.value for n in ast.parse(open(sys.argv[1], 'rb').read()).body if isinstance(n, ast.AnnAssign))
sys.stdout.buffer.write(ast.literal_eval(settings)['name'].encode())";
    let script = scratch.path(format!("{stem}_blender.py"));
    let python = std::process::Command::new("python3").args(["-c", read]).arg(script).output().unwrap();
    assert_eq!(String::from_utf8(python.stdout).unwrap(), stem);
}

#[test]
fn text_cannot_steer_the_terminal() {
    let scratch = Scratch::new();
    scratch.write("m.ron", &material(r#"parameters: {"a": (type: Float, help: "\u{1b}[2J")},"#));
    scratch.write("bad.ron", r#"(version: 1, nodes: {"\u{1b}[2J": (kind: "")})"#);
    for text in [scratch.run(&["info", "m.ron"]).ok(), scratch.run(&["check", "bad.ron"]).stderr] {
        assert!(text.contains(r"\u{1b}[2J") && !text.contains('\u{1b}'), "{text}");
    }
}

/// The caps are far above what a refusal takes, and far below what obeying would.
#[cfg(target_os = "linux")]
#[test]
fn what_is_past_a_limit_is_refused_under_caps_on_memory_and_time() {
    let scratch = Scratch::new();
    let group =
        |level| format!(r#""g{level}": (nodes: {{"a": (kind: "g{0}"), "b": (kind: "g{0}")}}),"#, level + 1);
    let groups: String = (0..30).map(group).collect();
    let call = |level| format!("fn f{level}(x: f32) -> f32 {{ return f{0}(x) + f{0}(-x); }}", level + 1);
    let calls: String = (0..40).map(call).collect();
    let code = |code: &str| format!(r#""g0": (outputs: {{"value": (type: Float)}}, wgsl: "{code}")"#);
    let outputs = r#"outputs: {"value": (type: Float)},"#;
    for (kinds, message) in [
        (
            groups.replacen('(', &format!("({outputs}"), 1) + r#""g30": (nodes: {"a": (kind: "time")})"#,
            "more than 100000 nodes",
        ),
        (
            code(
                &(calls
                    + "fn f40(x: f32) -> f32 { return x; } fn value(here: vec3f) -> f32 { return f0(here.x); }"),
            ),
            "over 16 MiB of code",
        ),
        (
            code("fn value(here: vec3f) -> f32 { var a: array<f32, 200000000>; return a[i32(here.x)]; }"),
            "32 KiB",
        ),
        (code("fn value(here: vec3f) -> f32 { while here.x > 0.0 {} return 0.0; }"), "never ends"),
    ] {
        let nodes = r#""n": (kind: "g0"), "out": (kind: "output", links: {"height": "n.value"})"#;
        scratch.write("m.ron", &format!("(version: 1, kinds: {{{kinds}}}, nodes: {{{nodes}}})"));
        let arguments = ["bake", "m.ron", "-o", "out", "--size", "64"];
        scratch.run_after("ulimit -d 4000000; ulimit -t 120; exec", &arguments).fails(1, message);
    }
}
