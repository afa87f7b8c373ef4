//! Text to documents, with errors that say where and why.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Outline, Syntax};
use crate::{Declaration, Diagnostic, Document, FORMAT_VERSION, Literal, limits, suggest};

/// Starts the message of an error in the text's form rather than in its meaning.
const SYNTAX: &str = "syntax error: ";

pub(super) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

pub fn read_text(path: &Path) -> Result<String, Diagnostic> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| Diagnostic::error(format!("cannot read the file: {error}")).in_file(path, None))?;
    decode(path, &bytes)
}

/// Decodes UTF-8, or the UTF-16 that a byte-order mark announces.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<String, Diagnostic> {
    let fail = |message: String| Diagnostic::error(message).in_file(path, None);
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(fail(format!("the file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20)));
    }
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(fail("the file is not UTF-8 text".to_owned()).help("if it is a material, save it as UTF-8")),
    }
}

pub fn parse_document(path: &Path, text: &str, outline: &Outline<'_>) -> Result<Document, Diagnostic> {
    // A newer file is likely to fail for other reasons too, which would mislead.
    let version = outline.number_at("version");
    if let Some(version) = version.filter(|&version| version > FORMAT_VERSION.into()) {
        return Err(Diagnostic::error(format!(
            "the material has format version {version}, and this Veinwork reads up to {FORMAT_VERSION}"
        ))
        .help("update Veinwork to open it")
        .in_file(path, outline.line_column(&["version".to_owned()], None)));
    }
    if text.trim().is_empty() {
        return Err(Diagnostic::error("the file is empty")
            .help("the smallest material is (version: 1, nodes: {})")
            .in_file(path, None));
    }
    let parsed = match Syntax::of(path) {
        Syntax::Ron => ron_options().from_str(text).map_err(|error| from_ron(path, error)),
        Syntax::Json => serde_json::from_str(text).map_err(|error| from_json(path, &error)),
    };
    parsed.map_err(|error| match (version, outline.unclosed()) {
        (None, _) if !text.contains("version") => {
            error.help("this is not a Veinwork material: it has no `version`")
        }
        (_, Some(line)) if error.help.is_none() => {
            error.help(format!("the bracket opened on line {line} is never closed; is the file cut short?"))
        }
        _ if error.message.starts_with(SYNTAX) => {
            error.help("check the commas, quotes and brackets just before this place")
        }
        _ => error,
    })
}

pub fn parse_declaration(path: &Path, text: &str) -> Result<Declaration, Diagnostic> {
    ron_options().from_str(text).map_err(|error| from_ron(path, error))
}

pub fn parse_literal(text: &str) -> Option<Literal> {
    ron_options().from_str(text).ok()
}

fn from_ron(path: &Path, error: ron::error::SpannedError) -> Diagnostic {
    let diagnostic = match &error.code {
        ron::Error::NoSuchStructField { expected, found, .. } => {
            Diagnostic::error(format!("unknown field `{found}`")).help(suggest(found, *expected))
        }
        ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            Diagnostic::error(format!("unknown name `{found}`")).help(suggest(found, *expected))
        }
        wrong @ (ron::Error::Message(_)
        | ron::Error::InvalidValueForType { .. }
        | ron::Error::MissingStructField { .. }
        | ron::Error::DuplicateStructField { .. }) => Diagnostic::error(wrong.to_string()),
        other => Diagnostic::error(format!("{SYNTAX}{other}")),
    };
    let named = diagnostic.help.is_some();
    let place = if named { error.span.start } else { error.span.end };
    diagnostic.in_file(path, Some((place.line, place.col)))
}

fn from_json(path: &Path, error: &serde_json::Error) -> Diagnostic {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    Diagnostic::error(format!("{}{cause}", if error.is_data() { "" } else { SYNTAX }))
        .in_file(path, Some((error.line(), error.column().max(1))))
}
