//! Copies one item, resolving compile-time branches and loops and keeping the author's comments.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use veinwork_graph::hash_of;

use super::constant::{Constant, Evaluator};
use super::resolve::{Home, Resolver};
use super::{Item, Piece};
use crate::Values;
use crate::emit::identifier;
use crate::source::{Declared, ItemKind, SourceError, SourceFile};

const UNROLL: &str = "// unroll";
/// Tokens in one item, once its loops are unrolled.
const LONGEST: usize = 200_000;

/// Whether the statements just copied always return, so that what follows them is dropped.
type Returns = Result<bool, SourceError>;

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

    fn statements(&mut self, range: Range<usize>) -> Returns {
        let file = self.file;
        let mut at = range.start;
        while at < range.end {
            let rest = at..range.end;
            let (next, returns) = match file.word(at) {
                "if" if file.word(at - 1) != "break" => self.branches(rest)?,
                "switch" => self.switch(rest)?,
                "for" if file.trivia(at).trim_end().ends_with(UNROLL) => self.unroll(rest)?,
                "for" => (self.rolled(rest)?, false),
                "{" => {
                    self.braces(at, self.counted.contains(&at).then_some(Piece::Turn))?;
                    (file.inside(at).end + 1, false)
                }
                "return" => {
                    let end = self.expect(rest, ";")? + 1;
                    self.tokens(at..end)?;
                    (end, true)
                }
                _ => {
                    self.token(at)?;
                    (at + 1, false)
                }
            };
            if returns {
                return Ok(true);
            }
            at = next;
        }
        Ok(false)
    }

    fn expect(&self, range: Range<usize>, word: &str) -> Result<usize, SourceError> {
        let start = range.start;
        let missing =
            || self.file.error(start, format!("expected `{word}` after `{}`", self.file.word(start)));
        self.file.find(range, word).ok_or_else(missing)
    }

    fn block(&mut self, open: usize) -> Returns {
        self.braces(open, None)
    }

    fn braces(&mut self, open: usize, first: Option<Piece>) -> Returns {
        let inside = self.file.inside(open);
        self.put(open, "{");
        self.pieces.extend(first);
        let returns = self.statements(inside.clone())?;
        self.put(inside.end, "}");
        Ok(returns)
    }

    /// Puts a block's statements in the place of `statement`, in braces only if its names need them.
    fn splice(&mut self, statement: Range<usize>, open: usize, repeated: bool) -> Returns {
        let file = self.file;
        let inside = file.inside(open);
        let elsewhere = || self.declared.tokens.clone().filter(|at| !statement.contains(at));
        // A `for` keeps its own counter to itself.
        let declares =
            |at: &usize| matches!(file.word(*at), "let" | "var" | "const") && file.word(at - 1) != "(";
        let clashes = |at: usize| repeated || elsewhere().any(|other| file.word(other) == file.word(at + 1));
        let needs_braces = inside.clone().filter(declares).any(clashes);

        let earlier = self.pending.clone();
        let space = self.take_space(statement.start);
        self.pending = Some(match space.trim_end().strip_suffix(UNROLL) {
            Some(before) => before.to_owned(),
            None => space,
        });
        if needs_braces {
            return self.block(open);
        }
        self.dedent += 1;
        let returns = self.statements(inside);
        self.dedent -= 1;
        if self.pending.is_some() {
            self.pending = earlier;
        }
        returns
    }

    /// Copies an `if` with its `else`s, less the branches that cannot be taken.
    fn branches(&mut self, rest: Range<usize>) -> Result<(usize, bool), SourceError> {
        let file = self.file;
        let (mut undecided, mut otherwise) = (Vec::new(), None);
        let mut at = rest.start;
        let end = loop {
            let open = self.expect(at..rest.end, "{")?;
            let is_last = file.word(at) != "if";
            if otherwise.is_none() {
                match if is_last { Some(Constant::Bool(true)) } else { self.evaluate(at + 1..open) } {
                    Some(Constant::Bool(true)) => otherwise = Some(open),
                    Some(Constant::Bool(false)) => {}
                    _ => undecided.push(at + 1..open),
                }
            }
            let next = file.inside(open).end + 1;
            if is_last || file.word(next) != "else" {
                break next;
            }
            at = next + 1;
        };
        if undecided.is_empty() {
            return Ok((end, otherwise.map_or(Ok(false), |open| self.splice(rest.start..end, open, false))?));
        }
        self.put(rest.start, "if");
        for (index, condition) in undecided.into_iter().enumerate() {
            self.text(if index > 0 { " else if" } else { "" });
            self.tokens(condition.clone())?;
            self.block(condition.end)?;
        }
        if let Some(open) = otherwise {
            self.text(" else");
            self.block(open)?;
        }
        Ok((end, false))
    }

    fn switch(&mut self, rest: Range<usize>) -> Result<(usize, bool), SourceError> {
        let file = self.file;
        let open = self.expect(rest.clone(), "{")?;
        let cases = file.inside(open);
        let taken = self.evaluate(rest.start + 1..open).and_then(|value| self.case_of(value, cases.clone()));
        let Some(block) = taken else {
            self.tokens(rest.start..open)?;
            return Ok((open, false));
        };
        if file.inside(block).any(|at| file.word(at) == "break") {
            self.put(rest.start, "switch 0 { default");
            self.block(block)?;
            self.text(" }");
            return Ok((cases.end + 1, false));
        }
        Ok((cases.end + 1, self.splice(rest.start..cases.end + 1, block, false)?))
    }

    /// The block of the case that a known value takes.
    fn case_of(&mut self, value: Constant, cases: Range<usize>) -> Option<usize> {
        let file = self.file;
        let (mut at, mut default) = (cases.start, None);
        while let Some(block) = file.find(at..cases.end, "{") {
            let first = at + usize::from(file.word(at) == "case");
            let selectors = file.split(first..block - usize::from(file.word(block - 1) == ":"), ",");
            for selector in selectors.into_iter().filter(|selector| !selector.is_empty()) {
                if file.word(selector.start) == "default" {
                    default = Some(block);
                } else if self.evaluate(selector)? == value {
                    return Some(block);
                }
            }
            at = file.inside(block).end + 1;
        }
        default
    }

    fn unroll(&mut self, rest: Range<usize>) -> Result<(usize, bool), SourceError> {
        let open = self.expect(rest.clone(), "{")?;
        let end = self.file.inside(open).end + 1;
        let (counter, values) = self.loop_header(rest.start + 1).ok_or_else(|| {
            self.file.error(
                rest.start,
                "only `for (var i = A; i < B; i++)` with compile-time bounds can be unrolled",
            )
        })?;
        // A live shader is compiled after every rewiring, and has no constants for copies to fold.
        let repeats_alike = self.file.inside(open).all(|at| self.file.word(at) != counter);
        if repeats_alike && self.resolver.values != Values::Constant {
            return Ok((self.rolled(rest)?, false));
        }
        for value in values {
            self.spend(open)?;
            self.counters.push((counter, value));
            let returns = self.splice(rest.start..end, open, true)?;
            self.counters.pop();
            if returns {
                return Ok((end, true));
            }
        }
        Ok((end, false))
    }

    /// Copies the start of a `for`, or the whole of a built-in one whose turns are known. That is then tested
    /// at its end, because lavapipe runs the body once more before it leaves by a test at the top.
    fn rolled(&mut self, rest: Range<usize>) -> Result<usize, SourceError> {
        let file = self.file;
        let open = self.expect(rest.clone(), "{")?;
        let body = file.inside(open);
        let jumps = body.clone().any(|at| matches!(file.word(at), "break" | "continue" | "return"));
        let header = (!jumps && !self.counted.contains(&open)).then(|| self.loop_header(rest.start + 1));
        let Some((counter, turns)) = header.flatten().filter(|(_, turns)| !turns.is_empty()) else {
            self.tokens(rest.start..open)?;
            return Ok(open);
        };
        self.put(rest.start, &format!("for (var {counter} = {}; ; {counter}++) {{", turns.start));
        self.statements(body.clone())?;
        let indent = self.trivia(body.end);
        self.space(&indent, file.tokens[body.end].line);
        self.text(&format!("    if {counter} == {} {{ break; }}", turns.end - 1));
        self.put(body.end, "}");
        Ok(body.end + 1)
    }

    fn loop_header(&mut self, open: usize) -> Option<(&'a str, Range<i64>)> {
        let file = self.file;
        let [first, test, step] = <[_; 3]>::try_from(file.split(file.inside(open), ";")).ok()?;
        let counter = file.word(first.start + 1);
        let words =
            [first.start, first.start + 2, test.start, step.start, step.start + 1].map(|at| file.word(at));
        let inclusive = ["<", "<="].iter().position(|&operator| operator == file.word(test.start + 1))?;
        match (self.evaluate(first.start + 3..first.end)?, self.evaluate(test.start + 2..test.end)?) {
            (Constant::Integer(from), Constant::Integer(to))
                if words == ["var", "=", counter, counter, "++"] =>
            {
                Some((counter, from..to.checked_add(inclusive as i64)?))
            }
            _ => None,
        }
    }
}
