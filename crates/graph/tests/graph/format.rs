//! Reading and writing files.

use std::fs;
use std::path::Path;

use veinwork_graph::{Document, Library, Literal, Node, Origin, check};

const MESSY: &str = r##"// About the file.
(nodes: {
    // The cells.
    "z é": (values: {"scale": 8.0, "jitter": 0.10, /* why */ "seed": 4294967295,}, kind: "cellular"), // Trailing.
    "a": (kind: "mix", links: {"a": "z é.f1"}, values: {"a": (1, 2e-3), "b": "#FFF"}),
}, version: 1.0, layout: {"a": (10.0, -2.5)})
// The end.
"##;

const CANONICAL: &str = r##"// About the file.
(
    version: 1,
    nodes: {
        "a": (
            kind: "mix",
            values: {
                "a": [1, 0.002],
                "b": "#FFF",
            },
            links: {
                "a": "z é.f1",
            },
        ),
        // The cells.
        // Trailing.
        "z é": (
            kind: "cellular",
            values: {
                "jitter": 0.1,
                "scale": 8,
                /* why */
                "seed": 4294967295,
            },
        ),
    },
    layout: {
        "a": (10, -2.5),
    },
)
// The end.
"##;

#[test]
fn saving_is_canonical_and_keeps_comments() {
    assert_eq!(Document::from_ron(MESSY).unwrap().to_ron(), CANONICAL);
}

#[test]
fn load_then_save_is_a_fixed_point_in_both_syntaxes() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut documents = vec![Document::from_ron(MESSY).unwrap()];
    for folder in ["benches/graphs", "assets/materials", "examples"] {
        let paths = fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path());
        documents.extend(
            paths
                .filter(|path| path.extension() == Some("ron".as_ref()))
                .map(|path| Document::load(path).unwrap()),
        );
    }
    let mut every_kind = Document::default();
    every_kind
        .kinds
        .extend(Library::builtin().kinds().map(|kind| (kind.name.clone(), kind.declaration.clone())));
    documents.push(every_kind);
    assert!(documents.len() > 6);
    for document in documents {
        let saved = document.to_ron();
        let reloaded = Document::from_ron(&saved).unwrap();
        assert_eq!(reloaded.to_ron(), saved);
        assert_eq!(reloaded.nodes, document.nodes);
        assert_eq!(reloaded.kinds, document.kinds);
        assert_eq!(Document::from_json(&document.to_json()).unwrap(), document);
    }
}

#[test]
fn awkward_strings_survive() {
    for text in ["a\"#b", "back\\slash", "two\nlines", "// no comment", "/*", "\t\u{0}", "a\r\nb"] {
        let mut document = Document::default();
        document.nodes.insert(text.to_owned(), Node::new("image").with("path", text));
        document.comments.insert(vec!["nodes".to_owned()], vec![text.to_owned()]);
        assert_eq!(Document::from_ron(&document.to_ron()).unwrap().nodes, document.nodes, "{text:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_save_replaces_the_file_behind_a_link_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let [real, link, witness] = ["real.ron", "link.ron", "witness"].map(|name| folder.path().join(name));
    fs::write(&real, "old").unwrap();
    fs::hard_link(&real, &witness).unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    Document::default().save(&link).unwrap();
    assert_eq!(Document::load(&real).unwrap(), Document::default());
    // The old bytes were never written over, so a crash could not have left half of each.
    assert_eq!(fs::read_to_string(&witness).unwrap(), "old");
    assert!(link.is_symlink());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn library_kinds_are_embedded_with_those_they_use() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("half.ron", r#"(outputs: {"value": (type: Float)})"#);
    write("half.wgsl", "fn value() -> f32 { return 0.5; }");
    write("outer.ron", r#"(nodes: {"inner": (kind: "half")})"#);
    write("unused.ron", "(broken");
    let mut library = Library::builtin();
    library.add_folder(folder.path()).unwrap();
    let mut document = Document::default();
    document.nodes.insert("n".into(), Node::new("outer"));
    assert!(check(&document, &Library::builtin()).into_graph().is_err());

    library.embed_into(&mut document);
    assert_eq!(document.kinds.keys().collect::<Vec<_>>(), ["half", "outer"]);
    let elsewhere = Document::from_ron(&document.to_ron()).unwrap();
    assert_eq!(
        check(&elsewhere, &Library::builtin()).into_graph().unwrap().nodes[0].kind.origin,
        Origin::Embedded
    );
}

#[test]
fn assignments_are_read_as_their_input_needs() {
    let library = Library::builtin();
    let mut document = Document::from_ron(MESSY).unwrap();
    for assignment in ["z é.metric=Manhattan", "z é.scale = 2,3", "a.a=#102030", "seed=7"] {
        document.set_from_text(assignment, &library).unwrap();
    }
    assert_eq!(document.nodes["z é"].values["scale"], Literal::from([2, 3]));
    assert_eq!(document.nodes["a"], Node::new("mix").with("a", "#102030").with("b", "#FFF"));
    assert_eq!(document.seed, 7);
    let before = document.clone();
    assert!(document.set_from_text("z é.jitter=9", &library).unwrap_err().message.contains("out of range"));
    assert_eq!(document, before);
}
