//! The types that wires carry.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The type of a field, ordered from narrow to wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Type {
    /// One number.
    Float,
    /// Three numbers.
    Vector,
    /// Linear Rec.709 with straight alpha.
    Color,
    /// Every channel of a surface.
    Material,
}

impl Type {
    /// Whether a field of this type may be linked to a port of type `to`.
    ///
    /// Everything widens. A colour narrows to a vector, and to a float by its luminance.
    pub fn converts_to(self, to: Self) -> bool {
        self <= to || self == Self::Color
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Float => "float",
            Self::Vector => "vector",
            Self::Color => "color",
            Self::Material => "material",
        })
    }
}
