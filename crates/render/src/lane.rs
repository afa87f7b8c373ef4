//! The numbers that can be taken from a plan's result, and how they are stored.

use veinwork_codegen::{Channel, Root};
use veinwork_graph::Type;

/// One number for each pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    /// A component of the shader's `vec4f`s, counting through them all.
    Value(usize),
    /// An axis of the final normal of the material that starts at this `vec4f`: the slope of its
    /// relief with its own `normal` on top. At given positions in `Solid` space, the relief's gradient.
    Normal(usize, usize),
    /// The opacity of the material that starts at this `vec4f`, times its base colour's alpha.
    Coverage(usize),
    /// The same number everywhere.
    Constant(f32),
}

impl Lane {
    /// A root as red, green, blue and alpha: a float is grey, and a material its base colour.
    pub fn rgba(root: &Root) -> [Self; 4] {
        [0, 1, 2, 3].map(|component| Self::Value(4 * root.first + component))
    }

    /// The one, three or four numbers of a channel of a root that is a material.
    pub fn channel(root: &Root, channel: Channel) -> Vec<Self> {
        debug_assert_eq!(root.ty, Type::Material);
        match channel {
            Channel::Normal => (0..3).map(|axis| Self::Normal(root.first, axis)).collect(),
            _ => channel.lanes().map(|lane| Self::Value(4 * root.first + lane)).collect(),
        }
    }

    /// The lane as it is, in an encoding.
    pub fn encoded(self, encoding: Encoding) -> Sample {
        Sample { lane: self, scale: 1.0, offset: 0.0, srgb: false, encoding }
    }
}

/// `lane * scale + offset`, stored as bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// Which number.
    pub lane: Lane,
    /// Multiplies it.
    pub scale: f32,
    /// Is then added.
    pub offset: f32,
    /// Whether the sRGB curve is applied after that.
    pub srgb: bool,
    /// Its bytes.
    pub encoding: Encoding,
}

/// The bytes of a [`Sample`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// 0 to 1 as one byte.
    U8,
    /// 0 to 1 as two bytes, high first, as PNG has them.
    U16,
    /// An `f32`, low byte first.
    F32,
}

impl Encoding {
    /// How many bytes it takes.
    pub fn bytes(self) -> usize {
        1 << self as usize
    }
}
