//! What the editor remembers between runs.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use veinwork_graph::write_atomically;

use crate::app::Dock;
use crate::exporting::ExportSettings;
use crate::views::Staging;

const FILE: &str = "editor.ron";
const RECENT_FILES: usize = 12;

/// What the editor remembers between runs.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Where the views are.
    pub dock: Dock,
    /// Materials opened or saved, newest first.
    pub recent: Vec<PathBuf>,
    /// The files that have tabs.
    pub open: Vec<PathBuf>,
    /// The interface's size, on top of the display's own scale.
    pub zoom: Option<f32>,
    /// How the 3D view shows materials.
    pub staging: Staging,
    /// What the export dialog last held.
    pub export: ExportSettings,
}

impl Preferences {
    /// A missing or damaged file gives the defaults: nothing in it is the user's work.
    pub fn load(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(FILE)).unwrap_or_default();
        let mut preferences: Self = ron::from_str(&text).unwrap_or_default();
        preferences.staging.forget_missing_files();
        preferences
    }

    pub fn save(&self, folder: &Path) -> io::Result<()> {
        let text = ron::to_string(self).map_err(io::Error::other)?;
        fs::create_dir_all(folder)?;
        write_atomically(&folder.join(FILE), text.as_bytes())
    }

    pub fn note_recent(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(RECENT_FILES);
    }
}
