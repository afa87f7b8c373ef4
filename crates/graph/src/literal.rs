//! Values as they are written in a file, before a port gives them a type.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::lenient::comparable;

/// A number, a bool, a string or a list of these.
#[derive(Clone, Debug)]
pub enum Literal {
    /// `true` or `false`.
    Bool(bool),
    /// Any number. An `f64` holds every seed exactly, and prints as short as it was typed.
    Number(f64),
    /// A choice, a path, a formula or an sRGB colour.
    Text(String),
    /// A vector, a linear colour, stops or points.
    List(Vec<Literal>),
}

impl Literal {
    /// The number, if this is one.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The string, if this is one.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// As it is written, cut short to suit a message.
    pub(crate) fn brief(&self) -> String {
        const LONGEST: usize = 80;
        let mut text = self.to_string();
        if text.len() > LONGEST {
            text.replace_range(text.floor_char_boundary(LONGEST).., "…");
        }
        text
    }

    /// Roughly the bytes that it takes to write.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Bool(_) | Self::Number(_) => 4,
            Self::Text(text) => 2 + text.len(),
            Self::List(items) => 2 + items.iter().map(Self::size).sum::<usize>(),
        }
    }
}

/// Unlike `f64`'s, this equality is reflexive, so a document always equals its own clone.
impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b || (a.is_nan() && b.is_nan()),
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            _ => false,
        }
    }
}

impl From<bool> for Literal {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<f64> for Literal {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

/// Keeps the short decimal form: `0.1_f32` becomes `0.1`, not `0.10000000149011612`.
impl From<f32> for Literal {
    fn from(value: f32) -> Self {
        Self::Number(value.to_string().parse().unwrap_or(value.into()))
    }
}

impl From<i32> for Literal {
    fn from(value: i32) -> Self {
        Self::Number(value.into())
    }
}

impl From<u32> for Literal {
    fn from(value: u32) -> Self {
        Self::Number(value.into())
    }
}

impl From<&str> for Literal {
    fn from(value: &str) -> Self {
        Self::Text(value.to_owned())
    }
}

impl<T: Into<Literal>, const N: usize> From<[T; N]> for Literal {
    fn from(items: [T; N]) -> Self {
        Self::List(items.map(Into::into).into())
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(value) if value.abs() >= 1e16 => write!(f, "{value:e}"),
            Self::Number(value) => write!(f, "{value}"),
            Self::Text(value) => write!(f, "{value:?}"),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
        }
    }
}

/// Writes `8.0` as `8`.
pub(crate) fn serialize_number<S: Serializer>(number: &f64, to: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        to.serialize_i64(*number as i64)
    } else {
        to.serialize_f64(*number)
    }
}

impl Serialize for Literal {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => to.serialize_bool(*value),
            Self::Number(value) => serialize_number(value, to),
            Self::Text(value) => to.serialize_str(value),
            Self::List(items) => items.serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Literal {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(LiteralVisitor)
    }
}

struct LiteralVisitor;

impl<'de> Visitor<'de> for LiteralVisitor {
    type Value = Literal;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true, false, a \"string\" in quotes or a [list]")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Literal, E> {
        Ok(value.into())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Literal, E> {
        Ok(Literal::Number(value as f64))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Literal, E> {
        Ok(Literal::Number(value as f64))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Literal, E> {
        Ok(value.into())
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Literal, E> {
        Ok(value.into())
    }

    /// RON reads a bare word as a unit.
    fn visit_unit<E: de::Error>(self) -> Result<Literal, E> {
        Err(E::custom(format!("expected {}, found a bare word or null", &self as &dyn de::Expected)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Literal, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(Literal::List(items))
    }
}

/// Two numbers, written `(1, 2)`: a point, a size or a range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pair(
    #[serde(serialize_with = "serialize_number", deserialize_with = "comparable")] pub f64,
    #[serde(serialize_with = "serialize_number", deserialize_with = "comparable")] pub f64,
);
