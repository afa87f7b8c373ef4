//! Copies one item, token by token, resolving compile-time names and keeping the author's comments.

mod flow;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use veinwork_graph::hash_of;

use super::constant::{Constant, Evaluator};
use super::resolve::{Home, Resolver};
use super::{Item, Piece};
use crate::emit::identifier;
use crate::source::{Declared, ItemKind, SourceError, SourceFile};

/// Tokens in one item, once its loops are unrolled.
const LONGEST: usize = 200_000;

pub fn specialise<'a>(
    resolver: &mut Resolver<'a>,
    home: Home,
    file: &'a SourceFile,
    declared: &'a Declared,
) -> Result<Item, SourceError> {
    let start = declared.tokens.start;
    let line = file.tokens[start].line;
    let is_custom = resolver.is_custom(home);
    let is_loop = |at: &usize| is_custom && matches!(file.word(*at), "for" | "while" | "loop");
    let loops = declared.tokens.clone().filter(is_loop);
    let mut copier = Copier {
        counted: loops.filter_map(|at| file.find(at..declared.tokens.end, "{")).collect(),
        resolver,
        home,
        file,
        declared,
        pieces: Vec::new(),
        lines: vec![line],
        counters: Vec::new(),
        pending: None,
        dedent: 0,
        copied: 0,
        variant: Vec::new(),
        mentions: HashMap::new(),
    };
    // Only the comment that touches the item is its own.
    let comment = file.trivia(start).rsplit("\n\n").next().unwrap_or_default().trim();
    if comment.lines().all(|line| line.starts_with("//")) && !comment.is_empty() && !comment.contains("*/") {
        copier.space(&format!("{comment}\n"), line);
    }
    copier.text(if declared.kind == ItemKind::Override { "const" } else { file.word(start) });
    copier.text(" ");
    copier.pieces.push(Piece::OwnName);
    copier.statements(start + 2..declared.tokens.end)?;

    let kind = copier.resolver.kind.filter(|_| home == Home::Kind).map(|(kind, _)| kind.name.clone());
    let name = module_name(file.word(start + 1), kind.as_deref(), declared.kind, &copier.variant);
    let mut externals = BTreeSet::new();
    let hashes: Vec<u64> = copier
        .pieces
        .iter()
        .map(|piece| match piece {
            Piece::Text(text) => hash_of(text),
            Piece::OwnName => hash_of(&name),
            Piece::Turn => hash_of(&kind),
            Piece::Item(item) => {
                externals.extend(&item.externals);
                item.hash
            }
            Piece::External(external) => {
                externals.insert(*external);
                hash_of(external)
            }
        })
        .collect();
    let parameters = file.parameters(declared).into_iter().map(|token| file.word(token));
    let idle = parameters.filter(|name| copier.mentions.get(name) == Some(&1)).map(str::to_owned).collect();
    Ok(Item {
        name,
        pieces: copier.pieces,
        is_function: declared.kind == ItemKind::Function,
        hash: hash_of(hashes),
        externals,
        kind,
        idle,
        lines: copier.lines,
        line,
    })
}

/// Such as `math_operate_multiply`, `CellularLayer` or `limited_vec3f`.
fn module_name(name: &str, kind: Option<&str>, item: ItemKind, variant: &[String]) -> String {
    let kind = kind.map(identifier);
    let name = match (kind, item) {
        (None, _) => name.to_owned(),
        (Some(kind), ItemKind::Function) => format!("{kind}_{name}"),
        (Some(kind), ItemKind::Const | ItemKind::Override) => format!("{}_{name}", kind.to_ascii_uppercase()),
        (Some(kind), ItemKind::Struct | ItemKind::Alias) => {
            let words = kind.split('_').filter_map(|word| word.split_at_checked(1));
            words.map(|(first, rest)| first.to_ascii_uppercase() + rest).collect::<String>() + name
        }
    };
    identifier(&variant.iter().fold(name, |name, word| format!("{name}_{word}")))
}

