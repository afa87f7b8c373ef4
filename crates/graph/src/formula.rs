//! Arithmetic typed by a user. It is parsed here, so none of its text ever reaches a shader.

use crate::{Diagnostic, limits, suggest};

/// The functions that a formula may call, and how many arguments each takes.
pub const FUNCTIONS: &[(&str, usize)] = &[
    ("abs", 1),
    ("acos", 1),
    ("asin", 1),
    ("atan", 1),
    ("atan2", 2),
    ("ceil", 1),
    ("clamp", 3),
    ("cos", 1),
    ("exp", 1),
    ("floor", 1),
    ("fract", 1),
    ("hypot", 2),
    ("if", 3),
    ("log", 1),
    ("max", 2),
    ("min", 2),
    ("mix", 3),
    ("mod", 2),
    ("pow", 2),
    ("round", 1),
    ("sign", 1),
    ("sin", 1),
    ("smoothstep", 3),
    ("sqrt", 1),
    ("step", 2),
    ("tan", 1),
];

/// Spelling, operation and binding power. Longer spellings come first.
const OPERATORS: &[(&str, &str, u8)] = &[
    ("<=", "at_most", 1),
    (">=", "at_least", 1),
    ("==", "equal", 1),
    ("<", "less", 1),
    (">", "greater", 1),
    ("+", "add", 2),
    ("-", "subtract", 2),
    ("**", "pow", POWER),
    ("*", "multiply", 3),
    ("/", "divide", 3),
    ("%", "mod", 3),
    ("^", "pow", POWER),
];
/// Binds to the right, and tighter than a minus sign before it.
const POWER: u8 = 4;

/// One step of a formula in postfix order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Pushes a number that is finite as an `f32`.
    Number(f64),
    /// Pushes the variable with this index.
    Variable(usize),
    /// Replaces that many operands by the result of the named operation.
    Apply(&'static str, usize),
}

/// Parsed arithmetic.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    /// Steps that leave exactly one number on a stack.
    pub steps: Vec<Step>,
}

impl Formula {
    /// Parses text such as `a * sin(tau * x) ^ 2`.
    pub fn parse(text: &str, variables: &[String]) -> Result<Self, Diagnostic> {
        if text.chars().count() > limits::FORMULA_LENGTH {
            return Err(Diagnostic::error("the formula is too long")
                .help(format!("the limit is {} characters", limits::FORMULA_LENGTH)));
        }
        let mut parser = Parser { text, rest: text.trim_start(), variables, steps: Vec::new() };
        parser.expression(0, 0)?;
        if !parser.rest.is_empty() {
            return Err(parser.expected("an operator such as + or *"));
        }
        Ok(Self { steps: parser.steps })
    }

    /// The index of each variable that it reads, once for each time.
    pub fn variables(&self) -> impl Iterator<Item = usize> {
        self.steps
            .iter()
            .filter_map(|step| if let Step::Variable(index) = step { Some(*index) } else { None })
    }

    /// The result, if the formula has only numbers and `+ - * / ^` and the result is finite.
    pub fn constant(&self) -> Option<f64> {
        let mut stack: Vec<f64> = Vec::new();
        for step in &self.steps {
            let value = match *step {
                Step::Number(number) => number,
                Step::Apply("negate", 1) => -stack.pop()?,
                Step::Apply(operation, 2) => {
                    let (b, a) = (stack.pop()?, stack.pop()?);
                    match operation {
                        "add" => a + b,
                        "subtract" => a - b,
                        "multiply" => a * b,
                        "divide" => a / b,
                        "pow" => a.powf(b),
                        _ => return None,
                    }
                }
                _ => return None,
            };
            stack.push(value);
        }
        stack.pop().filter(|result| result.is_finite())
    }
}

struct Parser<'a> {
    text: &'a str,
    /// What is left, never starting with a space.
    rest: &'a str,
    variables: &'a [String],
    steps: Vec<Step>,
}

