//! The channels of a material, and where each stands in the numbers that a shader returns.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use veinwork_graph::Type;

/// A channel of a material, in the order of the WGSL struct `Material`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the `output` kind's help explains them")]
pub enum Channel {
    BaseColor,
    Opacity,
    Roughness,
    Metallic,
    Height,
    Normal,
    Occlusion,
    Emission,
    Depth,
}

impl Channel {
    /// Every channel, in order.
    pub const ALL: [Self; 9] = [
        Self::BaseColor,
        Self::Opacity,
        Self::Roughness,
        Self::Metallic,
        Self::Height,
        Self::Normal,
        Self::Occlusion,
        Self::Emission,
        Self::Depth,
    ];

    /// The name of the `output` node's input, and of the struct's member.
    pub fn name(self) -> &'static str {
        [
            "base_color",
            "opacity",
            "roughness",
            "metallic",
            "height",
            "normal",
            "occlusion",
            "emission",
            "depth",
        ][self as usize]
    }

    /// The channel with this [`Self::name`].
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.name() == name)
    }

    /// Its place among the 16 numbers that `pack_material` makes of a material.
    pub fn lanes(self) -> Range<usize> {
        match self {
            Self::BaseColor => 0..4,
            Self::Normal => 4..7,
            Self::Height => 7..8,
            Self::Occlusion => 8..9,
            Self::Roughness => 9..10,
            Self::Metallic => 10..11,
            Self::Depth => 11..12,
            Self::Emission => 12..15,
            Self::Opacity => 15..16,
        }
    }

    /// The type of the struct's member.
    pub(crate) fn ty(self) -> Type {
        match self.lanes().len() {
            1 => Type::Float,
            3 => Type::Vector,
            _ => Type::Color,
        }
    }
}

/// A set of channels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Channels(u16);

impl Channels {
    /// Every channel.
    pub const ALL: Self = Self((1 << Channel::ALL.len()) - 1);

    /// Whether the channel is in the set.
    pub fn contains(self, channel: Channel) -> bool {
        self.0 & 1 << channel as u16 != 0
    }

    /// The channels that a material which sets these has maps of: height brings a normal, and depth has none.
    pub fn maps(self) -> impl Iterator<Item = Channel> {
        let normal = self.contains(Channel::Height).then_some(Channel::Normal);
        Self::from_iter(self.iter().chain(normal)).iter().filter(|&channel| channel != Channel::Depth)
    }

    /// The channels in the set, in order.
    pub fn iter(self) -> impl Iterator<Item = Channel> {
        Channel::ALL.into_iter().filter(move |&channel| self.contains(channel))
    }
}

impl FromIterator<Channel> for Channels {
    fn from_iter<I: IntoIterator<Item = Channel>>(channels: I) -> Self {
        Self(channels.into_iter().fold(0, |bits, channel| bits | 1 << channel as u16))
    }
}
