//! Literals typed and checked by the input that they are given to.

use std::path::Path;

use crate::formula::Formula;
use crate::{Diagnostic, Input, Literal, Pair, PortType, Type, hex_color, limits, suggest};

/// A valid value of an input. Every number in it is finite.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// One number.
    Float(f32),
    /// Three numbers.
    Vector([f32; 3]),
    /// Linear Rec.709 with straight alpha.
    Color([f32; 4]),
    /// A seed, before it is salted.
    Seed(u32),
    /// A whole number.
    Count(i32),
    /// A bool.
    Toggle(bool),
    /// An index into the input's choices.
    Choice(usize),
    /// At least one stop, sorted by position.
    Stops(Vec<Stop>),
    /// At least one point, sorted by x.
    Curve(Vec<[f32; 2]>),
    /// Parsed arithmetic.
    Formula(Formula),
    /// A path or a name.
    Text(String),
}

/// One colour of a ramp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// The input at which the ramp has this colour.
    pub at: f32,
    /// Linear Rec.709 with straight alpha.
    pub color: [f32; 4],
}

type Parsed<T> = Result<T, Diagnostic>;

impl Value {
    /// Reads a literal as the value of an input. A generic input keeps the literal's own type.
    pub fn parse(literal: &Literal, input: &Input) -> Parsed<Self> {
        let text = || literal.as_text().ok_or_else(|| expected("a string", literal));
        Ok(match input.ty {
            PortType::Float => Self::Float(number(literal, input.range)?),
            PortType::Vector | PortType::Position => Self::Vector(xyz(field(literal, input)?.rgba())),
            PortType::Color | PortType::Material => Self::Color(field(literal, input)?.rgba()),
            PortType::Generic => field(literal, input)?,
            PortType::Seed => Self::Seed(whole(literal, Pair(0.0, u32::MAX.into()))? as u32),
            PortType::Count => {
                let range = input.range.unwrap_or(Pair(0.0, limits::IMAGE_SIDE.into()));
                Self::Count(whole(literal, range)? as i32)
            }
            PortType::Toggle => match literal {
                Literal::Bool(on) => Self::Toggle(*on),
                _ => return Err(expected("true or false", literal)),
            },
            PortType::Choice => Self::Choice(choice(literal, &input.choices)?),
            PortType::Stops => {
                let stops = sorted_pairs(literal, r##"[[0, "#000000"], [1, "#ffffff"]]"##, |color| {
                    Ok(field(color, &Input::default())?.rgba())
                })?;
                Self::Stops(stops.into_iter().map(|(at, color)| Stop { at, color }).collect())
            }
            PortType::Curve => {
                let points = sorted_pairs(literal, "[[0, 0], [1, 1]]", |y| number(y, None))?;
                Self::Curve(points.into_iter().map(Into::into).collect())
            }
            PortType::Formula => Self::Formula(match literal {
                Literal::Number(number) => Formula::parse(&number.to_string(), &[])?,
                _ => Formula::parse(text()?, &input.variables)?,
            }),
            PortType::Image => Self::Text(image_path(text()?)?),
            PortType::Name => Self::Text(text()?.to_owned()),
        })
    }

    /// Its type, if it is a constant field.
    pub fn field_type(&self) -> Option<Type> {
        match self {
            Self::Float(_) => Some(Type::Float),
            Self::Vector(_) => Some(Type::Vector),
            Self::Color(_) => Some(Type::Color),
            _ => None,
        }
    }

    /// The numbers of a float, a vector or a colour; none for the rest.
    pub fn components(&self) -> &[f32] {
        match self {
            Self::Float(value) => std::slice::from_ref(value),
            Self::Vector(value) => value,
            Self::Color(value) => value,
            _ => &[],
        }
    }

    /// A constant field, widened to a colour.
    pub fn rgba(&self) -> [f32; 4] {
        match *self {
            Self::Float(grey) => [grey, grey, grey, 1.0],
            Self::Vector([x, y, z]) => [x, y, z, 1.0],
            Self::Color(color) => color,
            _ => [0.0, 0.0, 0.0, 1.0],
        }
    }
}

fn xyz([x, y, z, _]: [f32; 4]) -> [f32; 3] {
    [x, y, z]
}

fn expected(what: &str, found: &Literal) -> Diagnostic {
    Diagnostic::error(format!("expected {what}, found {}", found.brief()))
}

