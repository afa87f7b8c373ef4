//! Exact messages, with their places.

use veinwork_graph::{Library, MaterialFile};

fn problems(text: &str) -> String {
    match MaterialFile::parse("m.ron", text) {
        Ok(file) => file.check(&Library::builtin()).diagnostics.to_string(),
        Err(errors) => errors.to_string(),
    }
}

#[test]
fn one_run_reports_every_problem() {
    let text = r#"(
    version: 1,
    nodes: {
        "a": (kind: "celular"),
        "b": (kind: "cellular", values: {"scal": 3, "metric": "manhatan", "jitter": 2}),
        "c": (kind: "fbm", values: {"gain": inf, "octaves": 2.5}),
        "d": (kind: "ramp", links: {"input": "c.vector"}),
        "e": (kind: "mix", links: {"a": "f.result", "b": "nowhere.value", "factor": "b.edg"}),
        "f": (kind: "mix", links: {"a": "e.result", "b": "a.f1"}),
        "g": (kind: "time"),
        "g": (kind: "voronoi"),
    },
)"#;
    let expected = "\
m.ron:4:15: error: node `a`: unknown kind `celular`
  help: did you mean `cellular`?
m.ron:5:42: error: node `b`, input `scal`: `cellular` has no such input
  help: did you mean `scale`?
m.ron:5:53: error: node `b`, input `metric`: unknown choice \"manhatan\"
  help: did you mean `manhattan`?
m.ron:5:75: error: node `b`, input `jitter`: 2 is out of range
  help: use a number from 0 to 1
m.ron:6:37: error: node `c`, input `gain`: inf is not a finite number
  help: use a number between -3.4e38 and 3.4e38
m.ron:6:50: error: node `c`, input `octaves`: expected a whole number, found 2.5
  help: leave out the fraction
m.ron:7:37: error: node `d`, input `input`: type mismatch: a vector cannot become a float
  help: take one component with a `split` node
m.ron:8:53: error: node `e`, input `b`: it is linked to `nowhere`, and there is no such node
  help: choose from `a`, `b`, `c`, `d`, `e`, `f`, `g`
m.ron:8:75: error: node `e`, input `factor`: `b` has no output `edg`
  help: did you mean `edge`?
m.ron:9:36: error: node `f`, input `a`: the links form a cycle: `f` → `e` → `f`
  help: remove one of these links
m.ron:11:9: error: node `g`: duplicate id `g`, also given on line 10
  help: rename or remove one of them
m.ron:11:15: error: node `g`: unknown kind `voronoi`
  help: did you mean `cellular`?";
    assert_eq!(problems(text), expected);
}

#[test]
fn files_that_cannot_be_read_say_why() {
    for (text, expected) in [
        (
            "(version: 2, shiny: true)",
            "m.ron:1:2: error: the material has format version 2, and this Veinwork reads up to 1",
        ),
        (
            "(version: 1,\n nodes: {\"a\": (kind: \"fbm\") \"b\": ()})",
            "m.ron:2:29: error: syntax error: Expected comma",
        ),
        ("(version: 1,\n node: {})", "m.ron:2:2: error: unknown field `node`\n  help: did you mean `nodes`?"),
        ("(version: 1, space: Tiles, nodes: {})", "did you mean `Tile`?"),
        ("(version: 1,\n nodes: {", "the bracket opened on line 2 is never closed"),
        (" \n", "m.ron: error: the file is empty"),
        ("{\"nodes\": []}", "this is not a Veinwork material"),
    ] {
        let found = problems(text);
        assert!(found.contains(expected), "{text:?} gave {found}");
    }
}

#[test]
fn json_problems_have_places_too() {
    let text = "{\"version\": 1, \"nodes\": {\n  \"é\": {\"kind\": \"fbm\", \"values\": {\"octave\": 1}}}}";
    let found = MaterialFile::parse("m.json", text).unwrap().graph(&Library::builtin()).unwrap_err();
    assert!(found.to_string().starts_with("m.json:2:35: error: node `é`, input `octave`"), "{found}");
}

#[test]
fn a_group_cannot_contain_itself() {
    let found = problems(
        r#"(version: 1, kinds: {"a": (nodes: {"n": (kind: "b")}), "b": (nodes: {"n": (kind: "a")})}, nodes: {"x": (kind: "a")})"#,
    );
    assert!(found.contains("kind `b`, node `n`: the group contains itself: `a` → `b` → `a`"), "{found}");
}

#[test]
fn parameters_presets_and_spaces_are_checked() {
    let found = problems(
        r#"(version: 1, space: Solid,
        parameters: {"wear": (type: Float, default: 2, range: (0, 1)), "size": (type: Float)},
        presets: {"old": {"waer": 1}},
        outputs: {"../up": (type: Float), "Height": (type: Float)},
        nodes: {
            "p": (kind: "parameter", values: {"name": "sise"}),
            "q": (kind: "parameter", values: {"name": "size"}),
            "n": (kind: "fbm", links: {"octaves": "q.value"}),
            "wall": (kind: "bricks"),
            "a.b": (kind: "time"),
            "o1": (kind: "output"), "o2": (kind: "output"),
        })"#,
    );
    for expected in [
        "parameter `wear`: 2 is out of range",
        "preset `old`: there is no parameter `waer`\n  help: did you mean `wear`?",
        "output `../up`: the name of an extra output can hold only",
        "output `Height`: that is the name of a standard channel",
        "node `p`: there is no parameter `sise`",
        "node `n`, input `octaves`: type mismatch: this input cannot vary",
        "node `wall`: `bricks` is a flat pattern with no meaning in Solid space",
        "node `a.b`: a name cannot be empty or hold",
        "node `o2`: `o1` is already the output",
    ] {
        assert!(found.contains(expected), "no {expected:?} in:\n{found}");
    }
}
