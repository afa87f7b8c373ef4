//! Files as people really save and type them.

use std::fs;

use veinwork_graph::{
    Document, Library, Literal, MaterialFile, Node, PortType, Read, Source, Space, Syntax, Value, check,
};

const RON: &str = include_str!("typed.ron");
const JSON: &str = include_str!("typed.json");

/// The same text, as different programs save it.
fn savings(text: &str) -> [Vec<u8>; 6] {
    let notepad = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        notepad.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        notepad.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        notepad.into(),
    ]
}

fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let file = MaterialFile::from_bytes(name, bytes.as_ref());
    file.and_then(|file| file.graph(&Library::builtin())).map(drop).unwrap_err().to_string()
}

#[test]
fn loose_spellings_read_as_the_strict_ones() {
    let document = Document::from_ron(RON).unwrap();
    assert_eq!((document.space, document.seed, document.nodes["ячейки"].salt), (Space::Plane, 7, Some(3)));
    assert_eq!(document.parameters["usure é"].ty, PortType::Float);
    let kind = &document.kinds["twice"];
    assert_eq!(
        (kind.cost, kind.inputs["a"].taps, kind.inputs["a"].read),
        (Some(8), Some(2), Read::Resampled)
    );

    let graph = check(&document, &Library::builtin()).into_graph().unwrap();
    let value = |id: &str, input| {
        graph.nodes.iter().find(|node| node.path == id).unwrap().input(input).unwrap().source.clone()
    };
    assert_eq!(value("ячейки", "metric"), Source::Value(Value::Choice(0)));
    assert_eq!(value("photo", "path"), Source::Value(Value::Text("my maps/roche.PNG".into())));
    assert_eq!(graph.field("group.b").unwrap().source, Source::Value(Value::Color([1.0; 4])));
}

#[test]
fn every_encoding_line_end_and_name_gives_the_same_document() {
    let (folder, expected) = (tempfile::tempdir().unwrap(), Document::from_ron(RON).unwrap());
    assert_eq!(expected.comments.len(), 3);
    for (name, text) in
        [("a.ron", RON), ("mur é 石.RON", RON), ("a.json", JSON), ("B.JSON", JSON), ("c.jsonc", JSON)]
    {
        for bytes in savings(text) {
            fs::write(folder.path().join(name), bytes).unwrap();
            assert_eq!(Document::load(folder.path().join(name)).unwrap(), expected, "{name}");
        }
    }
    assert_eq!(Document::from_ron(&format!("\u{feff}{RON}")).unwrap(), expected);
}

#[test]
fn json_keeps_its_comments_in_place_only_where_someone_typed_them() {
    let folder = tempfile::tempdir().unwrap();
    let [typed, fresh] = ["typed.json", "fresh.json"].map(|name| folder.path().join(name));
    fs::write(&typed, JSON).unwrap();
    let document = Document::load(&typed).unwrap();
    for path in [&typed, &fresh] {
        document.save(path).unwrap();
        assert_eq!(Document::load(path).unwrap(), document);
    }
    assert!(fs::read_to_string(&typed).unwrap().contains("    // A keyword.\n    \"fn\": {\n"));
    let strict: serde_json::Value = serde_json::from_slice(&fs::read(&fresh).unwrap()).unwrap();
    assert_eq!(strict["comments"].as_array().unwrap().len(), 3);
}

