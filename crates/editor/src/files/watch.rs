//! Notices when files and folders change on disk, without waking the editor when they do not.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use eframe::egui;

const INTERVAL: Duration = Duration::from_millis(400);

/// Polls a few paths, which works through atomic saves, links and network drives alike.
pub struct Watcher {
    watched: Vec<PathBuf>,
    paths: Sender<HashMap<PathBuf, Stamp>>,
    changes: Receiver<PathBuf>,
}

impl Watcher {
    pub fn start(context: egui::Context) -> Self {
        let (paths, wanted) = mpsc::channel::<HashMap<PathBuf, Stamp>>();
        let (changed, changes) = mpsc::channel();
        thread::spawn(move || {
            let mut stamps = HashMap::new();
            loop {
                match wanted.recv_timeout(INTERVAL) {
                    Ok(mut newer) => {
                        newer.extend(
                            stamps.extract_if(|path, _| newer.contains_key(path)).collect::<Vec<_>>(),
                        );
                        stamps = newer;
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                for (path, known) in &mut stamps {
                    let present = stamp(path);
                    if std::mem::replace(known, present) != present {
                        changed.send(path.clone()).ok();
                        context.request_repaint();
                    }
                }
            }
        });
        Self { watched: Vec::new(), paths, changes }
    }

    /// Watches these paths from now on, and returns those that have changed.
    pub fn poll<'a>(&mut self, paths: impl Iterator<Item = &'a Path> + Clone) -> HashSet<PathBuf> {
        if !paths.clone().eq(self.watched.iter().map(PathBuf::as_path)) {
            self.watched = paths.map(Path::to_owned).collect();
            // Stamped now, so that a change before the thread next looks is not missed.
            self.paths.send(self.watched.iter().map(|path| (path.clone(), stamp(path))).collect()).ok();
        }
        self.changes.try_iter().collect()
    }
}

/// When a file last changed and its length, if it exists.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
