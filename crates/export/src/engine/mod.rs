//! How an engine wants its maps packed and named. Each is a RON file in `engines/`, or the user's.

mod blender;
mod companion;
mod glb;
mod godot;
mod materialx;
mod packing;

use std::path::{Path, PathBuf};

pub(crate) use companion::{Companion, Finished, FinishedMap, short};
pub(crate) use packing::Packing;
use serde::Deserialize;
use veinwork_graph::{Diagnostic, suggest};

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
    #[serde(default)]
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

    /// The built-in names, then those of the `.ron` files in the user's `folder`.
    pub fn names(folder: Option<&Path>) -> Vec<String> {
        let entries = folder.into_iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
        let files =
            entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".ron")?.to_owned()));
        let mut own: Vec<_> = files.filter(|name| BUILTIN.iter().all(|builtin| builtin.0 != name)).collect();
        own.sort();
        BUILTIN.iter().map(|builtin| builtin.0.to_owned()).chain(own).collect()
    }

    /// The engine in a `.ron` file, or else the one with this name in `folder` or among those built in.
    pub fn find(name: &str, folder: Option<&Path>) -> Result<Self, Diagnostic> {
        if name.ends_with(".ron") {
            return Self::load(Path::new(name));
        }
        if let Some(own) = folder.map(|folder| folder.join(format!("{name}.ron"))).filter(|own| own.is_file())
        {
            return Self::load(&own);
        }
        let builtin = BUILTIN.iter().find(|builtin| builtin.0 == name).ok_or_else(|| {
            Diagnostic::error(format!("there is no target `{name}`")).help(suggest(name, Self::names(folder)))
        })?;
        Self::parse(Path::new(name), builtin.1)
    }

    fn load(path: &Path) -> Result<Self, Diagnostic> {
        let text = std::fs::read_to_string(path).map_err(|error| {
            Diagnostic::error(format!("cannot read the target: {error}")).in_file(path, None)
        })?;
        Self::parse(path, &text)
    }

    fn parse(path: &Path, text: &str) -> Result<Self, Diagnostic> {
        let options =
            ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let engine: Self = options.from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            let start = error.span.start;
            Diagnostic::error(error.code.to_string()).in_file(path, Some((start.line, start.col)))
        })?;
        engine.check().map_err(|message| Diagnostic::error(message).in_file(path, None))?;
        Ok(engine)
    }

    /// Why it cannot be used, if it cannot.
    pub(crate) fn check(&self) -> Result<(), String> {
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
