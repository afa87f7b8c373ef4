//! Which numbers go into which image file.

use std::path::PathBuf;

use veinwork_codegen::Root;
use veinwork_graph::Type;
use veinwork_render::{Encoding, Lane, Sample};

use crate::encode::Layout;

/// How finely a map stores its numbers.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[non_exhaustive]
pub enum Depth {
    /// An 8-bit PNG.
    #[default]
    Png8,
    /// A 16-bit PNG.
    Png16,
    /// An EXR of 32-bit floats, linear and unclamped.
    Exr,
}

impl Depth {
    /// The depth with 8, 16 or 32 bits.
    pub fn of_bits(bits: u8) -> Option<Self> {
        match bits {
            8 => Some(Self::Png8),
            16 => Some(Self::Png16),
            32 => Some(Self::Exr),
            _ => None,
        }
    }

    /// The file's extension.
    pub fn extension(self) -> &'static str {
        if self == Self::Exr { "exr" } else { "png" }
    }

    pub(crate) fn encoding(self) -> Encoding {
        match self {
            Self::Png8 => Encoding::U8,
            Self::Png16 => Encoding::U16,
            Self::Exr => Encoding::F32,
        }
    }
}

/// One image file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Map {
    /// Where it goes.
    pub path: PathBuf,
    /// Grey, RGB or RGBA, all in one encoding.
    pub samples: Vec<Sample>,
    /// An alpha that is added only if it is below 1 somewhere.
    pub optional_alpha: Option<Sample>,
}

impl Map {
    /// Lanes stored as they are.
    pub fn data(path: PathBuf, lanes: &[Lane], depth: Depth) -> Self {
        Self {
            path,
            samples: lanes.iter().map(|lane| lane.encoded(depth.encoding())).collect(),
            optional_alpha: None,
        }
    }

    /// RGB or RGBA lanes as a colour, which a PNG holds as sRGB.
    pub fn color(path: PathBuf, lanes: &[Lane], depth: Depth) -> Self {
        let mut map = Self::data(path, &lanes[..3], depth);
        map.samples.iter_mut().for_each(|sample| sample.srgb = depth != Depth::Exr);
        map.optional_alpha = lanes.get(3).map(|alpha| alpha.encoded(depth.encoding()));
        map
    }

    /// A field: a float as grey, a vector as RGB data, a colour or a material as a colour.
    pub fn of_field(path: PathBuf, root: &Root, depth: Depth) -> Self {
        let lanes = Lane::rgba(root);
        match root.ty {
            Type::Float => Self::data(path, &lanes[..1], depth),
            Type::Vector => Self::data(path, &lanes[..3], depth),
            Type::Color | Type::Material => Self::color(path, &lanes, depth),
        }
    }

    pub fn layout(&self, size: [u32; 2]) -> Layout {
        let Sample { encoding, srgb, .. } = self.samples[0];
        Layout { size, channels: self.samples.len(), encoding, srgb }
    }
}