struct Copier<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    home: Home,
    file: &'a SourceFile,
    declared: &'a Declared,
    pieces: Vec<Piece>,
    lines: Vec<usize>,
    /// The opening braces of the loops whose turns are counted.
    counted: BTreeSet<usize>,
    /// The counters of the loops being unrolled.
    counters: Vec<(&'a str, i64)>,
    /// The space before a statement that was replaced, for the first token of its replacement.
    pending: Option<String>,
    /// Levels of indentation lost with removed braces.
    dedent: usize,
    copied: usize,
    /// The choices and the type that this copy is for.
    variant: Vec<String>,
    /// How often each name has been copied.
    mentions: HashMap<&'a str, usize>,
}

impl<'a> Copier<'_, 'a> {
    fn text(&mut self, text: &str) {
        match self.pieces.last_mut() {
            Some(Piece::Text(last)) => last.push_str(text),
            _ => self.pieces.push(Piece::Text(text.to_owned())),
        }
    }

    fn space(&mut self, trivia: &str, line: usize) {
        self.lines.extend(trivia.matches('\n').map(|_| line));
        self.text(trivia);
    }

    fn trivia(&self, at: usize) -> String {
        let trivia = self.file.trivia(at);
        (0..self.dedent).fold(trivia.to_owned(), |trivia, _| trivia.replace("\n    ", "\n"))
    }

    /// The space before a token, or before the statement whose place it takes.
    fn take_space(&mut self, at: usize) -> String {
        let own = self.trivia(at);
        self.pending.take().map_or_else(|| own.clone(), |pending| pending + own.trim_start())
    }

    /// Writes `word` where the token `at` stood.
    fn put(&mut self, at: usize, word: &str) {
        let space = self.take_space(at);
        self.space(&space, self.file.tokens[at].line);
        self.text(word);
    }

    fn constant(&mut self, name: &str) -> Option<Constant> {
        if let Some(&(_, value)) = self.counters.iter().rev().find(|counter| counter.0 == name) {
            return Some(Constant::Integer(value));
        }
        let value = self.resolver.constant(name, self.home)?;
        let word = match value {
            Constant::Type(name) if name != "f32" => Some(name.to_ascii_lowercase()),
            Constant::Integer(index) => self.resolver.kind.and_then(|(kind, _)| {
                kind.declaration.inputs.get(&name.to_ascii_lowercase())?.choices.get(index as usize).cloned()
            }),
            _ => None,
        };
        if let Some(word) = word.filter(|word| !self.variant.contains(word)) {
            self.variant.push(word);
        }
        Some(value)
    }

    fn evaluate(&mut self, range: Range<usize>) -> Option<Constant> {
        Evaluator { file: self.file, lookup: &mut |name| self.constant(name) }.value(range)
    }

    fn spend(&mut self, at: usize) -> Result<(), SourceError> {
        self.copied += 1;
        if self.copied > LONGEST {
            return Err(self.file.error(at, "the code is too long once its loops are unrolled"));
        }
        Ok(())
    }

    fn token(&mut self, at: usize) -> Result<(), SourceError> {
        let file = self.file;
        self.spend(at)?;
        let mut word = file.word(at);
        let is_member =
            file.word(at - 1) == "." || self.declared.kind == ItemKind::Struct && file.word(at + 1) == ":";
        if file.tokens[at].is_name && !is_member {
            if word.starts_with("vw_") {
                return Err(file.error(at, "names that start with `vw_` are the compiler's own"));
            }
            *self.mentions.entry(word).or_default() += 1;
            match self.constant(word) {
                Some(Constant::Type(name)) => word = name,
                Some(value) => {
                    self.put(at, &value.to_string());
                    return Ok(());
                }
                None => {}
            }
            let is_call = file.word(at + 1) == "(";
            if let Some(piece) = self.resolver.piece(word, self.home, is_call)? {
                self.put(at, "");
                self.pieces.push(piece);
                return Ok(());
            }
            if self.resolver.is_private(word, is_call) && !file.has_local(self.declared, word) {
                let help = Some("write your own, or use one of the public helpers".to_owned());
                let message = format!("`{word}` is private to the built-in nodes");
                return Err(SourceError { help, ..file.error(at, message) });
            }
        }
        self.put(at, word);
        Ok(())
    }

    fn tokens(&mut self, mut range: Range<usize>) -> Result<(), SourceError> {
        range.try_for_each(|at| self.token(at))
    }
}
