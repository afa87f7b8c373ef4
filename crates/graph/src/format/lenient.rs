//! Readers for `#[serde(deserialize_with)]` that take a value however a person has spelt it.

use std::fmt;

use serde::de::{self, DeserializeSeed, EnumAccess, IntoDeserializer, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::Literal;

/// An unsigned integer, from `8` or `8.0`.
pub fn whole<'de, D: Deserializer<'de>, T: TryFrom<u64>>(from: D) -> Result<T, D::Error> {
    to_whole(&Literal::deserialize(from)?)
}

/// [`whole`], for an optional field.
pub fn optional_whole<'de, D: Deserializer<'de>, T: TryFrom<u64>>(from: D) -> Result<Option<T>, D::Error> {
    Option::deserialize(from)?.as_ref().map(to_whole).transpose()
}

fn to_whole<T: TryFrom<u64>, E: de::Error>(literal: &Literal) -> Result<T, E> {
    let whole = literal.as_number().filter(|&number| number as u64 as f64 == number);
    whole.and_then(|number| T::try_from(number as u64).ok()).ok_or_else(|| {
        let most = u64::MAX >> (64 - 8 * size_of::<T>());
        E::custom(format!("expected a whole number from 0 to {most}, found {}", literal.brief()))
    })
}

/// Any number but NaN, with which a document would not equal itself.
pub(crate) fn comparable<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    Some(f64::deserialize(from)?)
        .filter(|number| !number.is_nan())
        .ok_or_else(|| de::Error::custom("expected a number, found NaN"))
}

/// A variant of an enum whose variants hold no data, from `Tile`, `tile` or `TILE`.
pub fn any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<T, D::Error> {
    T::deserialize(AnyCase(from))
}

/// [`any_case`], for an optional field.
pub fn optional_any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::deserialize(from)?.map(|Loose(variant)| variant))
}

/// [`any_case`], for a list.
pub(crate) fn each_any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    Ok(Vec::deserialize(from)?.into_iter().map(|Loose(variant)| variant).collect())
}

#[derive(Deserialize)]
#[serde(transparent, bound = "T: Deserialize<'de>")]
struct Loose<T>(#[serde(deserialize_with = "any_case")] T);

struct AnyCase<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for AnyCase<D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        visitor.visit_enum(self.0.deserialize_enum(name, variants, OneOf(variants))?.into_deserializer())
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// Reads a variant's name, and gives it as the enum spells it.
struct OneOf(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for OneOf {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for OneOf {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one of {}", self.0.join(", "))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Self::Value, A::Error> {
        let (name, variant) = data.variant_seed(self)?;
        variant.unit_variant().map(|()| name)
    }

    fn visit_str<E: de::Error>(self, typed: &str) -> Result<Self::Value, E> {
        let known = self.0.iter().find(|name| name.eq_ignore_ascii_case(typed));
        known.copied().ok_or_else(|| E::unknown_variant(typed, self.0))
    }
}
