//! What must hold for any bytes at all. Each function panics where it does not.

use veinwork_graph::formula::{Formula, Step};
use veinwork_graph::{Document, Graph, Library, MaterialFile, Node, Syntax, check};

/// A RON file is refused or loads; if it loads, it can be checked, compiled and saved without loss.
pub fn ron(bytes: &[u8]) {
    material("fuzz.ron", bytes);
}

/// The same for JSON.
pub fn json(bytes: &[u8]) {
    material("fuzz.json", bytes);
}

fn material(name: &str, bytes: &[u8]) {
    let file = match MaterialFile::from_bytes(name, bytes) {
        Ok(file) => file,
        Err(errors) => return assert!(errors.iter().all(|error| error.location.is_some())),
    };
    let library = Library::builtin();
    // The editor compiles graphs with errors too.
    let checked = file.check(&library);
    let problems = file.locate(veinwork_codegen::check(&checked.graph), &library);
    if !checked.diagnostics.has_errors() && !problems.has_errors() {
        exports_valid_wgsl(&checked.graph);
    }
    if let Ok(document) = file.into_document() {
        saves(&document, Syntax::Ron, "saved.ron");
        saves(&document, Syntax::Json, "saved.json");
        saves(&document, Syntax::CommentedJson, "saved.jsonc");
    }
}

fn saves(document: &Document, syntax: Syntax, name: &str) {
    let text = match document.to_readable_text(syntax) {
        Ok(text) => text,
        Err(error) => return assert!(error.message.contains("JSON cannot spell"), "{error}"),
    };
    let read = MaterialFile::parse(name, &text).and_then(MaterialFile::into_document).unwrap();
    assert_eq!(read.to_text(syntax), text, "saving is not a fixed point");
    assert_eq!(comment_letters(&read), comment_letters(document), "a comment is lost");
    let data = |document: &Document| Document {
        comments: Default::default(),
        schema: String::new(),
        ..document.clone()
    };
    assert_eq!(data(&read), data(document));
}

/// Comments may move to another entry, or change their marks to suit a syntax.
fn comment_letters(document: &Document) -> Vec<u8> {
    let bytes = document.comments.values().flatten().flat_map(|comment| comment.bytes());
    let mut letters: Vec<_> = bytes.filter(u8::is_ascii_alphanumeric).collect();
    letters.sort_unstable();
    letters
}

fn exports_valid_wgsl(graph: &Graph) {
    if let Ok(code) = veinwork_codegen::to_wgsl(graph) {
        let module = naga::front::wgsl::parse_str(&code)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&code)));
        let mut validator =
            naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
        validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&code)));
    }
}

/// A formula is refused, or its steps leave one number and become valid WGSL.
pub fn formula(bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return };
    let Ok(formula) = Formula::parse(text, &["a", "b", "x", "y"].map(String::from)) else { return };
    let depth = formula.steps.iter().try_fold(0_usize, |depth, step| match step {
        Step::Apply(_, arity) => depth.checked_sub(*arity).map(|rest| rest + 1),
        Step::Number(_) | Step::Variable(_) => Some(depth + 1),
    });
    assert_eq!(depth, Some(1));
    assert!(formula.constant().is_none_or(f64::is_finite));

    let mut document = Document::default();
    document.nodes.insert("sum".into(), Node::new("expression").with("formula", text));
    document.nodes.insert("out".into(), Node::new("output").linked("roughness", "sum.result"));
    exports_valid_wgsl(&check(&document, &Library::builtin()).into_graph().unwrap());
}
