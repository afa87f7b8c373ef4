//! The file format: RON, or the same structure as JSON.

mod file;
mod foreign;
pub mod lenient;
mod outline;
mod parse;
mod place;
#[cfg(feature = "schema")]
mod schema;
mod tokens;
mod write;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use file::{behind_links, check_replaceable, open_file, read_file, read_text, write_atomically};
use outline::Outline;
pub use parse::parse_text;
pub(crate) use parse::{BACKSLASH, ron_options};
#[cfg(feature = "schema")]
pub use schema::json_schema;
pub use tokens::block_comment_length;

use crate::library::code_beside;
use crate::{
    Checked, Diagnostic, Diagnostics, Document, FORMAT_VERSION, Graph, Library, Location, Origin, check,
};

/// How a material is spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// The usual form.
    Ron,
    /// Strict JSON, for languages with no RON reader. Comments are data in its `comments` section.
    Json,
    /// JSON with its comments in place.
    CommentedJson,
}

impl Syntax {
    /// How a material is saved to `path`: as its extension says, except that a `.json` file in
    /// which someone has typed comments keeps them in place.
    pub fn of(path: &Path) -> Self {
        let has_comments = |text: String| Outline::scan(&text, Self::Json).has_comments();
        match Self::by_name(path) {
            Self::Json if read_text(path).is_ok_and(has_comments) => Self::CommentedJson,
            syntax => syntax,
        }
    }

    fn by_name(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => Self::Json,
            Some("jsonc") => Self::CommentedJson,
            _ => Self::Ron,
        }
    }
}

/// A document with the text it was read from, so that problems get a line and a column.
#[derive(Clone, Debug)]
pub struct MaterialFile {
    /// Where it was read from.
    pub path: PathBuf,
    /// What it holds.
    pub document: Document,
    text: String,
    /// Keys given twice, of which the document has kept one.
    duplicates: Diagnostics,
}

impl MaterialFile {
    /// Reads a RON or JSON material.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::from_decoded(path.as_ref(), read_text(path.as_ref()))
    }

    /// Parses the contents of a file that something else has read from `path`.
    pub fn from_bytes(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, Diagnostics> {
        Self::from_decoded(path.as_ref(), file::decode(path.as_ref(), bytes))
    }

    /// Parses text as if it had been read from `path`.
    pub fn parse(path: impl Into<PathBuf>, text: &str) -> Result<Self, Diagnostics> {
        Self::from_bytes(path.into(), text.as_bytes())
    }

    fn from_decoded(path: &Path, text: Result<String, Diagnostic>) -> Result<Self, Diagnostics> {
        let text = text.map_err(|error| foreign::explain(path, None, error))?;
        let outline = Outline::scan(&text, Syntax::by_name(path));
        let mut document = check_version(path, &outline)
            .and_then(|()| parse::parse::<Document>(path, &outline))
            .map_err(|error| foreign::explain(path, Some(&outline), error))?;
        outline.add_comments_to(&mut document.comments);
        let duplicates = Diagnostics(outline.duplicates(path).collect());
        drop(outline);
        Ok(Self { path: path.to_owned(), document, text, duplicates })
    }

    /// The text that was read, with `\n` line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The document, unless a key is given twice, in which case saving it would lose work.
    pub fn into_document(self) -> Result<Document, Diagnostics> {
        if self.duplicates.is_empty() { Ok(self.document) } else { Err(self.duplicates) }
    }

    /// [`check`], with each problem located and image paths relative to the file.
    pub fn check(&self, library: &Library) -> Checked {
        let mut checked = check(&self.document, library);
        checked.graph.folder = self.path.parent().unwrap_or(Path::new("")).to_owned();
        checked.graph.file = Some(self.path.clone());
        checked.diagnostics.extend_from_slice(&self.duplicates);
        checked.diagnostics = self.locate(checked.diagnostics, library);
        checked
    }

    /// The checked graph, or every problem.
    pub fn graph(&self, library: &Library) -> Result<Graph, Diagnostics> {
        self.check(library).into_graph()
    }

    /// Gives problems their place in this file, or in a library kind's own, and sorts them by it.
    pub fn locate(&self, diagnostics: impl Into<Diagnostics>, library: &Library) -> Diagnostics {
        let mut diagnostics = diagnostics.into();
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for diagnostic in diagnostics.iter_mut().filter(|diagnostic| diagnostic.location.is_none()) {
            by_file.entry(self.library_file(diagnostic, library)).or_default().push(diagnostic);
        }
        for (library_file, problems) in by_file {
            let library_text = library_file.as_deref().map(|path| read_text(path).unwrap_or_default());
            let path = library_file.as_ref().unwrap_or(&self.path);
            let outline = Outline::scan(library_text.as_ref().unwrap_or(&self.text), Syntax::by_name(path));
            let code = library_file.as_deref().map(code_beside).filter(|code| code.exists());
            // A kind's own file starts below `kinds` and its name.
            let skipped = if library_file.is_some() { 2 } else { 0 };
            for problem in problems {
                let (file, line_column) = match &code {
                    Some(code) if problem.within.is_some() => (code, problem.within),
                    _ => (path, outline.line_column(&problem.keys[skipped..], problem.within)),
                };
                problem.location = Some(Location { file: file.clone(), line_column });
            }
        }
        diagnostics.sort_by(|a, b| a.location.cmp(&b.location));
        diagnostics
    }

    /// The declaration of the library kind that a problem is in.
    fn library_file(&self, diagnostic: &Diagnostic, library: &Library) -> Option<PathBuf> {
        let name = diagnostic.kind().filter(|name| !self.document.kinds.contains_key(*name))?;
        let Origin::File(path) = &library.get(name)?.ok()?.origin else { return None };
        Some(path.clone())
    }
}

/// Comes before parsing, since a newer file is likely to fail for other reasons too, which would mislead.
fn check_version(path: &Path, outline: &Outline<'_>) -> Result<(), Diagnostic> {
    match outline.top("version").and_then(|version| version.parse::<f64>().ok()) {
        Some(version) if version > FORMAT_VERSION.into() => Err(Diagnostic::error(format!(
            "the material has format version {version}, and this Veinwork reads up to {FORMAT_VERSION}"
        ))
        .help("update Veinwork to open it, unless it is another tool's file")
        .in_file(path, outline.line_column(&["version".to_owned()], None))),
        _ => Ok(()),
    }
}

impl Document {
    /// Reads a RON or JSON material.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        MaterialFile::open(path)?.into_document()
    }

    /// Parses RON.
    pub fn from_ron(text: &str) -> Result<Self, Diagnostics> {
        MaterialFile::parse("material.ron", text)?.into_document()
    }

    /// Parses JSON.
    pub fn from_json(text: &str) -> Result<Self, Diagnostics> {
        MaterialFile::parse("material.json", text)?.into_document()
    }
}