#[test]
fn comments_of_one_syntax_stay_comments_in_the_other() {
    let json = r##"{"$schema": "veinwork.schema.json", /* maps/*.png */ "version": 1, # hash "
        "comments": [[["nodes"], ["// a\rseed: 5,", "/* b /* c */ */"]]], /* d */ "nodes": {}}"##;
    let document = Document::from_json(json).unwrap();
    assert!(document.to_json().contains(r#""$schema": "veinwork.schema.json""#));
    for (syntax, name) in [(Syntax::Ron, "a.ron"), (Syntax::CommentedJson, "a.json")] {
        let text = document.to_text(syntax);
        assert_eq!(MaterialFile::parse(name, &text).unwrap().document.seed, 0);
        for comment in ["maps/*.png", "hash", "seed: 5", "b /* c", "/* d */"] {
            assert!(text.contains(comment), "no {comment} in {text}");
        }
    }
}

#[test]
fn a_file_cut_anywhere_says_so() {
    for (name, text) in [("a.ron", RON), ("a.json", JSON)] {
        let body = text.find('\n').unwrap() + 2..text.trim_end().len();
        for end in body.filter(|&end| text.is_char_boundary(end)) {
            let found = refusal(name, &text[..end]);
            assert!(found.contains("cut short"), "{:?} gave {found}", &text[..end]);
        }
    }
}

#[test]
fn slips_are_named() {
    let image =
        |path| format!(r#"(version: 1, nodes: {{"a": (kind: "image", values: {{"path": {path}}})}})"#);
    for (name, text, expected) in [
        ("a.json", "", "a.json: error: the file is empty"),
        ("a.ron", "// To do.", "the file holds no data"),
        ("a.ron", JSON, "the file's name must end in .json"),
        ("a.json", &format!("```json\n{JSON}```"), "remove the ``` lines"),
        ("a.json", r#"{"version": 1, "period": NaN, "nodes": {}}"#, "JSON has no NaN"),
        ("a.json", RON, "the file's name must end in .ron"),
        ("a.ron", &image("0,5"), "write decimals with a point"),
        ("a.json", r#"{"version": 1, "period": 0,5, "nodes": {}}"#, "write decimals with a point"),
        ("a.ron", &image("#fff"), "a colour needs quotes"),
        ("a.ron", &format!("# Stone.\n{RON}"), "a comment starts with //"),
        ("a.ron", "(version: 1,\n<<<<<<< HEAD\nnodes: {})", "a merge left a conflict here"),
        ("a.ron", &image(r#""maps\stone.png""#), r"in a path, write `/` or `\\`"),
        ("a.ron", &image(r#""maps\rock.png""#), r"in a path, write `/` or `\\`"),
        ("a.json", r#"{"version": 1, "about": {"title": "a\s"}}"#, r"in a path, write `/` or `\\`"),
        ("a.ron", &image("“rock.png”"), "'“' (U+201C) stands here"),
        ("a.ron", "(version: 1,\u{a0}nodes: {})", "(U+00A0) stands here"),
        ("a.ron", &image("rock"), "a \"string\" in quotes or a [list], found a bare word"),
        (
            "a.ron",
            "(version: 1, seed: 1.5, nodes: {})",
            "expected a whole number from 0 to 4294967295, found 1.5",
        ),
        ("a.ron", "(version: 1, period: NaN, nodes: {})", "expected a number, found NaN"),
        ("a.json", "{\"version\": 1, /* é\n\n */ \"é\" 1}", "a.json:3:8: error: unknown field `é`"),
        (
            "a.json",
            r#"{"version": 1, / "nodes": {}}"#,
            "1:16: error: syntax error: this `/` starts no comment",
        ),
    ] {
        let found = refusal(name, text);
        assert!(found.contains(expected), "{text:?} gave {found}");
    }
    assert!(
        refusal("a.ron", b"(version: 1,\n// caf\xe9\n)")
            .starts_with("a.ron:2:7: error: the file is not UTF-8")
    );
}

#[test]
fn another_tools_file_is_named() {
    let material_maker =
        br#"{"connections": [], "name": "n", "nodes": [{"type": "material"}], "type": "graph"}"#;
    let bevy = b"(resources: {}, entities: {4294967296: (components: {})})";
    let files: [(_, &[u8], _); 11] = [
        ("a.ptex", material_maker, "a Material Maker file"),
        ("a.json", material_maker, "a Material Maker file"),
        ("a.mtlx", b"<?xml version=\"1.0\"?>\n<materialx version=\"1.39\"></materialx>", "a MaterialX file"),
        ("a.blend", b"\x28\xb5\x2f\xfd\x60", "a Blender file"),
        (
            "a.SBS",
            b"<?xml version=\"1.0\"?><package><formatVersion v=\"1.1\"/></package>",
            "a Substance file",
        ),
        ("a.png", b"\x89PNG\r\n\x1a\n", "an image"),
        ("a.scn.ron", bevy, "a Bevy scene"),
        ("a.ron", bevy, "a Bevy scene"),
        ("a.ron", br#"(inputs: {}, outputs: {"value": (type: Float)})"#, "a node's declaration"),
        ("a.ron", b"name,size\nrock,4\n", "not a Veinwork material"),
        ("a.ron", b"\x89PNG\r\n\x1a\n", "not one of Veinwork's files"),
    ];
    for (name, bytes, what) in files {
        let found = refusal(name, bytes);
        assert!(found.contains(what), "{name} gave {found}");
    }
    // A material is one whatever it is called.
    MaterialFile::parse("a.ptex", RON).unwrap();
}

#[test]
fn library_files_are_read_as_materials_are() {
    let declaration =
        "// Half.\n(\n\toutputs: {\"value\": (type: float,),},\n\tcost: 2.0, generic: [COLOR],\n)\n";
    let (code, helper) =
        ("fn value() -> f32 {\n    return half();\n} // é", "fn half() -> f32 {\n    return 0.5;\n}");
    for ((declaration, code_bytes), helper_bytes) in
        savings(declaration).iter().zip(savings(code)).zip(savings(helper))
    {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
        fs::create_dir(folder.path().join("lib")).unwrap();
        write("moitié.RON", declaration);
        write("moitié.WGSL", &code_bytes);
        write("lib/own.wgsl", &helper_bytes);
        // What macOS leaves on other systems' disks.
        write("._moitié.RON", b"\0\x05\x16\x07\xff");
        write("lib/._own.wgsl", b"\0\x05\x16\x07\xff");
        let mut library = Library::builtin();
        library.add_folder(folder.path()).unwrap();
        assert_eq!(library.problems().count(), 0);
        let kind = library.get("moitié").unwrap().unwrap();
        assert_eq!((kind.declaration.cost, kind.declaration.wgsl.as_str()), (Some(2), code));
        assert!(library.helpers().files.contains(&("own".into(), helper.into())));

        write("twice.ron", br#"(outputs: {"a": (type: Float), "a": (type: Color)}, wgsl: " ")"#);
        library.add_folder(folder.path()).unwrap();
        assert!(library.get("twice").unwrap().unwrap_err().message.contains("duplicate key `a`"));
    }
}

#[test]
fn assignments_are_read_however_they_are_typed() {
    let mut document = Document::from_ron(RON).unwrap();
    document
        .parameters
        .insert("wet".into(), veinwork_graph::Input { ty: PortType::Toggle, ..Default::default() });
    document.nodes.insert("mix".into(), Node::new("mix"));
    let library = Library::builtin();
    for (name, text, expected) in [
        ("wet", "True", Literal::from(true)),
        ("usure é", " .25 ", 0.25.into()),
        ("seed", "8.0", 8.into()),
        ("ячейки.metric", "\"MANHATTAN\"", "MANHATTAN".into()),
        ("ячейки.scale", "(4, 8.0,)", [4, 8].into()),
        ("mix.a", "#FFF", "#FFF".into()),
        ("photo.path", r"new maps\rock=1.png", r"new maps\rock=1.png".into()),
        ("photo.path", r#""maps\tiles.png""#, r"maps\tiles.png".into()),
    ] {
        document.set_from_text(&format!("{name}={text}"), &library).unwrap();
        assert_eq!(document.get(name, &library).unwrap(), expected);
    }
    let comma = document.set_from_text("usure é=0,5", &library).unwrap_err();
    assert_eq!(comma.help.as_deref(), Some("write a number such as 0.5"));
}
