//! Inputs and outputs, and what they carry.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::lenient::{any_case, optional_whole};
use crate::{Literal, Pair, Rule, Type, is_default};

/// An input of a kind, or a parameter of a material.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// What it takes.
    #[serde(rename = "type", deserialize_with = "any_case")]
    pub ty: PortType,
    /// The value where a node gives none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub default: Option<Literal>,
    /// The slider's range.
    #[serde(default, skip_serializing_if = "is_default")]
    pub soft: Option<Pair>,
    /// The valid range.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: Option<Pair>,
    /// The options of a `Choice`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub choices: Vec<String>,
    /// The names that a `Formula` may use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub variables: Vec<String>,
    /// How the code reads it.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "any_case")]
    pub read: Read,
    /// How often one evaluation reads a resampled input; 1 if not given.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "optional_whole")]
    pub taps: Option<u32>,
    /// `Count`, `Float` or `Vector` inputs that multiply the taps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub taps_per: Vec<String>,
    /// The `Count` input that pins a baked input's size, when it is above 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size_from: Option<String>,
    /// It must be the same everywhere: a value or a parameter.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed: bool,
    /// The choices of other inputs, or the variables of a formula, under which this one matters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shown_when: BTreeMap<String, Vec<String>>,
    /// What it does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub help: String,
}

impl Input {
    /// The declared default, or else the plainest value of the type.
    pub fn default_literal(&self) -> Literal {
        self.default.clone().unwrap_or_else(|| match self.ty {
            PortType::Toggle => false.into(),
            PortType::Choice => self.choices.first().map_or("", String::as_str).into(),
            PortType::Stops => {
                let stop = |at: i32, color: &str| Literal::List(vec![at.into(), color.into()]);
                [stop(0, "#000000"), stop(1, "#ffffff")].into()
            }
            PortType::Curve => [[0, 0], [1, 1]].into(),
            PortType::Formula => "0".into(),
            PortType::Image | PortType::Name => "".into(),
            PortType::Material => "#bcbcbc".into(),
            _ => self.range.map_or(0.0, |Pair(low, high)| 0.0_f64.max(low).min(high)).into(),
        })
    }

    /// Whether any node's output may be linked to it. The other inputs take parameters only.
    pub fn takes_fields(&self) -> bool {
        !self.fixed && !self.ty.is_setting()
    }
}

/// An output of a kind, or an extra output of a material.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Output {
    /// What it gives.
    #[serde(rename = "type", deserialize_with = "any_case")]
    pub ty: PortType,
    /// An id or a hash, between whose values filtering would invent others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub discrete: bool,
    /// When it tiles, in place of the kind's rules.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tiling: Option<Vec<Rule>>,
    /// What it means.
    #[serde(default, skip_serializing_if = "is_default")]
    pub help: String,
}

/// What a port takes or gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum PortType {
    /// [`Type::Float`].
    #[default]
    Float,
    /// [`Type::Vector`].
    Vector,
    /// A vector that, with no link or value, is the current position.
    Position,
    /// [`Type::Color`].
    Color,
    /// [`Type::Material`].
    Material,
    /// The widest type among the links and values of the node's generic inputs.
    Generic,
    /// A `u32`. A linked float counts by its bits.
    Seed,
    /// A whole number, resolved at compile time.
    Count,
    /// A bool, resolved at compile time.
    Toggle,
    /// One of the input's `choices`, resolved at compile time.
    Choice,
    /// The colours of a ramp.
    Stops,
    /// The points of a curve.
    Curve,
    /// Arithmetic over the input's `variables`.
    Formula,
    /// The path of an image, relative to the material.
    Image,
    /// The name of a parameter.
    Name,
}

impl PortType {
    /// The type of field that the port carries, given its node's generic type.
    pub fn field_type(self, generic: Type) -> Option<Type> {
        match self {
            Self::Float => Some(Type::Float),
            Self::Vector | Self::Position => Some(Type::Vector),
            Self::Color => Some(Type::Color),
            Self::Material => Some(Type::Material),
            Self::Generic => Some(generic),
            _ => None,
        }
    }

    /// Whether it is neither a field nor a seed, and so cannot vary from place to place.
    pub fn is_setting(self) -> bool {
        self != Self::Seed && self.field_type(Type::Float).is_none()
    }
}

impl From<Type> for PortType {
    fn from(ty: Type) -> Self {
        match ty {
            Type::Float => Self::Float,
            Type::Vector => Self::Vector,
            Type::Color => Self::Color,
            Type::Material => Self::Material,
        }
    }
}

/// How a kind's code reads an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Read {
    /// As its value at the current position.
    #[default]
    Here,
    /// By evaluating what is upstream at positions of the node's choosing.
    Resampled,
    /// From a texture that is rendered first.
    Baked,
}
