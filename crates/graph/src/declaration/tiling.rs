//! The rules by which a kind's outputs tile.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::is_default;
use crate::lenient::{any_case, comparable};

/// How a field behaves when the position moves by whole tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Tiling {
    /// It repeats.
    Periodic,
    /// It moves by whole tiles too.
    Position,
}

/// One case in which an output tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// What the output is then.
    #[serde(deserialize_with = "any_case")]
    pub gives: Tiling,
    /// Conditions by input. An input not named must be periodic, or be a position.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: BTreeMap<String, Condition>,
}

/// What a [`Rule`] asks of an input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Condition {
    /// It is position-like.
    Position,
    /// It is the same everywhere.
    Uniform,
    /// Nothing.
    Any,
    /// It is a value or a parameter, and each component is a multiple of this.
    MultipleOf(#[serde(deserialize_with = "comparable")] f64),
    /// It is one of these choices.
    Is(Vec<String>),
}
