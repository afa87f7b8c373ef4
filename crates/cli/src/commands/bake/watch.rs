//! Notices changes to materials and their images. Polling works through atomic saves, links and
//! network drives alike.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(200);

type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

/// For each material, the files that it was made from, as they were before they were read.
#[derive(Default)]
pub struct Watcher(HashMap<PathBuf, Stamps>);

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn have_changed(stamps: &Stamps) -> bool {
    stamps.iter().any(|(path, known)| stamp(path) != *known)
}

impl Watcher {
    /// Whether the material is new or has changed. If so, it is watched afresh.
    pub fn restart(&mut self, material: &Path) -> bool {
        let is_stale = self.0.get(material).is_none_or(have_changed);
        if is_stale {
            self.0.insert(material.to_owned(), vec![(material.to_owned(), stamp(material))]);
        }
        is_stale
    }

    /// Watches more files for a material.
    pub fn add(&mut self, material: &Path, files: impl Iterator<Item = PathBuf>) {
        let stamps = self.0.entry(material.to_owned()).or_default();
        for file in files {
            if stamps.iter().all(|known| known.0 != file) {
                stamps.push((file.clone(), stamp(&file)));
            }
        }
    }

    /// Blocks until something has changed, and a little longer for its writer to finish.
    pub fn wait(&self) {
        while !self.0.values().any(have_changed) {
            std::thread::sleep(INTERVAL);
        }
        std::thread::sleep(INTERVAL);
    }
}
