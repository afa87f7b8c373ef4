//! The file format: RON, or the same structure as JSON.

mod outline;
mod read;
#[cfg(feature = "schema")]
mod schema;
mod write;

use std::path::{Path, PathBuf};

use outline::Outline;
pub use outline::block_comment_length;
pub(crate) use read::{parse_declaration, parse_literal, read_text};
#[cfg(feature = "schema")]
pub use schema::json_schema;
pub use write::write_atomically;

use crate::{Checked, Diagnostic, Diagnostics, Document, Graph, Library, Origin, check};

/// How a material is spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// The usual form, which can hold comments.
    Ron,
    /// For languages with no RON reader.
    Json,
}

impl Syntax {
    /// JSON for a `.json` file, otherwise RON.
    pub fn of(path: &Path) -> Self {
        let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        if is_json { Self::Json } else { Self::Ron }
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
        Self::parse(path.as_ref(), &read_text(path.as_ref())?)
    }

    /// Parses the contents of a file that something else has read from `path`.
    pub fn from_bytes(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, Diagnostics> {
        Self::parse(path.as_ref(), &read::decode(path.as_ref(), bytes)?)
    }

    /// Parses text as if it had been read from `path`.
    pub fn parse(path: impl Into<PathBuf>, text: &str) -> Result<Self, Diagnostics> {
        let (path, text) = (path.into(), text.replace("\r\n", "\n").replace('\r', "\n"));
        let outline = Outline::scan(&text);
        let mut document = read::parse_document(&path, &text, &outline)?;
        document.comments.extend(outline.comments());
        let duplicates = Diagnostics(outline.duplicates(&path));
        Ok(Self { path, document, text, duplicates })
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
        if diagnostics.is_empty() {
            return diagnostics;
        }
        let outline = Outline::scan(&self.text);
        for diagnostic in diagnostics.iter_mut().filter(|diagnostic| diagnostic.location.is_none()) {
            let (file, line_column) = self.place_in_library(diagnostic, library).unwrap_or_else(|| {
                (self.path.clone(), outline.line_column(&diagnostic.keys, diagnostic.within))
            });
            *diagnostic = diagnostic.clone().in_file(file, line_column);
        }
        diagnostics.sort_by(|a, b| a.location.cmp(&b.location));
        diagnostics
    }

    fn place_in_library(
        &self,
        diagnostic: &Diagnostic,
        library: &Library,
    ) -> Option<(PathBuf, Option<(usize, usize)>)> {
        let name = diagnostic.kind().filter(|name| !self.document.kinds.contains_key(*name))?;
        let Origin::File(path) = &library.get(name)?.ok()?.origin else { return None };
        let code = path.with_extension("wgsl");
        if diagnostic.within.is_some() && code.exists() {
            return Some((code, diagnostic.within));
        }
        let text = read_text(path).ok()?;
        Some((path.clone(), Outline::scan(&text).line_column(&diagnostic.keys[2..], diagnostic.within)))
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
