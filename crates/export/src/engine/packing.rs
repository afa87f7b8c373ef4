//! What each channel of a map holds.

use std::path::PathBuf;

use serde::Deserialize;
use veinwork_codegen::{Channel, Channels, Root};
use veinwork_graph::suggest;
use veinwork_render::{Lane, Sample};

use crate::Depth;
use crate::maps::Map;

/// One map of an [`Engine`](super::Engine).
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Packing {
    /// Ends its file's name.
    pub name: String,
    /// Grey, RGB or RGBA.
    pub channels: Parts,
    /// An alpha that is added to RGB only if it is below 1 somewhere.
    #[serde(default)]
    pub optional_alpha: Option<Parts>,
    /// Whether a PNG holds it, alpha aside, as sRGB.
    #[serde(default)]
    pub srgb: bool,
    /// Whether it is written even if the material sets none of its channels.
    #[serde(default)]
    pub always: bool,
}

/// Numbers of a material, as in `"metallic, normal.x, 0, 1 - roughness"`.
///
/// A colour or a normal with no component stands for its first three. `coverage` is the opacity
/// times the base colour's alpha. A normal is moved into 0 to 1, so `1 - normal.y` flips it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Parts(Vec<Part>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Part {
    origin: Origin,
    inverted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Origin {
    Component(Channel, usize),
    Coverage,
    Constant(f32),
}

impl TryFrom<String> for Parts {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut parts = Vec::new();
        for entry in text.replace(char::is_whitespace, "").to_lowercase().trim_end_matches(',').split(',') {
            let (inverted, name) = entry.strip_prefix("1-").map_or((false, entry), |name| (true, name));
            parts.extend(origins(name)?.into_iter().map(|origin| Part { origin, inverted }));
        }
        Ok(Self(parts))
    }
}

fn origins(name: &str) -> Result<Vec<Origin>, String> {
    if name == "coverage" {
        return Ok(vec![Origin::Coverage]);
    }
    if let Some(number) = name.parse().ok().filter(|number: &f32| number.is_finite()) {
        return Ok(vec![Origin::Constant(number)]);
    }
    let (name, component) = name.split_once('.').map_or((name, None), |(name, after)| (name, Some(after)));
    let channel = Channel::named(name).ok_or_else(|| {
        let known = Channel::ALL.map(Channel::name).into_iter().chain(["coverage"]);
        format!("there is no channel `{name}`; {}", suggest(name, known))
    })?;
    let width = channel.lanes().len();
    let Some(component) = component else {
        return Ok((0..width.min(3)).map(|index| Origin::Component(channel, index)).collect());
    };
    let letters = [["r", "x"], ["g", "y"], ["b", "z"], ["a", "w"]];
    let index = letters[..width].iter().position(|letters| letters.contains(&component));
    let index = index.ok_or_else(|| format!("`{name}` has no component `{component}`"))?;
    Ok(vec![Origin::Component(channel, index)])
}

impl Part {
    fn is_set_in(self, channels: Channels) -> bool {
        match self.origin {
            Origin::Component(Channel::Normal, _) if channels.contains(Channel::Height) => true,
            Origin::Component(channel, _) => channels.contains(channel),
            Origin::Coverage => channels.contains(Channel::Opacity) || channels.contains(Channel::BaseColor),
            Origin::Constant(_) => false,
        }
    }

    fn sample(self, material: &Root, depth: Depth) -> Sample {
        let lane = match self.origin {
            Origin::Component(channel, index) => Lane::channel(material, channel)[index],
            Origin::Coverage => Lane::Coverage(material.first),
            Origin::Constant(number) => Lane::Constant(number),
        };
        let (scale, offset) = match self.origin {
            Origin::Component(Channel::Normal, _) => (0.5, 0.5),
            _ => (1.0, 0.0),
        };
        let (scale, offset) = if self.inverted { (-scale, 1.0 - offset) } else { (scale, offset) };
        Sample { scale, offset, ..lane.encoded(depth.encoding()) }
    }
}

impl Packing {
    pub(super) fn check(&self) -> Result<(), String> {
        match (self.channels.0.len(), self.optional_alpha.as_ref().map(|alpha| alpha.0.len())) {
            (1 | 3 | 4, None) | (3, Some(1)) => Ok(()),
            (count, None) => Err(format!("the map `{}` has {count} channels, not 1, 3 or 4", self.name)),
            _ => Err(format!("the map `{}` needs three channels and one optional alpha", self.name)),
        }
    }

    /// Whether a material that sets these channels gets this map.
    pub(crate) fn is_wanted(&self, channels: Channels) -> bool {
        self.always || self.channels.0.iter().any(|part| part.is_set_in(channels))
    }

    /// Whether any part of it comes from the channel.
    pub(crate) fn reads(&self, channel: Channel) -> bool {
        self.channels.0.iter().any(|part| matches!(part.origin, Origin::Component(own, _) if own == channel))
    }

    /// Whether it starts with these [`Parts`].
    pub(crate) fn holds(&self, parts: &str) -> bool {
        Parts::try_from(parts.to_owned()).is_ok_and(|parts| self.channels.0.starts_with(&parts.0))
    }

    /// Height in 8 bits would show as terraces.
    pub(crate) fn depth(&self, asked: Depth) -> Depth {
        if self.reads(Channel::Height) { asked.max(Depth::Png16) } else { asked }
    }

    /// The map of a material.
    pub(crate) fn map(&self, path: PathBuf, material: &Root, asked: Depth) -> Map {
        let depth = self.depth(asked);
        let sample = |part: &Part| part.sample(material, depth);
        let mut samples: Vec<_> = self.channels.0.iter().map(sample).collect();
        samples.iter_mut().take(3).for_each(|sample| sample.srgb = self.srgb && depth != Depth::Exr);
        Map { path, samples, optional_alpha: self.optional_alpha.as_ref().map(|alpha| sample(&alpha.0[0])) }
    }
}
