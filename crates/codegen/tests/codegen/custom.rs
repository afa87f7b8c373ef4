//! Users' own WGSL.

use veinwork_codegen::{check, to_wgsl};
use veinwork_graph::{Helpers, Library, MaterialFile};

use crate::validated;

/// The code starts on line 4 of the file.
fn material(code: &str) -> MaterialFile {
    let text = format!(
        r##"(version: 1, kinds: {{"own": (
    inputs: {{"gain": (type: Float), "taps": (type: Count, default: 3), "mode": (type: Choice, choices: ["a", "b"], default: "b")}}, outputs: {{"value": (type: Float)}},
    wgsl: r#"
{code}
"#)}}, nodes: {{"n": (kind: "own"), "out": (kind: "output", links: {{"roughness": "n.value"}})}})"##
    );
    MaterialFile::parse("m.ron", &text).unwrap()
}

#[test]
fn errors_point_at_the_users_own_line() {
    let library = Library::builtin();
    for (code, expected) in [
        (
            "fn value(gain: f32) -> f32 {\n    if SOLID {\n        return 1.0;\n    }\n    return gain * gian;\n}",
            "m.ron:8:19: error: kind `own`: no definition in scope for identifier: `gian`",
        ),
        (
            "fn helper() -> f32 {\n    let v = vec2f(1.0);\n    return v;\n}\nfn value() -> f32 { return helper(); }",
            "m.ron:5:13: error: kind `own`: The `return` expression does not match the declared return type",
        ),
        ("\nfn value(gain: f32) -> vec3f { return vec3f(gain); }", "m.ron:5:"),
        (
            "fn value(gian: f32) -> f32 { return gian; }",
            "m.ron:4:10: error: kind `own`: `gian` is neither an input nor a function of this kind\n  help: did you mean `gain`?",
        ),
        (
            "fn value() -> f32 {\n    return (1.0;\n}",
            "m.ron:5:12: error: kind `own`: this `(` is closed by `}`",
        ),
        (
            "fn value(here: vec3f) -> f32 {\n    return around(here, vec3f()).x;\n}",
            "m.ron:5:12: error: kind `own`: `around` is private to the built-in nodes",
        ),
        ("fn value() -> f32 { return DRAW_UNIT; }", "`DRAW_UNIT` is private to the built-in nodes"),
        (
            "fn value() -> f32 { vw_turns = 0u; return 0.0; }",
            "names that start with `vw_` are the compiler's own",
        ),
        (
            "fn value(gain: f32) -> f32 {\n    var a: array<f32, 5000>;\n    var b = a;\n    return b[i32(gain)];\n}",
            "m.ron:6:5: error: kind `own`: a value, or one function's variables, may take at most 32 KiB",
        ),
        ("fn value(gain: f32) -> f32 { return array<f32, 1000000>()[i32(gain)]; }", "at most 32 KiB"),
        ("fn other() {}", "the code has no `fn value`"),
        ("fn value() -> f32 { return value(); }", "`value` depends on itself"),
        (
            "@group(0) @binding(0) var<uniform> x: f32;",
            "m.ron:4:1: error: kind `own`: a node cannot declare bindings",
        ),
        (
            "fn value() -> f32 {\n// unroll\nfor (var i = 0; i < 2000000000; i++) {}\nreturn 0.0; }",
            "too long once its loops are unrolled",
        ),
    ] {
        let file = material(code);
        let found = file.locate(check(&file.graph(&library).unwrap()), &library).to_string();
        assert!(found.contains(expected), "{code}\ngave {found}");
    }
}

#[test]
fn a_long_chain_is_refused_before_it_overflows_the_stack() {
    for (before, link, after) in [
        ("return gain", " + gain", ";"),
        ("return ", "- ", "gain;"),
        ("return vec2f(gain)", ".yx", ".x;"),
        ("if bool(gain) {}", " else if true {}", " return 1.0;"),
    ] {
        let [within, past] = [120, 20_000].map(|count| {
            let code = format!("fn value(gain: f32) -> f32 {{ {before}{}{after} }}", link.repeat(count));
            check(&material(&code).graph(&Library::builtin()).unwrap()).to_string()
        });
        assert_eq!(within, "");
        assert!(past.contains("more than 128 operators"), "{past}");
    }
}

#[test]
fn compile_time_branches_and_loops_are_resolved() {
    let code = "const LAST = TAPS - 1;

// Kept.
fn value(gain: f32) -> f32 {
    var sum = 0.0;
    // unroll
    for (var i = 0; i <= LAST; i++) {
        if i == 1 {
            sum *= 2.0;
        } else if PLANE {
            sum = not_even_wgsl;
        } else {
            sum += f32(i - 1);
        }
    }
    if gain > 1.0 { return 1.0; } else if TILE { sum -= 1.0; } else { sum = 0.0; }
    switch MODE {
        case MODE_A: { return 0.0; }
        default: { return sum; }
    }
    return vec2f();
}";
    let expected = "// Kept.
fn own_value_b(gain: f32) -> f32 {
    var sum = 0.0;
    sum += f32(0 - 1);
    sum *= 2.0;
    sum += f32(2 - 1);
    if gain > 1.0 { return 1.0; } else { sum -= 1.0; }
    return sum;
}";
    let wgsl = to_wgsl(&material(code).graph(&Library::builtin()).unwrap()).unwrap();
    validated(&wgsl);
    assert!(wgsl.contains(expected), "{wgsl}");
}

#[test]
fn private_names_are_free_for_a_kinds_own_use() {
    let compiled = |code: &str| {
        let wgsl = to_wgsl(&material(code).graph(&Library::builtin()).unwrap()).unwrap();
        validated(&wgsl);
        wgsl
    };
    let noise = "fn value(here: vec3f) -> f32 { return cellular_noise(here, vec3f(4.0), 1u); }";
    let namesakes = "const CELL_METRIC = 2; struct Site { x: f32 } fn locate() -> Site { return Site(1.0); }";
    assert_eq!(compiled(&format!("{namesakes}\n{noise}")), compiled(noise));
    let locals = compiled(
        "fn value() -> f32 { let INNER_DEPTH = 2.0; let around = 1.0; return INNER_DEPTH + around; }",
    );
    assert!(locals.contains("return INNER_DEPTH + around;"), "{locals}");
}

#[test]
fn the_manual_lists_every_public_helper() {
    let manual = std::fs::read_to_string("../../docs/writing-nodes.md").unwrap();
    for name in Helpers::PUBLIC {
        assert!(manual.contains(&format!("`{name}(")) || manual.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn a_loop_may_end_in_break_if() {
    let code = "fn value(gain: f32) -> f32 {
    var sum = 0.0;
    loop { sum += 1.0; continuing { break if sum > gain; } }
    return sum;
}";
    let wgsl = to_wgsl(&material(code).graph(&Library::builtin()).unwrap()).unwrap();
    assert!(wgsl.contains("break if sum > gain;"), "{wgsl}");
}

#[test]
fn calls_that_double_forty_times_are_refused() {
    let double =
        |level| format!("fn f{}(x: f32) -> f32 {{ return f{level}(x) + f{level}(-x); }}\n", level + 1);
    let code = (0..40).map(double).collect::<String>()
        + "fn f0(x: f32) -> f32 { return sin(x); }\nfn value(gain: f32) -> f32 { return f40(gain); }";
    let found = check(&material(&code).graph(&Library::builtin()).unwrap()).to_string();
    assert!(found.contains("node `n`") && found.contains("its shader is over 16 MiB of code"), "{found}");
}