fn number(literal: &Literal, range: Option<Pair>) -> Parsed<f32> {
    let Some(number) = literal.as_number() else {
        let quoted = literal.as_text().is_some_and(|text| text.trim().parse::<f64>().is_ok());
        let help = if quoted { "write the number without quotes" } else { "write a number such as 0.5" };
        return Err(expected("a number", literal).help(help));
    };
    if !(number as f32).is_finite() {
        return Err(Diagnostic::error(format!("{literal} is not a finite number"))
            .help("use a number between -3.4e38 and 3.4e38"));
    }
    match range {
        Some(Pair(low, high)) if number < low || number > high => {
            Err(Diagnostic::error(format!("{literal} is out of range"))
                .help(format!("use a number from {low} to {high}")))
        }
        _ => Ok(number as f32),
    }
}

fn whole(literal: &Literal, range: Pair) -> Parsed<f64> {
    number(literal, Some(range))?;
    let whole = literal.as_number().filter(|number| number.fract() == 0.0);
    whole.ok_or_else(|| expected("a whole number", literal).help("leave out the fraction"))
}

fn choice(literal: &Literal, choices: &[String]) -> Parsed<usize> {
    let typed = literal.as_text().map_or_else(|| literal.to_string(), str::to_owned);
    let found = choices.iter().position(|choice| *choice == typed).or_else(|| {
        let lower_case = typed.trim().to_lowercase();
        choices.iter().position(|choice| choice.to_lowercase() == lower_case)
    });
    found.ok_or_else(|| {
        Diagnostic::error(format!("unknown choice {}", literal.brief())).help(suggest(&typed, choices))
    })
}

fn image_path(text: &str) -> Parsed<String> {
    // In "maps\rock.png", RON and JSON both read a carriage return.
    if let Some(control) = text.chars().find(char::is_ascii_control) {
        return Err(Diagnostic::error(format!("the path holds the control character {control:?}"))
            .help(crate::format::BACKSLASH));
    }
    Ok(text.replace('\\', "/"))
}

/// Whether an image's name says that it holds linear floats, which are never decoded from sRGB.
pub fn is_linear_image(path: &Path) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case("exr") || own.eq_ignore_ascii_case("hdr"))
}

/// A float, a vector or a colour, whichever the literal spells.
fn field(literal: &Literal, input: &Input) -> Parsed<Value> {
    let component = |literal| number(literal, input.range);
    match literal {
        Literal::Number(_) => return component(literal).map(Value::Float),
        Literal::Text(text) => {
            if let Some(color) = hex_color(text) {
                return Ok(Value::Color(color));
            }
        }
        Literal::List(items) => match items.iter().map(component).collect::<Parsed<Vec<_>>>()?[..] {
            [x, y] => return Ok(Value::Vector([x, y, default_z(input)])),
            [x, y, z] => return Ok(Value::Vector([x, y, z])),
            [r, g, b, a] => return Ok(Value::Color([r, g, b, a])),
            _ => {}
        },
        Literal::Bool(_) => {}
    }
    Err(expected("a number, a vector or a colour", literal)
        .help(r##"write 0.5, [1, 2], [1, 2, 3], "#rrggbb" or linear [r, g, b, a]"##))
}

/// So that a scale of `[4, 8]` keeps a useful depth in `Solid` space.
fn default_z(input: &Input) -> f32 {
    let z = match &input.default {
        Some(Literal::List(items)) => items.get(2),
        default => default.as_ref(),
    };
    z.and_then(Literal::as_number).filter(|_| input.ty == PortType::Vector).unwrap_or(0.0) as f32
}

fn sorted_pairs<T>(
    literal: &Literal,
    example: &str,
    second: impl Fn(&Literal) -> Parsed<T>,
) -> Parsed<Vec<(f32, T)>> {
    let wrong = |what: &str, found| expected(what, found).help(format!("write a list such as {example}"));
    let items = literal.as_list().filter(|items| !items.is_empty());
    let items = items.ok_or_else(|| wrong("a list of pairs", literal))?;
    if items.len() > limits::STOPS {
        return Err(Diagnostic::error(format!("the list has {} entries", items.len()))
            .help(format!("the limit is {}", limits::STOPS)));
    }
    let pairs = items.iter().map(|item| match item.as_list() {
        Some([at, value]) => Ok((number(at, None)?, second(value)?)),
        _ => Err(wrong("a pair", item)),
    });
    let mut pairs = pairs.collect::<Parsed<Vec<_>>>()?;
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(pairs)
}
