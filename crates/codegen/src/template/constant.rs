//! Evaluates expressions over compile-time names.

use std::fmt;
use std::ops::Range;

use crate::source::SourceFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Bool(bool),
    Integer(i64),
    Type(&'static str),
}

impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Integer(value) if *value < 0 => write!(f, "({value})"),
            Self::Integer(value) => write!(f, "{value}"),
            Self::Type(name) => f.write_str(name),
        }
    }
}

/// Binary operators on integers, loosest first.
const LEVELS: [&[&str]; 3] = [&["==", "!=", "<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];
/// Bounds the recursion. A longer expression is left to the shader compiler.
const LONGEST: usize = 400;

pub struct Evaluator<'a> {
    pub file: &'a SourceFile,
    pub lookup: &'a mut dyn FnMut(&str) -> Option<Constant>,
}

impl Evaluator<'_> {
    /// The value of an expression, or `None` if it is not known until the shader runs.
    pub fn value(&mut self, range: Range<usize>) -> Option<Constant> {
        let file = self.file;
        if range.is_empty() || range.len() > LONGEST {
            return None;
        }
        for (operator, decides) in [("||", true), ("&&", false)] {
            let operands = file.split(range.clone(), operator);
            if operands.len() > 1 {
                let values: Vec<_> = operands.into_iter().map(|operand| self.value(operand)).collect();
                let decided = values.contains(&Some(Constant::Bool(decides)));
                let all_known = values.iter().all(|value| matches!(value, Some(Constant::Bool(_))));
                return (decided || all_known).then_some(Constant::Bool(decided == decides));
            }
        }
        let follows_operand = |at: usize| {
            at > range.start && file.word(at - 1).ends_with(|c: char| c.is_alphanumeric() || c == ')')
        };
        for level in LEVELS {
            let operators = file
                .outermost(range.clone())
                .filter(|&at| level.contains(&file.word(at)) && follows_operand(at));
            if let Some(at) = operators.last() {
                return binary(self.value(range.start..at)?, file.word(at), self.value(at + 1..range.end)?);
            }
        }
        self.operand(range)
    }

    fn operand(&mut self, range: Range<usize>) -> Option<Constant> {
        use Constant::{Bool, Integer};
        let file = self.file;
        let fills = |open: usize| file.word(open) == "(" && file.inside(open).end + 1 == range.end;
        match file.word(range.start) {
            sign @ ("!" | "-") => match (sign, self.value(range.start + 1..range.end)?) {
                ("!", Bool(value)) => Some(Bool(!value)),
                ("-", Integer(value)) => value.checked_neg().map(Integer),
                _ => None,
            },
            "(" if fills(range.start) => self.value(file.inside(range.start)),
            word if range.len() == 1 => word
                .parse()
                .map(Integer)
                .ok()
                .or_else(|| word.parse().map(Bool).ok())
                .or_else(|| (self.lookup)(word)),
            function if fills(range.start + 1) => {
                let arguments =
                    file.split(file.inside(range.start + 1), ",").into_iter().filter(|part| !part.is_empty());
                match (
                    function,
                    &arguments.map(|argument| self.value(argument)).collect::<Option<Vec<_>>>()?[..],
                ) {
                    ("select", &[no, yes, Bool(condition)]) => Some(if condition { yes } else { no }),
                    ("min", &[Integer(a), Integer(b)]) => Some(Integer(a.min(b))),
                    ("max", &[Integer(a), Integer(b)]) => Some(Integer(a.max(b))),
                    ("abs", &[Integer(a)]) => a.checked_abs().map(Integer),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

fn binary(a: Constant, operator: &str, b: Constant) -> Option<Constant> {
    use Constant::{Bool, Integer};
    match (a, operator, b) {
        (_, "==", _) => Some(Bool(a == b)),
        (_, "!=", _) => Some(Bool(a != b)),
        (Integer(a), "<", Integer(b)) => Some(Bool(a < b)),
        (Integer(a), "<=", Integer(b)) => Some(Bool(a <= b)),
        (Integer(a), ">", Integer(b)) => Some(Bool(a > b)),
        (Integer(a), ">=", Integer(b)) => Some(Bool(a >= b)),
        (Integer(a), "+", Integer(b)) => a.checked_add(b).map(Integer),
        (Integer(a), "-", Integer(b)) => a.checked_sub(b).map(Integer),
        (Integer(a), "*", Integer(b)) => a.checked_mul(b).map(Integer),
        (Integer(a), "/", Integer(b)) => a.checked_div(b).map(Integer),
        (Integer(a), "%", Integer(b)) => a.checked_rem(b).map(Integer),
        _ => None,
    }
}
