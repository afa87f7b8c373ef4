//! The file that ties a set of maps together for an engine.

use std::path::{Path, PathBuf};

use image::{ImageDecoder, ImageReader};
use serde::Deserialize;
use serde_json::json;
use veinwork_graph::write_atomically;

use super::{Packing, blender, glb, godot, materialx};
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

/// Maps that have been written.
pub(crate) struct Finished<'a> {
    pub stem: &'a str,
    pub maps: Vec<(&'a Packing, PathBuf)>,
    /// What the emission map is to be multiplied by.
    pub emission_strength: f32,
    /// The relief of height 0 to 1, in tile widths.
    pub depth: f32,
    /// In metres.
    pub tile_size: [f32; 2],
    pub mesh: Option<&'a MeshLayout>,
}

impl Finished<'_> {
    /// The map that starts with these [`Parts`](super::Parts).
    pub(super) fn path(&self, parts: &str) -> Option<&Path> {
        self.maps.iter().find(|map| map.0.holds(parts)).map(|map| map.1.as_path())
    }

    /// The same without its folder, which is the companion's.
    pub(super) fn file(&self, parts: &str) -> Option<&str> {
        self.path(parts)?.file_name()?.to_str()
    }

    /// Whether the base colour turned out to need an alpha.
    pub(super) fn has_alpha(&self) -> Result<bool, ExportError> {
        let Some(path) = self.path("base_color") else { return Ok(false) };
        let decoder = ImageReader::open(path).map_err(ExportError::writing(path))?.into_decoder();
        Ok(decoder.map_err(ExportError::writing(path))?.color_type().has_alpha())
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

    pub(crate) fn write(self, path: &Path, set: &Finished<'_>) -> Result<(), ExportError> {
        let text = match self {
            Self::Gltf => return glb::write(path, set),
            Self::Values => {
                let [strength, depth] = [set.emission_strength, set.depth].map(short);
                format!("{:#}\n", json!({"emission_strength": strength, "depth": depth}))
            }
            Self::Godot => godot::resource(set)?,
            Self::Blender => blender::script(set)?,
            Self::MaterialX => materialx::document(set)?,
        };
        write_atomically(path, text.as_bytes()).map_err(ExportError::writing(path))
    }
}

/// The `f64` that prints as this `f32` does, since JSON values would show 0.02 as 0.019999999552965164.
pub(crate) fn short(number: f32) -> f64 {
    number.to_string().parse().expect("a float reads back")
}
