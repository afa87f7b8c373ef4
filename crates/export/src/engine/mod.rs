//! How an engine wants its maps packed and named. Each is a RON file in `engines/`, or the user's.

mod blender;
mod companion;
mod glb;
mod godot;
mod materialx;
mod packing;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use companion::{Companion, Finished, FinishedMap, short};
pub(crate) use packing::Packing;
use serde::Deserialize;
use veinwork_graph::{Diagnostic, lenient, limits, parse_text, read_text, suggest};

macro_rules! engines {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../engines/", $name, ".ron")))),*] };
}

const BUILTIN: [(&str, &str); 9] =
    engines!["plain", "gltf", "godot", "unity-urp", "unity-hdrp", "unreal", "bevy", "blender", "materialx"];

/// A target of `bake`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Engine {
    /// Its name in menus.
    #[serde(default)]
    pub title: String,
    /// What it writes.
    #[serde(default)]
    pub help: String,
    /// Starts the name of each map's file, before the material's.
    #[serde(default)]
    pub(crate) prefix: String,
    /// Its maps. A material's extra outputs are added to them.
    pub(crate) maps: Vec<Packing>,
    /// A file that ties the maps together.
    #[serde(default, deserialize_with = "lenient::optional_any_case")]
    pub(crate) companion: Option<Companion>,
}

impl Default for Engine {
    /// One plain map for each channel.
    fn default() -> Self {
        Self::find("plain", None).expect("it is built in")
    }
}

impl Engine {
    /// Where the user keeps targets of their own, beside their nodes.
    pub fn user_folder() -> Option<PathBuf> {
        dirs::config_dir().map(|folder| folder.join("veinwork/targets"))
    }

    /// The built-in names, then those of the files in the user's `folder`.
    pub fn names(folder: Option<&Path>) -> Vec<String> {
        let is_new = |name: &String| BUILTIN.iter().all(|builtin| !builtin.0.eq_ignore_ascii_case(name));
        let own = own_files(folder).into_keys().filter(is_new);
        BUILTIN.iter().map(|builtin| builtin.0.to_owned()).chain(own).collect()
    }

    /// The engine in a RON or JSON file, or else the one with this name, in any case, in `folder` or
    /// among those built in.
    pub fn find(name: &str, folder: Option<&Path>) -> Result<Self, Diagnostic> {
        let load = |path: &Path| Self::parse(path, &read_text(path)?);
        if is_target_file(Path::new(name)) {
            return load(Path::new(name));
        }
        let own = own_files(folder);
        let alike = || own.iter().find(|file| file.0.eq_ignore_ascii_case(name)).map(|file| file.1);
        if let Some(path) = own.get(name).or_else(alike) {
            return load(path);
        }
        let builtin =
            BUILTIN.iter().find(|builtin| builtin.0.eq_ignore_ascii_case(name)).ok_or_else(|| {
                Diagnostic::error(format!("there is no target `{name}`"))
                    .help(suggest(name, Self::names(folder)))
            })?;
        Self::parse(Path::new(name), builtin.1)
    }

    fn parse(path: &Path, text: &str) -> Result<Self, Diagnostic> {
        let engine: Self = parse_text(path, text)?;
        engine.check().map_err(|message| Diagnostic::error(message).in_file(path, None))?;
        Ok(engine)
    }

    /// Why it cannot be used, if it cannot.
    pub(crate) fn check(&self) -> Result<(), String> {
        if self.maps.len() > limits::MAPS {
            return Err(format!("the target has more than {} maps, which is the limit", limits::MAPS));
        }
        let is_plain =
            |name: &&String| name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | ' '));
        if let Some(name) =
            self.maps.iter().map(|map| &map.name).chain([&self.prefix]).find(|name| !is_plain(name))
        {
            return Err(format!(
                "{name:?} goes into file names, so it can hold only letters, digits, spaces, `_` and `-`"
            ));
        }
        self.maps.iter().try_for_each(Packing::check)
    }
}

fn is_target_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["ron", "json", "jsonc"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The targets in a folder by name, hidden files aside.
fn own_files(folder: Option<&Path>) -> BTreeMap<String, PathBuf> {
    let entries = folder.into_iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(|path| is_target_file(path)).collect();
    paths.sort();
    let named = paths.into_iter().filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path)));
    named.filter(|(name, _)| !name.starts_with('.')).collect()
}
