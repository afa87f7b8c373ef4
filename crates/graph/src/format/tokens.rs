//! Splits RON or JSON into strings, comments, words and single marks. It accepts any text.

use super::Syntax;

/// Each token with its offset.
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
    is_ron: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, at: usize, syntax: Syntax) -> Self {
        Self { text, at, is_ron: syntax == Syntax::Ron }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        // Outside strings and comments, a valid file holds nothing else but white space.
        let start = self.at + self.text.as_bytes()[self.at..].iter().position(u8::is_ascii_graphic)?;
        let rest = &self.text[start..];
        let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-' | b'+');
        let length = match (rest.as_bytes(), self.is_ron) {
            ([b'"', ..], _) | ([b'\'', ..], true) => quoted_length(rest.as_bytes()),
            ([b'/', b'/', ..], _) | ([b'#', ..], false) => rest.find('\n'),
            ([b'/', b'*', ..], true) => block_comment_length(rest),
            ([b'/', b'*', ..], false) => rest[2..].find("*/").map(|end| end + 4),
            ([b'r', b'"' | b'#', ..], true) if rest[1..].trim_start_matches('#').starts_with('"') => {
                raw_string_length(rest)
            }
            (bytes, _) => bytes.iter().position(|byte| !in_word(byte)).map(|length| length.max(1)),
        };
        self.at = start + length.unwrap_or(rest.len());
        Some((start, &self.text[start..self.at]))
    }
}

pub fn is_comment(token: &str, syntax: Syntax) -> bool {
    matches!(token.as_bytes(), [b'/', b'/' | b'*', ..]) || syntax != Syntax::Ron && token.starts_with('#')
}

fn quoted_length(text: &[u8]) -> Option<usize> {
    // RON reads `'''` as one character.
    let mut at = if text.starts_with(b"''") { 2 } else { 1 };
    while *text.get(at)? != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

fn raw_string_length(text: &str) -> Option<usize> {
    let quote = text.find('"')?;
    let closing = format!("\"{}", &text[1..quote]);
    Some(quote + 1 + text[quote + 1..].find(&closing)? + closing.len())
}

/// The length of the `/* … */` that starts a text. These nest, in RON and in WGSL alike.
pub fn block_comment_length(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        (at, depth) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at + 2, depth + 1),
            b"*/" => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}
