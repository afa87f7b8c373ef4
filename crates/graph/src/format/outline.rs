//! What serde does not report about a text: where each key stands, which keys are given twice,
//! and the comments. It reads RON and JSON alike, and accepts anything; the parsers find errors.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use indexmap::IndexMap;

use crate::Diagnostic;

/// Where a comment after the last bracket belongs.
const END: &str = "(end)";
/// The entry that stands for the whole text.
const ROOT: usize = 0;

struct Entry<'a> {
    parent: usize,
    key: Cow<'a, str>,
    /// Byte offsets of the key, and of its value's first token.
    key_at: usize,
    value_at: usize,
}

pub struct Outline<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    entries: Vec<Entry<'a>>,
    /// The last entry for each key of each parent; the one that the document holds.
    children: HashMap<(usize, Cow<'a, str>), usize>,
    /// Pairs of an entry and an earlier one with the same key.
    repeats: Vec<(usize, usize)>,
    /// Each comment with its entry, or `None` after the last bracket.
    comments: Vec<(Option<usize>, &'a str)>,
    /// Brackets still open: the entry whose value they are, their offset, and whether it is a list.
    open: Vec<(usize, usize, bool)>,
}

impl<'a> Outline<'a> {
    pub fn scan(text: &'a str) -> Self {
        let mut outline = Self {
            text,
            line_starts: [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect(),
            entries: vec![Entry { parent: ROOT, key: "".into(), key_at: 0, value_at: 0 }],
            children: HashMap::new(),
            repeats: Vec::new(),
            comments: Vec::new(),
            open: Vec::new(),
        };
        // `current` is the entry whose value is being read; `waiting` comments go to the next key.
        let (mut current, mut previous, mut previous_end) = (ROOT, (0, ""), 0);
        let mut waiting = Vec::new();
        for (at, token) in Tokens(text, 0) {
            if token.starts_with("//") || token.starts_with("/*") {
                let ends_line = text[at + token.len()..].trim_start_matches([' ', '\t']).starts_with('\n');
                let trails = previous_end > 0 && ends_line && !text[previous_end..at].contains('\n');
                if trails && current != ROOT {
                    outline.comments.push((Some(current), token.trim_end()));
                } else {
                    waiting.push(token.trim_end());
                }
                continue;
            }
            if previous.1 == ":" {
                outline.entries[current].value_at = at;
            }
            let mut takes_comments = None;
            match token {
                "(" | "{" | "[" => {
                    takes_comments = outline.open.is_empty().then_some(ROOT);
                    let in_list = token == "[" || outline.open.last().is_some_and(|open| open.2);
                    outline.open.push((current, at, in_list));
                }
                ")" | "}" | "]" => {
                    takes_comments = Some(current);
                    current = outline.open.pop().map_or(ROOT, |open| open.0);
                }
                ":" => {
                    if let Some(&(parent, _, false)) = outline.open.last() {
                        current = outline.add(parent, previous);
                        takes_comments = Some(current);
                    }
                }
                _ => {}
            }
            if takes_comments.is_some() {
                outline.comments.extend(waiting.drain(..).map(|comment| (takes_comments, comment)));
            }
            (previous, previous_end) = ((at, token), at + token.len());
        }
        outline.comments.extend(waiting.into_iter().map(|comment| (None, comment)));
        outline
    }

    fn add(&mut self, parent: usize, (key_at, token): (usize, &'a str)) -> usize {
        let key: Cow<'a, str> = if token.contains('\\') || token.starts_with('r') && token.contains('"') {
            ron::from_str::<String>(token)
                .or_else(|_| serde_json::from_str(token))
                .map_or(token.into(), Into::into)
        } else {
            token.trim_matches('"').into()
        };
        let index = self.entries.len();
        if let Some(earlier) = self.children.insert((parent, key.clone()), index) {
            self.repeats.push((index, earlier));
        }
        self.entries.push(Entry { parent, key, key_at, value_at: key_at });
        index
    }

    fn keys_of(&self, mut entry: usize) -> Vec<String> {
        let mut keys = Vec::new();
        while entry != ROOT {
            keys.push(self.entries[entry].key.to_string());
            entry = self.entries[entry].parent;
        }
        keys.reverse();
        keys
    }

    /// The entry that `keys` lead to, or the deepest on the way.
    fn find(&self, keys: &[String]) -> usize {
        let mut entry = ROOT;
        for key in keys {
            match self.children.get(&(entry, Cow::Owned(key.clone()))) {
                Some(&child) => entry = child,
                None => break,
            }
        }
        entry
    }

    fn place(&self, offset: usize) -> (usize, usize) {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        (line, self.text[self.line_starts[line - 1]..offset].chars().count() + 1)
    }

    /// Where an entry's key stands, or the place `within` its string value.
    pub fn line_column(&self, keys: &[String], within: Option<(usize, usize)>) -> Option<(usize, usize)> {
        let entry = Some(self.find(keys)).filter(|&entry| entry != ROOT).map(|entry| &self.entries[entry])?;
        let (_, value) = Tokens(self.text, entry.value_at).next()?;
        Some(match (within, value.find('"')) {
            (Some((1, column)), Some(quote)) => {
                let (line, start) = self.place(entry.value_at + quote);
                (line, start + column)
            }
            (Some((line, column)), Some(_)) if value.contains('\n') => {
                (self.place(entry.value_at).0 + line - 1, column)
            }
            _ => self.place(entry.key_at),
        })
    }

    /// The value of a top-level key, if it is a number.
    pub fn number_at(&self, key: &'a str) -> Option<f64> {
        let entry = &self.entries[*self.children.get(&(ROOT, key.into()))?];
        Tokens(self.text, entry.value_at).next()?.1.parse().ok()
    }

    /// The line of the innermost bracket that is never closed.
    pub fn unclosed(&self) -> Option<usize> {
        self.open.last().map(|open| self.place(open.1).0)
    }

    pub fn duplicates(&self, path: &Path) -> Vec<Diagnostic> {
        let report = |&(later, earlier): &(usize, usize)| {
            let Entry { key, key_at, parent, .. } = &self.entries[later];
            let noun = if self.entries[*parent].key == "nodes" { "id" } else { "key" };
            let first = self.place(self.entries[earlier].key_at).0;
            Diagnostic::error(format!("duplicate {noun} `{key}`, also given on line {first}"))
                .help("rename or remove one of them")
                .at(self.keys_of(later))
                .in_file(path, Some(self.place(*key_at)))
        };
        self.repeats.iter().map(report).collect()
    }

    pub fn comments(&self) -> IndexMap<Vec<String>, Vec<String>> {
        let mut comments = IndexMap::<_, Vec<_>>::new();
        for &(entry, comment) in &self.comments {
            let keys = entry.map_or_else(|| vec![END.to_owned()], |entry| self.keys_of(entry));
            comments.entry(keys).or_default().push(comment.to_owned());
        }
        comments
    }

    /// The text with each comment on a line above its entry, or above the nearest that remains.
    pub fn with_comments(&self, comments: &IndexMap<Vec<String>, Vec<String>>) -> String {
        let mut by_offset = BTreeMap::<usize, Vec<&String>>::new();
        for (keys, lines) in comments {
            let at = if *keys == [END] { self.text.len() } else { self.entries[self.find(keys)].key_at };
            by_offset.entry(at).or_default().extend(lines);
        }
        let (mut result, mut copied) = (String::new(), 0);
        for (at, lines) in by_offset {
            let indent = " ".repeat(self.place(at).1 - 1);
            result += &self.text[copied..at];
            copied = at;
            for line in lines {
                // One that came from JSON or from a program must not turn into entries.
                if is_one_comment(line) {
                    result += &format!("{line}\n{indent}");
                } else {
                    result.extend(line.lines().map(|part| format!("// {part}\n{indent}")));
                }
            }
        }
        result + &self.text[copied..]
    }
}

fn is_one_comment(text: &str) -> bool {
    let padded = format!("{text}\n");
    (text.starts_with("//") || text.starts_with("/*")) && Tokens(&padded, 0).next() == Some((0, text))
}

/// Strings, comments, words and single marks, each with its offset.
struct Tokens<'a>(&'a str, usize);

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.0[self.1..].trim_start();
        let at = self.0.len() - rest.len();
        let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '-' | '+');
        let length = match rest.as_bytes() {
            [] => return None,
            [b'/', b'/', ..] => rest.find('\n'),
            [b'/', b'*', ..] => block_comment_length(rest),
            [b'"', ..] => string_length(rest.as_bytes()),
            [b'r', b'"' | b'#', ..] if rest[1..].trim_start_matches('#').starts_with('"') => {
                raw_string_length(rest)
            }
            _ if rest.starts_with(in_word) => rest.find(|c| !in_word(c)),
            _ => rest.chars().next().map(char::len_utf8),
        };
        self.1 = at + length.unwrap_or(rest.len());
        Some((at, &self.0[at..self.1]))
    }
}

fn string_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *text.get(at)? != b'"' {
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
