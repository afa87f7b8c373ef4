//! A material as its file holds it: plain, cloneable, comparable and possibly wrong.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::lenient::{any_case, comparable, optional_whole, whole};
use crate::literal::serialize_number;
use crate::{Declaration, Input, Literal, Output, Pair, is_default};

/// The newest version of the file format that this build reads, and the one it writes.
pub const FORMAT_VERSION: u32 = 1;

/// A material.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Document {
    /// Where a text editor finds the JSON Schema. RON has no place for it.
    #[serde(rename = "$schema", default, skip_serializing_if = "is_default")]
    pub schema: String,
    /// The version of the file format.
    #[serde(deserialize_with = "whole")]
    pub version: u32,
    /// Words for people.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: About,
    /// Where the material's fields live.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "any_case")]
    pub space: Space,
    /// Reseeds every node.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "whole")]
    pub seed: u32,
    /// Seconds after which animation repeats exactly; 0 for never.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(serialize_with = "serialize_number", deserialize_with = "comparable")]
    pub period: f64,
    /// The tile's physical width and height in metres.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tile_size: Option<Pair>,
    /// The corner and the size of the area that buffers cover outside [`Space::Tile`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub region: Option<(Pair, Pair)>,
    /// Exposed parameters, in display order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parameters: IndexMap<String, Input>,
    /// Named sets of parameter values.
    #[serde(default, skip_serializing_if = "is_default")]
    pub presets: BTreeMap<String, BTreeMap<String, Literal>>,
    /// Extra inputs of the `output` node, which bake beside the standard maps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outputs: IndexMap<String, Output>,
    /// The material's own groups and WGSL kinds. They shadow the library's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kinds: BTreeMap<String, Declaration>,
    /// Nodes by id.
    pub nodes: BTreeMap<String, Node>,
    /// The top left corner of each node on the canvas.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: BTreeMap<String, Pair>,
    /// Frames and notes on the canvas, by title.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frames: BTreeMap<String, Frame>,
    /// The file's comments, by the keys that lead to the entry they stand above.
    #[serde(default, skip_serializing_if = "is_default", with = "indexmap::map::serde_seq")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<(Vec<String>, Vec<String>)>"))]
    pub comments: IndexMap<Vec<String>, Vec<String>>,
}

impl Default for Document {
    fn default() -> Self {
        Self {
            schema: String::new(),
            version: FORMAT_VERSION,
            about: About::default(),
            space: Space::default(),
            seed: 0,
            period: 0.0,
            tile_size: None,
            region: None,
            parameters: IndexMap::new(),
            presets: BTreeMap::new(),
            outputs: IndexMap::new(),
            kinds: BTreeMap::new(),
            nodes: BTreeMap::new(),
            layout: BTreeMap::new(),
            frames: BTreeMap::new(),
            comments: IndexMap::new(),
        }
    }
}

/// A material's metadata.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct About {
    /// A display name.
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// A sentence or two.
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    /// Who made it.
    #[serde(skip_serializing_if = "is_default")]
    pub author: String,
}

/// Where a material's fields live.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Space {
    /// The unit square, where every generator is seamless.
    #[default]
    Tile,
    /// Unbounded and never repeating.
    Plane,
    /// Three dimensions, for meshes without UVs.
    Solid,
}

/// One use of a node kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// The name of the kind.
    pub kind: String,
    /// Passes an input through in place of the node's work.
    #[serde(default, skip_serializing_if = "is_default")]
    pub muted: bool,
    /// Added to every seed in the node. Without one, a user's group is salted by its id.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "optional_whole")]
    pub salt: Option<u32>,
    /// Values by input. One that is left out is the default; one under a link is kept.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: BTreeMap<String, Literal>,
    /// `"node.output"` by input.
    #[serde(default, skip_serializing_if = "is_default")]
    pub links: BTreeMap<String, String>,
}

impl Node {
    /// A node with every input at its default.
    pub fn new(kind: &str) -> Self {
        Self { kind: kind.to_owned(), ..Self::default() }
    }

    /// Sets an input's value.
    #[must_use]
    pub fn with(mut self, input: &str, value: impl Into<Literal>) -> Self {
        self.values.insert(input.to_owned(), value.into());
        self
    }

    /// Links an input to `"node.output"`.
    #[must_use]
    pub fn linked(mut self, input: &str, from: &str) -> Self {
        self.links.insert(input.to_owned(), from.to_owned());
        self
    }
}

/// Splits `"node.output"`.
pub fn split_link(link: &str) -> Option<(&str, &str)> {
    link.rsplit_once('.')
}

/// A titled rectangle on the canvas: a frame around nodes, or a note.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Frame {
    /// The top left corner.
    pub at: Pair,
    /// Width and height.
    pub size: Pair,
    /// Text under the title.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// An sRGB `#rrggbb` tint.
    #[serde(default, skip_serializing_if = "is_default")]
    pub color: Option<String>,
}
