//! What the editor keeps on disk besides materials, and how it notices changes there.

mod preferences;
mod recovery;
mod watch;

use std::path::{Path, PathBuf};

pub use preferences::Preferences;
pub use recovery::{Draft, Leftovers, Recovery};
pub use watch::Watcher;

/// Where the editor keeps its own files.
#[derive(Clone, Debug)]
pub struct Folders {
    /// Preferences, and the user's node library.
    pub config: PathBuf,
    /// Unsaved work.
    pub recovery: PathBuf,
    /// Pictures that can be made again.
    pub cache: PathBuf,
}

impl Folders {
    /// The usual places for this user, unless they have no home folder.
    pub fn of_user() -> Option<Self> {
        Some(Self {
            config: dirs::config_dir()?.join("veinwork"),
            recovery: dirs::data_local_dir()?.join("veinwork").join("recovery"),
            cache: dirs::cache_dir()?.join("veinwork").join("gallery"),
        })
    }

    /// Everything under one folder.
    pub fn under(root: &Path) -> Self {
        Self { config: root.join("config"), recovery: root.join("recovery"), cache: root.join("cache") }
    }
}

/// A path as typed: `~` is the home folder, and quotes from "copy as path" are dropped.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    let in_home = path.strip_prefix("~").ok().and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| std::path::absolute(path).unwrap_or_default())
}

/// What a material's image paths are relative to: its folder, or until it has one the working folder.
pub fn image_folder(own: Option<&Path>) -> PathBuf {
    own.map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned)
}

/// The last part of a path, for people.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether a path ends in one of these lower-case extensions.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// The extensions of materials.
pub const MATERIALS: &[&str] = &["ron", "json"];
/// The extensions of images that a node can read.
pub const IMAGES: &[&str] = &["png", "jpg", "jpeg", "exr", "hdr"];
/// The extensions of meshes for the 3D view.
pub const MESHES: &[&str] = &["gltf", "glb"];
/// The extensions of panoramas for the 3D view.
pub const PANORAMAS: &[&str] = &["hdr", "exr"];