impl<'a> Parser<'a> {
    fn expected(&self, what: &str) -> Diagnostic {
        let column = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        let found = self.rest.chars().next().map_or("the end".to_owned(), |c| format!("`{c}`"));
        Diagnostic::error(format!("expected {what} at character {column} of the formula, found {found}"))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.rest.starts_with(symbol) && !self.take(symbol.len()).is_empty()
    }

    fn require(&mut self, symbol: &str) -> Result<(), Diagnostic> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn expression(&mut self, weakest: u8, depth: usize) -> Result<(), Diagnostic> {
        if depth > limits::FORMULA_DEPTH {
            return Err(Diagnostic::error("the formula nests too deeply")
                .help(format!("the limit is {} levels", limits::FORMULA_DEPTH)));
        }
        self.operand(depth + 1)?;
        while let Some(&(symbol, operation, power)) = OPERATORS.iter().find(|o| self.rest.starts_with(o.0))
            && power >= weakest
        {
            self.take(symbol.len());
            self.expression((power + 1).min(POWER), depth + 1)?;
            self.steps.push(Step::Apply(operation, 2));
        }
        Ok(())
    }

    fn operand(&mut self, depth: usize) -> Result<(), Diagnostic> {
        if self.eat("-") {
            self.expression(POWER, depth)?;
            self.steps.push(Step::Apply("negate", 1));
            Ok(())
        } else if self.eat("+") {
            self.expression(POWER, depth)
        } else if self.eat("(") {
            self.expression(0, depth)?;
            self.require(")")
        } else if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            self.number()
        } else if self.rest.starts_with(char::is_alphabetic) {
            let length = self.rest.find(|c: char| !c.is_alphanumeric() && c != '_');
            let name = self.take(length.unwrap_or(self.rest.len()));
            if self.eat("(") { self.call(name, depth) } else { self.variable(name) }
        } else {
            Err(self.expected("a number, a name or `(`"))
        }
    }

    fn number(&mut self) -> Result<(), Diagnostic> {
        let mut previous = ' ';
        let length = self.rest.find(|c: char| {
            let signs_exponent = matches!(c, '+' | '-') && matches!(previous, 'e' | 'E');
            previous = c;
            !(c.is_ascii_digit() || matches!(c, '.' | 'e' | 'E') || signs_exponent)
        });
        let length = length.unwrap_or(self.rest.len());
        let number = self.rest[..length].parse::<f64>().ok().filter(|&number| (number as f32).is_finite());
        let number = number.ok_or_else(|| self.expected("a finite number"))?;
        self.take(length);
        self.steps.push(Step::Number(number));
        Ok(())
    }

    fn variable(&mut self, name: &str) -> Result<(), Diagnostic> {
        let index = self.variables.iter().position(|variable| variable.eq_ignore_ascii_case(name));
        self.steps.push(match (index, name.to_ascii_lowercase().as_str()) {
            (Some(index), _) => Step::Variable(index),
            (None, "pi") => Step::Number(std::f64::consts::PI),
            (None, "tau") => Step::Number(std::f64::consts::TAU),
            (None, _) => {
                let known = self.variables.iter().map(String::as_str).chain(["pi", "tau"]);
                return Err(Diagnostic::error(format!("unknown name `{name}` in the formula"))
                    .help(suggest(name, known)));
            }
        });
        Ok(())
    }

    fn call(&mut self, name: &str, depth: usize) -> Result<(), Diagnostic> {
        let Some(&(function, arity)) = FUNCTIONS.iter().find(|f| f.0.eq_ignore_ascii_case(name)) else {
            return Err(Diagnostic::error(format!("unknown function `{name}` in the formula"))
                .help(suggest(name, FUNCTIONS.iter().map(|function| function.0))));
        };
        for argument in 1..=arity {
            self.expression(0, depth)?;
            self.require(if argument == arity { ")" } else { "," })
                .map_err(|error| error.help(format!("`{function}` takes {arity} argument(s)")))?;
        }
        self.steps.push(Step::Apply(function, arity));
        Ok(())
    }
}
