//! What a node kind says about itself. `docs/writing-nodes.md` explains each field to authors.

mod pass;
mod port;
mod tiling;

use std::collections::BTreeMap;

use indexmap::IndexMap;
pub use pass::{Axis, Pass, Repeat};
pub use port::{Input, Output, PortType, Read};
use serde::{Deserialize, Serialize};
pub use tiling::{Condition, Rule, Tiling};

use crate::lenient::{each_any_case, optional_whole};
use crate::{Body, Frame, Node, Pair, Type, is_default};

/// A node kind: its ports, and either WGSL or a group of nodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Declaration {
    /// The name in menus.
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// The menu's section.
    #[serde(skip_serializing_if = "is_default")]
    pub category: String,
    /// What the kind is for.
    #[serde(skip_serializing_if = "is_default")]
    pub help: String,
    /// Other words that a search should find it by.
    #[serde(skip_serializing_if = "is_default")]
    pub keywords: Vec<String>,
    /// Inputs, in display order.
    #[serde(skip_serializing_if = "is_default")]
    pub inputs: IndexMap<String, Input>,
    /// Outputs, in display order.
    #[serde(skip_serializing_if = "is_default")]
    pub outputs: IndexMap<String, Output>,
    /// The types that generic ports may take; see [`Self::generic_types`].
    #[serde(skip_serializing_if = "is_default", deserialize_with = "each_any_case")]
    pub generic: Vec<Type>,
    /// Rough arithmetic operations per evaluation.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "optional_whole")]
    pub cost: Option<u32>,
    /// `Count`, `Float` or `Vector` inputs that multiply the cost.
    #[serde(skip_serializing_if = "is_default")]
    pub cost_per: Vec<String>,
    /// When the outputs tile, for those with no rules of their own.
    #[serde(skip_serializing_if = "is_default")]
    pub tiling: Vec<Rule>,
    /// Time matters only while all of these inputs are non-zero.
    #[serde(skip_serializing_if = "is_default")]
    pub animated_by: Vec<String>,
    /// The kind has no meaning in `Solid` space.
    #[serde(skip_serializing_if = "is_default")]
    pub flat: bool,
    /// Textures that the kind computes, in order, before its outputs read them.
    #[serde(skip_serializing_if = "is_default")]
    pub passes: IndexMap<String, Pass>,
    /// The code. In a library folder it is the `.wgsl` file beside the declaration.
    #[serde(skip_serializing_if = "is_default")]
    pub wgsl: String,
    /// A group's nodes.
    #[serde(skip_serializing_if = "is_default")]
    pub nodes: BTreeMap<String, Node>,
    /// The corner of each of a group's nodes.
    #[serde(skip_serializing_if = "is_default")]
    pub layout: BTreeMap<String, Pair>,
    /// A group's frames and notes.
    #[serde(skip_serializing_if = "is_default")]
    pub frames: BTreeMap<String, Frame>,
}

impl Declaration {
    /// A group's nodes and ports.
    pub fn body(&self) -> Body<'_> {
        let Self { inputs: parameters, outputs, nodes, layout, frames, .. } = self;
        Body { parameters, outputs, nodes, layout, frames }
    }

    /// The types that generic ports may take.
    pub fn generic_types(&self) -> &[Type] {
        if self.generic.is_empty() { &[Type::Float, Type::Vector, Type::Color] } else { &self.generic }
    }
}
