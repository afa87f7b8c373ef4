//! The textures that a raster kind computes.

use serde::{Deserialize, Serialize};

use crate::lenient::{any_case, comparable, whole};
use crate::{PortType, is_default};

/// A texture that a raster kind computes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pass {
    /// What a texel holds.
    #[serde(rename = "type", deserialize_with = "any_case")]
    pub ty: PortType,
    /// Width and height.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: (Axis, Axis),
    /// How often it runs, each time on its previous result.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeat: Option<Repeat>,
    /// Atomic words for each texel, which start at 0 and last through its repetitions.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "whole")]
    pub atomics: u8,
}

/// The size of a [`Pass`] along one axis.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Axis {
    /// The output's.
    #[default]
    Full,
    /// This many texels, whatever the output's size.
    Exactly(#[serde(deserialize_with = "whole")] u32),
    /// As many texels as the named `Count` input says, whatever the output's size.
    Count(String),
    /// The output's, up to this.
    AtMost(#[serde(deserialize_with = "whole")] u32),
    /// The fewest texels, up to the output's, across which the named length spans this many.
    /// Outside `Tile` space there are four more, for a border.
    Fit(String, #[serde(deserialize_with = "comparable")] f64),
}

/// How often a [`Pass`] runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Repeat {
    /// This many times.
    Times(#[serde(deserialize_with = "whole")] u8),
    /// As often as its longer side can be halved, rounding up.
    Log2,
    /// As often as the named length, in texels, can be halved, rounding up.
    Log2Of(String),
}
