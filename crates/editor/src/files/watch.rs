//! Notices when open files change on disk, without waking the editor when they do not.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use eframe::egui;

const INTERVAL: Duration = Duration::from_millis(400);

/// Polls a few paths, which works through atomic saves, links and network drives alike.
pub struct Watcher {
    watched: Vec<PathBuf>,
    paths: Sender<Vec<PathBuf>>,
    changes: Receiver<PathBuf>,
}

impl Watcher {
    pub fn start(context: egui::Context) -> Self {
        let (paths, wanted) = mpsc::channel::<Vec<PathBuf>>();
        let (changed, changes) = mpsc::channel();
        thread::spawn(move || {
            let mut stamps = HashMap::new();
            loop {
                match wanted.recv_timeout(INTERVAL) {
                    // With no stamp, a path is reported once: it may have changed since it was read.
                    Ok(paths) => stamps = paths.into_iter().map(|path| (path, None)).collect(),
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

    /// Watches these paths from now on, and returns those that may have changed.
    pub fn poll<'a>(&mut self, paths: impl Iterator<Item = &'a Path> + Clone) -> Vec<PathBuf> {
        if !paths.clone().eq(self.watched.iter().map(PathBuf::as_path)) {
            self.watched = paths.map(Path::to_owned).collect();
            self.paths.send(self.watched.clone()).ok();
        }
        self.changes.try_iter().collect()
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
