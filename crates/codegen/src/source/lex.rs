//! Splits WGSL into tokens. Space and comments stay in the text between them.

#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// Byte offsets.
    pub start: usize,
    pub end: usize,
    /// From 1.
    pub line: usize,
    /// The index of an opening bracket's partner; otherwise the token's own.
    pub last: usize,
    /// An identifier or a keyword.
    pub is_name: bool,
}

/// Each of these ends a line comment in WGSL.
const LINE_BREAKS: [char; 7] = ['\n', '\x0b', '\x0c', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
const PAIRS: [&str; 10] = ["==", "!=", "<=", ">=", "&&", "||", "++", "->", "<<", ">>"];

pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len() / 4);
    let (mut start, mut line) = (0, 1);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let is_name = first.is_alphabetic() || first == '_';
        let (length, is_token) = if first.is_whitespace() {
            (rest.find(|c: char| !c.is_whitespace()), false)
        } else if rest.starts_with("//") {
            (rest.find(LINE_BREAKS), false)
        } else if rest.starts_with("/*") {
            (veinwork_graph::block_comment_length(rest), false)
        } else if is_name {
            (rest.find(|c: char| !c.is_alphanumeric() && c != '_'), true)
        } else if first.is_ascii_digit() {
            (rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '.'), true)
        } else if PAIRS.iter().any(|pair| rest.starts_with(pair)) {
            (Some(2), true)
        } else {
            (Some(first.len_utf8()), true)
        };
        let end = start + length.unwrap_or(rest.len());
        if is_token {
            tokens.push(Token { start, end, line, last: tokens.len(), is_name });
        } else {
            line += text[start..end].bytes().filter(|&byte| byte == b'\n').count();
        }
        start = end;
    }
    tokens
}
