//! Copies statements, less the branches that cannot be taken and with marked loops unrolled.

use std::ops::Range;

use super::Copier;
use crate::Values;
use crate::source::SourceError;
use crate::template::Piece;
use crate::template::constant::Constant;

const UNROLL: &str = "// unroll";

/// Whether the statements just copied always return, so that what follows them is dropped.
type Returns = Result<bool, SourceError>;

impl<'a> Copier<'_, 'a> {
    pub(super) fn statements(&mut self, range: Range<usize>) -> Returns {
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
