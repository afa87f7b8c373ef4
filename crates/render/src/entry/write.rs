//! The statements that store a pixel.

use veinwork_codegen::Channel;

use crate::{Encoding, Lane, Sample};

/// One write for each pixel.
#[derive(Clone, Debug)]
pub enum Write {
    /// To one of the targets, in the cell of the view's size that is so many across and down.
    Texel { target: usize, cell: [u32; 2], lanes: [Lane; 4] },
    /// Up to four bytes of samples to a plane of the words.
    Word { plane: usize, samples: Vec<Sample> },
}

impl Write {
    pub(super) fn lanes(&self) -> Vec<Lane> {
        match self {
            Self::Texel { lanes, .. } => lanes.to_vec(),
            Self::Word { samples, .. } => samples.iter().map(|sample| sample.lane).collect(),
        }
    }

    /// The material whose normal it holds.
    pub fn normal(&self) -> Option<usize> {
        self.lanes()
            .into_iter()
            .find_map(|lane| if let Lane::Normal(material, _) = lane { Some(material) } else { None })
    }

    pub(super) fn statement(&self, value: &dyn Fn(usize) -> String) -> String {
        let number = |lane: Lane| match lane {
            Lane::Value(index) => value(index),
            Lane::Normal(_, axis) => format!("vw_final_normal[{axis}]"),
            Lane::Coverage(_) => {
                format!("({})", values_in(lane).into_iter().map(value).collect::<Vec<_>>().join(" * "))
            }
            Lane::Constant(number) => format!("{number:?}"),
        };
        match self {
            Self::Texel { target, cell: [across, down], lanes } => format!(
                "textureStore(vw_target_{target}, vw_at + vw_job.size * vec2i({across}, {down}), vec4f({}));\n",
                lanes.map(number).join(", ")
            ),
            Self::Word { plane, samples } => {
                let mut shift = 0;
                let parts = samples.iter().map(|&Sample { lane, scale, offset, srgb, encoding }| {
                    let scaled = if (scale, offset) == (1.0, 0.0) {
                        number(lane)
                    } else {
                        format!("{} * {scale:?} + {offset:?}", number(lane))
                    };
                    let curve = if srgb { "vw_srgb" } else { "f32" };
                    let encode = match encoding {
                        Encoding::U8 => "vw_u8",
                        Encoding::U16 => "vw_u16",
                        Encoding::F32 => "bitcast<u32>",
                    };
                    shift += 8 * encoding.bytes();
                    format!("({encode}({curve}({scaled})) << {}u)", shift - 8 * encoding.bytes())
                });
                format!(
                    "vw_words[vw_word_index({plane}, vw_at)] = {};\n",
                    parts.collect::<Vec<_>>().join(" | ")
                )
            }
        }
    }
}

pub fn lane_of(material: usize, channel: Channel, component: usize) -> usize {
    4 * material + channel.lanes().start + component
}

/// The shader's own numbers that a lane is made from, besides the relief.
pub fn values_in(lane: Lane) -> Vec<usize> {
    match lane {
        Lane::Value(index) => vec![index],
        Lane::Coverage(material) => {
            vec![lane_of(material, Channel::BaseColor, 3), lane_of(material, Channel::Opacity, 0)]
        }
        Lane::Normal(..) | Lane::Constant(_) => Vec::new(),
    }
}
