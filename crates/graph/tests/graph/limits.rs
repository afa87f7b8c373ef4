//! Each limit lets through what is just within it, and refuses by name what is just past it.

use veinwork_graph::{Document, Library, Literal, MaterialFile, Node, limits};

/// The problems of a text, or nothing.
fn problems(name: &str, text: &str) -> String {
    let file = MaterialFile::parse(name, text);
    file.and_then(|file| file.graph(&Library::builtin())).err().unwrap_or_default().to_string()
}

#[track_caller]
fn holds_to(limit: usize, message: &str, sections: impl Fn(usize) -> String) {
    let [within, past] =
        [limit, limit + 1].map(|count| problems("a.ron", &format!("(version: 1, {})", sections(count))));
    assert!(!within.contains(message), "{within}");
    assert!(past.contains(message) && past.len() < 500, "{past}");
}

fn node(kind: &str, values: &str) -> String {
    format!(r#"nodes: {{"a": (kind: "{kind}", values: {{{values}}})}}"#)
}

#[test]
fn values_and_names_are_limited() {
    holds_to(limits::NAME_LENGTH, "more than 256 characters", |count| {
        format!(r#"nodes: {{"{}": (kind: "time")}}"#, "é".repeat(count))
    });
    holds_to(limits::NESTING - 4, "nest more than 32 deep", |count| {
        node("mix", &format!(r#""a": {}{}"#, "[".repeat(count), "]".repeat(count)))
    });
    holds_to(limits::STOPS, "the limit is 256", |count| {
        node("ramp", &format!(r#""stops": [{}]"#, "[0, 0],".repeat(count)))
    });
    holds_to(limits::FORMULA_LENGTH, "the limit is 4096", |count| {
        node("expression", &format!(r#""formula": "{:count$}""#, 1))
    });
    holds_to(limits::FORMULA_DEPTH, "the limit is 48", |count| {
        node("expression", &format!(r#""formula": "{}1{}""#, "(".repeat(count), ")".repeat(count)))
    });
    holds_to(limits::MAPS, "more than 48 extra outputs", |count| {
        let outputs: String = (0..count).map(|index| format!(r#""o{index}": (type: Float),"#)).collect();
        format!("outputs: {{{outputs}}}, nodes: {{}}")
    });
    holds_to(16, "use a number from 1 to 16", |count| node("fbm", &format!(r#""octaves": {count}"#)));
    holds_to(limits::IMAGE_SIDE as usize, "use from 1 to 16384 texels", |count| {
        let pass = format!(r#""p": (type: Float, size: (Full, Exactly({count})))"#);
        format!(r#"kinds: {{"own": (wgsl: " ", passes: {{{pass}}})}}, nodes: {{}}"#)
    });
    holds_to(limits::COMMENTS, "more than 250000 comments", |count| "/**/".repeat(count) + "nodes: {}");
}

#[test]
fn deep_brackets_cannot_overflow_the_stack() {
    let deep = "[".repeat(1 << 20);
    assert!(problems("a.json", &format!(r#"{{"version": 1, "nodes": {deep}"#)).contains("nest more than"));
    let wrapped = node("mix", &format!(r#""a": {}"#, "Some(".repeat(1 << 16)));
    assert!(problems("a.ron", &format!("(version: 1, {wrapped})")).contains("nest more than"));
    let mut document = Document::default();
    document.nodes.insert("a".into(), Node::new("mix"));
    assert!(document.set_from_text(&format!("a.a={deep}"), &Library::builtin()).is_err());
}

/// Groups `g0` to `g{levels}`, each holding the one before `copies` times, and one use of the last.
fn nested(levels: usize, copies: usize, innermost: &str) -> String {
    let level = |level| {
        let nodes: String =
            (0..copies).map(|copy| format!(r#""n{copy}": (kind: "g{}"),"#, level - 1)).collect();
        format!(r#""g{level}": (nodes: {{{nodes}}}),"#)
    };
    let kinds: String = (1..=levels).map(level).collect();
    format!(r#"kinds: {{"g0": ({innermost}), {kinds}}}, nodes: {{"top": (kind: "g{levels}")}}"#)
}

#[test]
fn groups_are_limited_in_depth_in_nodes_and_in_what_they_copy() {
    let time = node("time", "");
    holds_to(limits::GROUP_DEPTH, "nest more than 32 deep", |depth| nested(depth - 1, 1, &time));
    // 98,303 nodes, and then twice as many.
    holds_to(15, "more than 100000 nodes", |levels| nested(levels, 2, &time));
    let path = node("image", &format!(r#""path": "{}""#, "a".repeat(1_000_000)));
    holds_to(6, "more than 64 MiB of names and values", |levels| nested(levels, 2, &path));
}

#[test]
fn a_check_stops_when_it_has_found_enough() {
    let values: String = (0..5000).map(|index| format!(r#""é{index}": 0,"#)).collect();
    let text = format!("(version: 1, {})", node("time", &values));
    let found = MaterialFile::parse("a.ron", &text).unwrap().check(&Library::builtin()).diagnostics;
    assert_eq!(found.len(), limits::PROBLEMS + 1);
    assert!(found[0].message.contains("checking stopped"));
    for problem in &found[1..] {
        let before = &text[..text.find(&format!("\"{}\"", problem.keys[3])).unwrap()];
        assert_eq!(problem.location.as_ref().unwrap().line_column, Some((1, before.chars().count() + 1)));
    }
    let repeats = node("time", &r#""a": 0,"#.repeat(5000));
    assert!(
        problems("a.ron", &format!("(version: 1, {repeats})"))
            .contains("more than 1000 keys are given twice")
    );
}

#[test]
fn only_ordinary_files_of_a_sane_size_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let large = folder.path().join("large.ron");
    std::fs::File::create(&large).unwrap().set_len(limits::FILE_BYTES + 1).unwrap();
    let mut cases =
        vec![(large, "larger than the limit of 32 MiB"), (folder.path().into(), "it is a folder")];
    if cfg!(unix) {
        let pipe = folder.path().join("pipe.ron");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        cases.extend([pipe, "/dev/zero".into()].map(|path| (path, "a device or a pipe")));
    }
    for (path, expected) in cases {
        let found = Document::load(path).unwrap_err().to_string();
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn a_save_that_could_not_be_opened_again_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (name, id, value, expected) in [
        ("a.ron", "a".repeat(300), 0.0, "a name has more than 256 characters"),
        ("a.json", "a".to_owned(), f64::INFINITY, "JSON cannot spell"),
    ] {
        let (path, mut document) = (folder.path().join(name), Document::default());
        document.save(&path).unwrap();
        document.nodes.insert(id, Node::new("mix").with("a", Literal::from(value)));
        assert!(document.save(&path).unwrap_err().message.contains(expected));
        assert_eq!(Document::load(&path).unwrap(), Document::default());
    }
}

#[cfg(unix)]
#[test]
fn a_library_folder_that_links_to_itself_is_read_once() {
    let folder = tempfile::tempdir().unwrap();
    for index in 0..20 {
        std::os::unix::fs::symlink(".", folder.path().join(format!("again{index}"))).unwrap();
    }
    std::fs::write(folder.path().join("own.ron"), r#"(nodes: {"a": (kind: "time")})"#).unwrap();
    let mut library = Library::builtin();
    library.add_folder(folder.path()).unwrap();
    assert!(library.names().contains("own"));
}
