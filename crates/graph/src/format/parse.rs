//! RON or JSON to any type, with errors that say where and why.

use std::path::Path;

use ron::Error;
use serde::de::DeserializeOwned;

use super::tokens::Tokens;
use super::{Outline, Syntax, file};
use crate::{Diagnostic, limits, suggest};

pub const BACKSLASH: &str = r"a `\` in a string starts an escape; in a path, write `/` or `\\`";

pub fn ron_options() -> ron::Options {
    // `ron` counts several steps for each bracket, and the outline's limit is the one to be met.
    let options = ron::Options::default().with_recursion_limit(8 * limits::NESTING);
    options.with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

/// Parses text that a person has typed into `path`: JSON if its name says so, and otherwise RON.
///
/// Both may hold comments and trailing commas. A key given twice is an error.
pub fn parse_text<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Diagnostic> {
    let text = file::plain(text);
    let outline = Outline::scan(&text, Syntax::by_name(path));
    let parsed = parse(path, &outline)?;
    outline.duplicates(path).next().map_or(Ok(parsed), Err)
}

pub fn parse<T: DeserializeOwned>(path: &Path, outline: &Outline<'_>) -> Result<T, Diagnostic> {
    outline.within_limits(path)?;
    let parsed = match outline.syntax {
        Syntax::Ron => ron_options().from_str(outline.text).map_err(from_ron),
        Syntax::Json | Syntax::CommentedJson => parse_json(outline),
    };
    parsed.map_err(|Failure { mut error, place, is_syntax }| {
        if outline.first_token().is_none() {
            let message = if outline.text.trim().is_empty() { "is empty" } else { "holds no data" };
            return Diagnostic::error(format!("the file {message}")).in_file(path, None);
        }
        let is_at_end = place.0 >= outline.place(outline.text.trim_end().len()).0;
        if let Some(line) = outline.unclosed().filter(|_| is_at_end && !is_syntax) {
            // A word that is cut in two reads as a misspelt one.
            error = error.help(cut_short(line));
        }
        if is_syntax {
            error.message.insert_str(0, "syntax error: ");
            error.help = error.help.take().or_else(|| Some(syntax_help(outline, place)));
        }
        error.in_file(path, Some(place))
    })
}

struct Failure {
    error: Diagnostic,
    place: (usize, usize),
    /// Whether it is in the text's form rather than in its meaning.
    is_syntax: bool,
}

fn syntax_help(outline: &Outline<'_>, (line, column): (usize, usize)) -> String {
    let text = outline.text.split('\n').nth(line - 1).unwrap_or_default();
    let found = text.chars().nth(column - 1);
    let before: Vec<char> = text.chars().take(column).skip(column.saturating_sub(3)).collect();
    let splits_number = matches!(before[..], [.., '0'..='9', ',', '0'..='9']);
    match (outline.first_token(), outline.syntax, found, outline.unclosed()) {
        _ if text.starts_with("<<<<<<<") => "a merge left a conflict here; keep one side of it".to_owned(),
        _ if splits_number => "write decimals with a point, as in 0.5".to_owned(),
        (.., Some('#'), None) | (Some("#"), ..) => {
            "a comment starts with //, and a colour needs quotes".to_owned()
        }
        (Some("{"), Syntax::Ron, ..) => "if this is JSON, the file's name must end in .json".to_owned(),
        (Some("("), Syntax::Json | Syntax::CommentedJson, ..) => {
            "if this is RON, the file's name must end in .ron".to_owned()
        }
        (Some("`"), ..) => "remove the ``` lines around the text".to_owned(),
        (_, Syntax::Json | Syntax::CommentedJson, Some('N' | 'I'), None) => {
            "JSON has no NaN or Infinity, and its words need quotes".to_owned()
        }
        (.., Some(odd), None) if !odd.is_ascii() || odd.is_control() && !odd.is_whitespace() => {
            format!("{odd:?} (U+{:04X}) stands here; type plain quotes, spaces and signs", u32::from(odd))
        }
        (.., Some(line)) => cut_short(line),
        _ => "check the commas, quotes and brackets just before this place".to_owned(),
    }
}

fn cut_short(line: usize) -> String {
    format!("the bracket opened on line {line} is never closed; is the file cut short?")
}

fn from_ron(ron::error::SpannedError { code, span }: ron::error::SpannedError) -> Failure {
    let plain = Diagnostic::error(code.to_string());
    let (error, place, is_syntax) = match &code {
        Error::NoSuchStructField { expected, found, .. } => (
            Diagnostic::error(format!("unknown field `{found}`")).help(suggest(found, *expected)),
            span.start,
            false,
        ),
        Error::NoSuchEnumVariant { expected, found, .. } => (
            Diagnostic::error(format!("unknown name `{found}`")).help(suggest(found, *expected)),
            span.start,
            false,
        ),
        Error::Message(_)
        | Error::InvalidValueForType { .. }
        | Error::MissingStructField { .. }
        | Error::DuplicateStructField { .. } => (plain, span.end, false),
        Error::InvalidEscape(_) => (plain.help(BACKSLASH), span.end, true),
        _ => (plain, span.end, true),
    };
    Failure { error, place: (place.line, place.col), is_syntax }
}

fn parse_json<T: DeserializeOwned>(outline: &Outline<'_>) -> Result<T, Failure> {
    let mut strict = outline.text.as_bytes().to_vec();
    json_strip_comments::strip_slice(&mut strict).map_err(|_| {
        let stray = Tokens::new(outline.text, 0, outline.syntax).find(|token| token.1 == "/");
        let place = outline.place(stray.map_or(0, |token| token.0));
        Failure { error: Diagnostic::error("this `/` starts no comment"), place, is_syntax: true }
    })?;
    serde_json::from_slice(&strict).map_err(|failure| {
        // Blanking a comment keeps offsets, but not lines.
        let lines = strict.split_inclusive(|&byte| byte == b'\n').take(failure.line().saturating_sub(1));
        let offset = lines.map(<[u8]>::len).sum::<usize>() + failure.column().saturating_sub(1);
        let message = failure.to_string();
        let mut error =
            Diagnostic::error(message.rsplit_once(" at line ").map_or(&*message, |split| split.0));
        if error.message == "invalid escape" {
            error = error.help(BACKSLASH);
        }
        Failure { error, place: outline.place(offset), is_syntax: !failure.is_data() }
    })
}
