//! The file that ties a set of maps together for an engine.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use super::{Packing, blender, glb, godot, materialx};
use crate::files::Draft;
use crate::{ExportError, MeshLayout};

/// A kind of file that goes with the maps. It finds them by what they hold, whatever their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Companion {
    /// JSON with the numbers that the maps cannot hold: the emission's strength and the depth.
    Values,
    /// A `.glb` with the maps inside, on one tile or on the mesh.
    Gltf,
    /// An `ORMMaterial3D` resource for Godot 4.
    Godot,
    /// A Python script for Blender.
    Blender,
    /// An OpenPBR material as a MaterialX document.
    MaterialX,
}

/// Maps that have been written, and what else a companion says.
pub struct Finished {
    pub stem: String,
    pub maps: Vec<FinishedMap>,
    /// What the emission map is to be multiplied by.
    pub emission_strength: f32,
    /// The relief of height 0 to 1, in tile widths.
    pub depth: f32,
    /// In metres.
    pub tile_size: [f32; 2],
    pub mesh: Option<Arc<MeshLayout>>,
}

pub struct FinishedMap {
    pub packing: Packing,
    pub draft: Draft,
    pub has_alpha: bool,
}

impl Finished {
    /// The map that starts with these parts, which are written as in a [`Packing`].
    pub(super) fn map(&self, parts: &str) -> Option<&FinishedMap> {
        self.maps.iter().find(|map| map.packing.holds(parts))
    }

    /// The name of its file, which is in the companion's folder.
    pub(super) fn file(&self, parts: &str) -> Option<&str> {
        self.map(parts)?.draft.path.file_name()?.to_str()
    }

    /// Whether the base colour turned out to need an alpha.
    pub(super) fn has_alpha(&self) -> bool {
        self.map("base_color").is_some_and(|map| map.has_alpha)
    }
}

impl Companion {
    /// What follows the stem in its file's name.
    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::Values => "_values.json",
            Self::Gltf => ".glb",
            Self::Godot => ".tres",
            Self::Blender => "_blender.py",
            Self::MaterialX => ".mtlx",
        }
    }

    pub(crate) fn write(self, path: &Path, set: &Finished) -> Result<Draft, ExportError> {
        let text = match self {
            Self::Gltf => return Draft::new(path, |file| glb::write(file, set)),
            Self::Values => {
                let [strength, depth] = [set.emission_strength, set.depth].map(short);
                format!("{:#}\n", json!({"emission_strength": strength, "depth": depth}))
            }
            Self::Godot => godot::resource(set),
            Self::Blender => blender::script(set),
            Self::MaterialX => materialx::document(set),
        };
        Draft::of_bytes(path, text.as_bytes())
    }
}

/// The `f64` that prints as this `f32` does, since JSON values would show 0.02 as 0.019999999552965164.
pub(crate) fn short(number: f32) -> f64 {
    number.to_string().parse().expect("a float reads back")
}
