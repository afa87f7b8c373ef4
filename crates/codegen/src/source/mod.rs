//! Just enough of WGSL's syntax to take a file apart: tokens, brackets and top-level items.
//!
//! naga's own reader drops comments and names, and needs code that is already well typed.

mod depth;
pub mod lex;

use std::collections::HashMap;
use std::ops::Range;

pub use lex::Token;

/// A problem in a file, at a line and a column from 1.
#[derive(Clone, Debug)]
pub struct SourceError {
    pub message: String,
    pub help: Option<String>,
    pub line_column: (usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Function,
    Struct,
    Const,
    Override,
    Alias,
}

/// A top-level declaration.
#[derive(Clone, Debug)]
pub struct Declared {
    pub kind: ItemKind,
    /// The keyword, the name and the rest.
    pub tokens: Range<usize>,
}

#[derive(Debug)]
pub struct SourceFile {
    pub text: String,
    pub tokens: Vec<Token>,
    pub items: HashMap<String, Declared>,
}

impl SourceFile {
    pub fn parse(text: &str) -> Result<Self, SourceError> {
        let mut file = Self { text: text.to_owned(), tokens: lex::tokens(text), items: HashMap::new() };
        file.match_brackets()?;
        file.depth(0..file.tokens.len())?;
        let mut at = 0;
        while at < file.tokens.len() {
            at = if file.word(at) == ";" { at + 1 } else { file.declare(at)? };
        }
        Ok(file)
    }

    /// The text of a token; empty past the end.
    pub fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.start..token.end])
    }

    /// The space and comments before a token.
    pub fn trivia(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |previous| self.tokens[previous].end);
        &self.text[start..self.tokens[index].start]
    }

    /// The tokens between the bracket at `open` and its partner.
    pub fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.tokens[open].last
    }

    /// The tokens of a range that are not inside its brackets, opening brackets included.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let next = |&at: &usize| self.tokens.get(at).map(|token| token.last + 1);
        std::iter::successors(Some(range.start), next).take_while(move |&at| at < range.end)
    }

    /// The first outermost token of a range that is `word`.
    pub fn find(&self, range: Range<usize>, word: &str) -> Option<usize> {
        self.outermost(range).find(|&at| self.word(at) == word)
    }

    /// The parts of a range between its outermost `separator`s.
    pub fn split(&self, range: Range<usize>, separator: &str) -> Vec<Range<usize>> {
        let ends = self.outermost(range.clone()).filter(|&at| self.word(at) == separator).chain([range.end]);
        let mut start = range.start;
        ends.map(|end| std::mem::replace(&mut start, end + 1)..end).collect()
    }

    /// The name tokens of a function's parameters.
    pub fn parameters(&self, function: &Declared) -> Vec<usize> {
        let list =
            if function.kind == ItemKind::Function { self.inside(function.tokens.start + 2) } else { 0..0 };
        self.outermost(list).filter(|&at| self.word(at + 1) == ":").collect()
    }

    /// Whether an item has a parameter, a variable or a constant of this name.
    pub fn has_local(&self, item: &Declared, name: &str) -> bool {
        let declares = |at| matches!(self.word(at - 1), "let" | "var" | "const") || self.word(at + 1) == ":";
        item.tokens.clone().skip(1).any(|at| self.word(at) == name && declares(at))
    }

    pub fn error(&self, token: usize, message: impl Into<String>) -> SourceError {
        let line_column = self.tokens.get(token).map_or((1, 1), |token| {
            let before = &self.text[..token.start];
            (token.line, before.chars().rev().take_while(|&c| c != '\n').count() + 1)
        });
        SourceError { message: message.into(), help: None, line_column }
    }

    fn match_brackets(&mut self) -> Result<(), SourceError> {
        const DEEPEST: usize = 64;
        let mut open = Vec::new();
        for at in 0..self.tokens.len() {
            match self.word(at) {
                "(" | "[" | "{" if open.len() == DEEPEST => {
                    return Err(self.error(at, format!("brackets nest more than {DEEPEST} deep")));
                }
                "(" | "[" | "{" => open.push(at),
                closing @ (")" | "]" | "}") => match open.pop() {
                    Some(first)
                        if matches!((self.word(first), closing), ("(", ")") | ("[", "]") | ("{", "}")) =>
                    {
                        self.tokens[first].last = at;
                    }
                    Some(first) => {
                        return Err(self
                            .error(first, format!("this `{}` is closed by `{closing}`", self.word(first))));
                    }
                    None => return Err(self.error(at, format!("this `{closing}` closes nothing"))),
                },
                _ => {}
            }
        }
        open.pop().map_or(Ok(()), |first| {
            Err(self.error(first, format!("this `{}` is never closed", self.word(first))))
        })
    }

    /// Records the item that starts at a token, and returns the token after it.
    fn declare(&mut self, start: usize) -> Result<usize, SourceError> {
        let (kind, ending) = match self.word(start) {
            "fn" => (ItemKind::Function, "{"),
            "struct" => (ItemKind::Struct, "{"),
            "const" => (ItemKind::Const, ";"),
            "override" => (ItemKind::Override, ";"),
            "alias" => (ItemKind::Alias, ";"),
            "var" | "@" => {
                return Err(self
                    .error(start, "a node cannot declare bindings, entry points or module-level variables"));
            }
            other => {
                return Err(self
                    .error(start, format!("expected `fn`, `struct`, `const` or `alias`, found `{other}`")));
            }
        };
        let name = self.word(start + 1).to_owned();
        if !self.tokens.get(start + 1).is_some_and(|token| token.is_name) {
            return Err(self.error(start, format!("expected a name after `{}`", self.word(start))));
        }
        if kind == ItemKind::Function && self.word(start + 2) != "(" {
            return Err(self.error(start + 1, format!("expected `(` after `{name}`")));
        }
        let starts_next =
            |at: usize| matches!(self.word(at), "fn" | "struct" | "const" | "override" | "alias");
        let mut rest = self.outermost(start + 1..self.tokens.len()).take_while(|&at| !starts_next(at));
        let last = rest.find(|&at| self.word(at) == ending);
        drop(rest);
        let last =
            last.ok_or_else(|| self.error(start + 1, format!("expected `{ending}` after `{name}`")))?;
        let end = self.tokens[last].last + 1;
        match self.items.insert(name.clone(), Declared { kind, tokens: start..end }) {
            Some(_) => Err(self.error(start + 1, format!("`{name}` is declared twice"))),
            None => Ok(end),
        }
    }
}
