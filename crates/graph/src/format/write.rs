//! Documents to canonical text, and to disk.

use std::path::Path;

use serde::Serialize;

use super::parse::ron_options;
use super::{MaterialFile, Outline, Syntax, write_atomically};
use crate::{Declaration, Diagnostic, Document};

fn pretty_ron(value: &impl Serialize) -> String {
    let spell = |escapes| {
        let style = ron::ser::PrettyConfig::new().new_line("\n").compact_arrays(true).escape_strings(escapes);
        let text = ron_options().without_recursion_limit().to_string_pretty(value, style);
        text.expect("documents hold only what RON can spell") + "\n"
    };
    // Code keeps its lines only without escapes, but a bare carriage return would be read as a line end.
    Some(spell(false)).filter(|text| !text.contains('\r')).unwrap_or_else(|| spell(true))
}

impl Document {
    /// Canonical RON: sorted, one value a line, with comments above the entries they belong to.
    pub fn to_ron(&self) -> String {
        self.to_text(Syntax::Ron)
    }

    /// The same structure as strict JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("documents hold only what JSON can spell") + "\n"
    }

    /// The canonical text in any syntax.
    pub fn to_text(&self, syntax: Syntax) -> String {
        let bare = || Self { comments: Default::default(), ..self.clone() };
        let text = match syntax {
            Syntax::Json => return self.to_json(),
            Syntax::CommentedJson => bare().to_json(),
            Syntax::Ron if self.comments.is_empty() && self.schema.is_empty() => return pretty_ron(self),
            Syntax::Ron => pretty_ron(&Self { schema: String::new(), ..bare() }),
        };
        Outline::scan(&text, syntax).with_comments(&self.comments)
    }

    /// [`Self::to_text`], unless the material could not be read back from it.
    pub fn to_readable_text(&self, syntax: Syntax) -> Result<String, Diagnostic> {
        let text = self.to_text(syntax);
        let read =
            MaterialFile::from_bytes(if syntax == Syntax::Ron { "-.ron" } else { "-.json" }, text.as_bytes());
        let is_same = |read: Self| Self { comments: self.comments.clone(), ..read } == *self;
        match read.map(|file| syntax == Syntax::Ron || is_same(file.document)) {
            Ok(true) => Ok(text),
            Err(problems) if syntax == Syntax::Ron || !problems[0].message.contains("null") => {
                Err(Diagnostic::error(format!("it could not be opened again: {}", problems[0].message)))
            }
            _ => Err(Diagnostic::error("it holds what JSON cannot spell, such as NaN or an infinite number")),
        }
    }

    /// Saves atomically, in the [`Syntax::of`] the path. It never writes a file that would not load.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Diagnostic> {
        let path = path.as_ref();
        let fail = |reason: &str| Diagnostic::error(format!("cannot save: {reason}")).in_file(path, None);
        let text = self.to_readable_text(Syntax::of(path)).map_err(|error| fail(&error.message))?;
        write_atomically(path, text.as_bytes()).map_err(|error| fail(&error.to_string()))
    }
}

impl Declaration {
    /// The text of a declaration file for a library folder.
    pub fn to_ron(&self) -> String {
        pretty_ron(self)
    }
}
