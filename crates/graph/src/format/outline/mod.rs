//! What serde does not report about a text: where each key stands, which keys are given twice,
//! and the comments. It reads RON and JSON alike, and accepts anything; the parsers find errors.

mod comments;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;

use super::Syntax;
use super::place::Places;
use super::tokens::{Tokens, is_comment};
use crate::{Diagnostic, HashMap, limits};

/// The entry that stands for the whole text.
const ROOT: usize = 0;

struct Entry<'a> {
    parent: usize,
    key: Cow<'a, str>,
    /// Byte offsets of the key, and of its value's first token.
    key_at: usize,
    value_at: usize,
}

/// A bracket that is still open.
struct Bracket {
    /// The entry whose value it is.
    entry: usize,
    at: usize,
    in_list: bool,
}

pub struct Outline<'a> {
    pub text: &'a str,
    pub syntax: Syntax,
    /// The limit at which scanning stopped, in words, and where.
    excess: Option<(String, usize)>,
    places: OnceCell<Places<'a>>,
    entries: Vec<Entry<'a>>,
    /// The last entry for each key of each parent; the one that the document holds.
    children: HashMap<(usize, Cow<'a, str>), usize>,
    /// Pairs of an entry and an earlier one with the same key.
    repeats: Vec<(usize, usize)>,
    /// Each comment with its entry, or `None` after the last bracket.
    comments: Vec<(Option<usize>, &'a str)>,
    open: Vec<Bracket>,
}

impl<'a> Outline<'a> {
    pub fn scan(text: &'a str, syntax: Syntax) -> Self {
        let mut outline = Self {
            text,
            syntax,
            excess: None,
            places: OnceCell::new(),
            entries: vec![Entry { parent: ROOT, key: "".into(), key_at: 0, value_at: 0 }],
            children: HashMap::with_capacity_and_hasher((text.len() / 32).min(1 << 16), Default::default()),
            repeats: Vec::new(),
            comments: Vec::new(),
            open: Vec::new(),
        };
        outline.excess = outline.read_tokens().err();
        outline
    }

    fn read_tokens(&mut self) -> Result<(), (String, usize)> {
        // `current` is the entry whose value is being read; `waiting` comments go to the next key.
        let (text, mut current, mut previous, mut waiting) = (self.text, ROOT, (0, ""), Vec::new());
        for (at, token) in Tokens::new(text, 0, self.syntax) {
            if is_comment(token, self.syntax) {
                if self.comments.len() + waiting.len() == limits::COMMENTS {
                    return Err((format!("the file has more than {} comments", limits::COMMENTS), at));
                }
                let ends_line = text[at + token.len()..].trim_start_matches([' ', '\t']).starts_with('\n');
                if ends_line
                    && current != ROOT
                    && text[previous.0 + previous.1.len()..at].rfind('\n').is_none()
                {
                    self.comments.push((Some(current), token.trim_end()));
                } else {
                    waiting.push(token.trim_end());
                }
                continue;
            }
            if previous.1 == ":" {
                self.entries[current].value_at = at;
            }
            let mut takes_comments = None;
            match token.as_bytes() {
                [b'(' | b'{' | b'['] => {
                    if self.open.len() == limits::NESTING {
                        return Err((format!("brackets nest more than {} deep", limits::NESTING), at));
                    }
                    takes_comments = self.open.is_empty().then_some(ROOT);
                    let in_list = token == "[" || self.open.last().is_some_and(|open| open.in_list);
                    self.open.push(Bracket { entry: current, at, in_list });
                }
                [b')' | b'}' | b']'] => {
                    takes_comments = Some(current);
                    current = self.open.pop().map_or(ROOT, |open| open.entry);
                }
                [b':'] => {
                    if let Some(&Bracket { entry: parent, in_list: false, .. }) = self.open.last() {
                        current = self.add(parent, previous).map_err(|excess| (excess, previous.0))?;
                        takes_comments = Some(current);
                    }
                }
                _ => {}
            }
            if takes_comments.is_some() && !waiting.is_empty() {
                self.comments.extend(waiting.drain(..).map(|comment| (takes_comments, comment)));
            }
            previous = (at, token);
        }
        self.comments.extend(waiting.into_iter().map(|comment| (None, comment)));
        Ok(())
    }

    fn add(&mut self, parent: usize, (key_at, token): (usize, &'a str)) -> Result<usize, String> {
        let is_raw = token.starts_with('r') && token.contains('"');
        let is_plain = !is_raw && !token.bytes().any(|byte| byte == b'\\');
        let key: Cow<'a, str> = match self.syntax {
            _ if is_plain => token.trim_matches('"').into(),
            Syntax::Ron => ron::from_str::<String>(token).map_or(token.into(), Into::into),
            _ => serde_json::from_str::<String>(token).map_or(token.into(), Into::into),
        };
        if key.len() > limits::NAME_LENGTH && key.chars().count() > limits::NAME_LENGTH {
            return Err(format!("a name has more than {} characters", limits::NAME_LENGTH));
        }
        let index = self.entries.len();
        if let Some(earlier) = self.children.insert((parent, key.clone()), index) {
            if self.repeats.len() == limits::PROBLEMS {
                return Err(format!("more than {} keys are given twice", limits::PROBLEMS));
            }
            self.repeats.push((index, earlier));
        }
        self.entries.push(Entry { parent, key, key_at, value_at: key_at });
        Ok(index)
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

    fn child(&self, parent: usize, key: &str) -> Option<usize> {
        self.children.get(&(parent, key.into())).copied()
    }

    /// The entry that `keys` lead to, or the deepest on the way.
    fn find(&self, keys: &[String]) -> usize {
        let (Ok(entry) | Err(entry)) =
            keys.iter().try_fold(ROOT, |entry, key| self.child(entry, key).ok_or(entry));
        entry
    }

    /// The line and column of a byte.
    pub fn place(&self, offset: usize) -> (usize, usize) {
        self.places.get_or_init(|| Places::new(self.text)).at(offset)
    }

    /// The first token of an entry's value.
    fn value(&self, entry: usize) -> &'a str {
        Tokens::new(self.text, self.entries[entry].value_at, self.syntax).next().map_or("", |token| token.1)
    }

    /// Where an entry's key stands, or the place `within` its string value.
    pub fn line_column(&self, keys: &[String], within: Option<(usize, usize)>) -> Option<(usize, usize)> {
        let entry = Some(self.find(keys)).filter(|&entry| entry != ROOT)?;
        let Entry { key_at, value_at, .. } = self.entries[entry];
        let value = if within.is_some() { self.value(entry) } else { "" };
        Some(match (within, value.find('"')) {
            (Some((1, column)), Some(quote)) => {
                let (line, start) = self.place(value_at + quote);
                (line, start + column)
            }
            (Some((line, column)), Some(_)) if value.contains('\n') => {
                (self.place(value_at).0 + line - 1, column)
            }
            _ => self.place(key_at),
        })
    }

    /// The first token of a top-level key's value.
    pub fn top(&self, key: &str) -> Option<&'a str> {
        self.child(ROOT, key).map(|entry| self.value(entry))
    }

    /// The bracket or the word that the text starts with, comments aside.
    pub fn first_token(&self) -> Option<&'a str> {
        Tokens::new(self.text, 0, self.syntax)
            .map(|token| token.1)
            .find(|token| !is_comment(token, self.syntax))
    }

    /// The line of the innermost bracket that is never closed.
    pub fn unclosed(&self) -> Option<usize> {
        self.open.last().filter(|_| self.excess.is_none()).map(|open| self.place(open.at).0)
    }

    /// Fails if the text is past a limit, in which case the outline stops there.
    pub fn within_limits(&self, path: &Path) -> Result<(), Diagnostic> {
        self.excess.as_ref().map_or(Ok(()), |(excess, at)| {
            Err(Diagnostic::error(format!("{excess}, which is the limit"))
                .in_file(path, Some(self.place(*at))))
        })
    }

    pub fn duplicates(&self, path: &Path) -> impl Iterator<Item = Diagnostic> {
        self.repeats.iter().map(move |&(later, earlier)| {
            let Entry { key, key_at, parent, .. } = &self.entries[later];
            let noun = if self.entries[*parent].key == "nodes" { "id" } else { "key" };
            let first = self.place(self.entries[earlier].key_at).0;
            Diagnostic::error(format!("duplicate {noun} `{key}`, also given on line {first}"))
                .help("rename or remove one of them")
                .at(self.keys_of(later))
                .in_file(path, Some(self.place(*key_at)))
        })
    }
}
