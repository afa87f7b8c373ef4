//! From a material file to a shader and its parameters.

use std::hash::BuildHasher;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use veinwork_codegen::{Channel, Language, PackageOptions, ShaderPackage};
use veinwork_graph::{Library, MaterialFile};

use crate::VeinworkMaterial;

/// Loads a RON or JSON material. It claims no extension, as other loaders read those too: the
/// handle's type chooses it.
#[derive(Clone, Copy, Debug, Default, TypePath)]
pub struct VeinworkLoader;

/// How to load a material.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct VeinworkSettings {
    /// Keeps only these channels: the way to leave out those that need a buffer or an image.
    pub channels: Option<Vec<Channel>>,
    /// One of the material's presets.
    pub preset: Option<String>,
}

impl AssetLoader for VeinworkLoader {
    type Asset = VeinworkMaterial;
    type Settings = VeinworkSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &VeinworkSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<VeinworkMaterial> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let (mut file, library) =
            (MaterialFile::from_bytes(context.path().path(), &bytes)?, Library::builtin());
        if let Some(preset) = &settings.preset {
            file.document.apply_preset(preset, &library)?;
        }
        let channels = settings.channels.as_ref().map(|kept| kept.iter().copied().collect());
        let options = PackageOptions { language: Language::Bevy, channels, ..default() };
        let package = ShaderPackage::without_textures(&file.graph(&library)?, &options, ways_out)
            .map_err(|problems| file.locate(problems, &library))?;
        let code = String::from_utf8(package.write(&file.document.about.title, &[])?.bytes)?;

        // New code gets a new handle, so a reloaded shader never meets the old parameters' layout.
        let label = format!("shader_{:016x}", FixedHasher.hash_one(&code));
        let shader = Shader::from_wgsl(code, format!("{}#{label}", context.path()));
        Ok(VeinworkMaterial::new(context.add_labeled_asset(label, shader), package.export))
    }
}

fn ways_out(clear: &[Channel]) -> String {
    let files = "`veinwork bake --target bevy` writes maps for a `StandardMaterial`, and \
                 `veinwork export --target bevy --freeze` a shader with its textures";
    match clear {
        [] => files.to_owned(),
        _ => format!("set `VeinworkSettings::channels` to {clear:?} to leave out what reads it; {files}"),
    }
}
