//! Problems with a material: where, what is wrong and what would be right.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

/// Whether a problem stops the material from rendering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// It does.
    Error,
    /// It renders, but probably not as meant.
    Warning,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The file.
    pub file: PathBuf,
    /// Line and column in characters, from 1, unless the file could not be read at all.
    pub line_column: Option<(usize, usize)>,
}

/// One problem.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub struct Diagnostic(Box<Details>);

/// The fields of a [`Diagnostic`], boxed to keep results small.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    /// Whether it stops the material from rendering.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What would be right.
    pub help: Option<String>,
    /// The keys that lead to it in the document, such as `nodes`, `cells`, `values`, `scale`.
    pub keys: Vec<String>,
    /// The line and column within the string that `keys` leads to, for a kind's code.
    pub within: Option<(usize, usize)>,
    /// Where it is in its file; [`MaterialFile::locate`](crate::MaterialFile::locate) fills it in.
    pub location: Option<Location>,
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl Diagnostic {
    /// A problem that stops the material from rendering.
    pub fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            message: message.into(),
            help: None,
            keys: Vec::new(),
            within: None,
            location: None,
        }))
    }

    /// A problem that does not.
    pub fn warning(message: impl Into<String>) -> Self {
        let mut warning = Self::error(message);
        warning.severity = Severity::Warning;
        warning
    }

    /// Says what would be right.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Says where in the document it is.
    #[must_use]
    pub fn at<K: Into<String>>(mut self, keys: impl IntoIterator<Item = K>) -> Self {
        self.keys = keys.into_iter().map(Into::into).collect();
        self
    }

    /// Says where in a file it is.
    #[must_use]
    pub fn in_file(mut self, file: impl Into<PathBuf>, line_column: Option<(usize, usize)>) -> Self {
        self.location = Some(Location { file: file.into(), line_column });
        self
    }

    /// Whether it stops the material from rendering.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The name of the group or WGSL kind that it is in.
    pub fn kind(&self) -> Option<&str> {
        match &self.keys[..] {
            [section, name, ..] if section == "kinds" => Some(name),
            _ => None,
        }
    }

    /// The id of the node that it is about, in the material or in the group [`Self::kind`].
    pub fn node(&self) -> Option<&str> {
        match self.keys_in_scope() {
            [section, id, ..] if section == "nodes" => Some(id),
            _ => None,
        }
    }

    fn keys_in_scope(&self) -> &[String] {
        &self.keys[if self.kind().is_some() { 2 } else { 0 }..]
    }

    /// What it is about, in words: ``node `cells`, input `scale` ``. Empty for the whole file.
    pub fn subject(&self) -> String {
        let words = self.keys.chunks_exact(2).filter_map(|pair| {
            let noun = match pair[0].as_str() {
                "values" | "links" => "input",
                "passes" => "pass",
                plural => plural.strip_suffix('s')?,
            };
            Some(format!("{noun} `{}`", pair[1]))
        });
        words.collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Location { file, line_column }) = &self.location {
            let line_column = line_column.map(|(line, column)| format!(":{line}:{column}"));
            write!(f, "{}{}: ", file.display(), line_column.unwrap_or_default())?;
        }
        f.write_str(if self.is_error() { "error: " } else { "warning: " })?;
        let subject = self.subject();
        if !subject.is_empty() {
            write!(f, "{subject}: ")?;
        }
        f.write_str(&self.message)?;
        match &self.help {
            Some(help) => write!(f, "\n  help: {help}"),
            None => Ok(()),
        }
    }
}

/// Every problem found in one run.
#[derive(Clone, Debug, Default, PartialEq, thiserror::Error)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// The problems that stop the material from rendering.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// Whether there are any [`Self::errors`].
    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }
}

impl Deref for Diagnostics {
    type Target = Vec<Diagnostic>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Diagnostics {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}
