//! Documents to canonical text, and text to disk.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;

use super::read::ron_options;
use super::{Outline, Syntax};
use crate::{Declaration, Diagnostic, Document};

fn pretty_ron(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().new_line("\n").compact_arrays(true).escape_strings(false);
    let text = ron_options().with_recursion_limit(1024).to_string_pretty(value, style);
    text.expect("documents hold only what RON can spell") + "\n"
}

impl Document {
    /// Canonical RON: sorted, one value a line, with comments above the entries they belong to.
    pub fn to_ron(&self) -> String {
        if self.comments.is_empty() {
            return pretty_ron(self);
        }
        let mut bare = self.clone();
        let comments = std::mem::take(&mut bare.comments);
        Outline::scan(&pretty_ron(&bare)).with_comments(&comments)
    }

    /// The same structure as JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("documents hold only what JSON can spell") + "\n"
    }

    /// The canonical text in either syntax.
    pub fn to_text(&self, syntax: Syntax) -> String {
        match syntax {
            Syntax::Ron => self.to_ron(),
            Syntax::Json => self.to_json(),
        }
    }

    /// Saves atomically, as JSON if the extension says so and otherwise as RON.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Diagnostic> {
        let path = path.as_ref();
        write_atomically(path, self.to_text(Syntax::of(path)).as_bytes())
            .map_err(|error| Diagnostic::error(format!("cannot save: {error}")).in_file(path, None))
    }
}

impl Declaration {
    /// The text of a declaration file for a library folder.
    pub fn to_ron(&self) -> String {
        pretty_ron(self)
    }
}

/// Replaces a file's contents whole or not at all. A symbolic link keeps pointing at the file.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    file.write_all(contents)?;
    file.commit()
}
