//! Keeps unsaved work on disk, and finds what an earlier run left.
//!
//! Each run has a folder with one file for each unsaved tab, and holds a lock in it. The system
//! releases the lock however the process ends, so a folder that can be locked has been abandoned.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use eframe::egui;
use serde::{Deserialize, Serialize};
use veinwork_graph::{Document, write_atomically};

const LOCK: &str = "lock";
const UNPOISONED: &str = "nothing panics while it holds the lock";
/// How long changes gather before they are written: the most work that a crash can lose.
const DELAY: Duration = Duration::from_secs(1);

/// One tab's unsaved work.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    /// The tab's title.
    pub name: String,
    /// The file that it belongs in, if it has been saved before.
    pub path: Option<PathBuf>,
    /// What that file held when the work began, to tell whether it has been saved over since.
    pub text_on_disk: String,
    pub document: Document,
}

/// Writes this run's drafts on a thread of its own. Dropping it writes the last of them.
pub struct Recovery {
    updates: Option<Sender<Update>>,
    failure: Arc<Mutex<Option<String>>>,
    thread: Option<JoinHandle<()>>,
}

/// All that is to be kept, and leftovers that can go once it is.
type Update = (Vec<Draft>, Option<Leftovers>);

impl Recovery {
    pub fn start(root: &Path, context: egui::Context) -> Self {
        let mut store = Store { folder: root.join(format!("{:016x}", fastrand::u64(..))), lock: None };
        let (sender, updates) = mpsc::channel::<Update>();
        let failure = Arc::<Mutex<_>>::default();
        let report = failure.clone();
        let thread = thread::spawn(move || {
            let (mut drafts, mut adopted) = (Vec::new(), None);
            // When the drafts are next written, if the disk does not have them.
            let mut due: Option<Instant> = None;
            let mut is_last = false;
            while !is_last {
                let wait = due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
                match updates.recv_timeout(wait) {
                    Ok(newer) => {
                        (drafts, adopted) = (newer.0, adopted.or(newer.1));
                        due.get_or_insert_with(|| Instant::now() + DELAY);
                    }
                    Err(why) => is_last = why == RecvTimeoutError::Disconnected,
                }
                if due.is_some_and(|due| is_last || due <= Instant::now()) {
                    let written =
                        store.write(&drafts).and_then(|()| adopted.take().map_or(Ok(()), Leftovers::discard));
                    // A full disk may have room again before the next edit.
                    due = written.is_err().then(|| Instant::now() + DELAY);
                    let now = written.err().map(|error| error.to_string());
                    if std::mem::replace(&mut *report.lock().expect(UNPOISONED), now.clone()) != now {
                        context.request_repaint();
                    }
                }
            }
        });
        Self { updates: Some(sender), failure, thread: Some(thread) }
    }

    /// Replaces all that is kept. Leftovers that are now among the drafts are deleted after that.
    pub fn keep(&self, drafts: Vec<Draft>, adopted: Option<Leftovers>) {
        if let Some(updates) = &self.updates {
            updates.send((drafts, adopted)).ok();
        }
    }

    /// Why drafts are not reaching the disk, for as long as they are not.
    pub fn failure(&self) -> Option<String> {
        self.failure.lock().expect(UNPOISONED).clone()
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.updates = None;
        self.thread.take().map(JoinHandle::join);
    }
}

struct Store {
    folder: PathBuf,
    lock: Option<File>,
}

impl Store {
    fn write(&mut self, drafts: &[Draft]) -> io::Result<()> {
        // A cleaner, or another editor that found it not yet locked, may have removed the folder.
        self.lock.take_if(|_| !self.folder.join(LOCK).exists());
        if drafts.is_empty() {
            return self.lock.take().map_or(Ok(()), |lock| remove(&self.folder, lock));
        }
        if self.lock.is_none() {
            fs::create_dir_all(&self.folder)?;
            let lock = File::create(self.folder.join(LOCK))?;
            lock.lock()?;
            self.lock = Some(lock);
        }
        let file = |index: usize| self.folder.join(format!("{index}.json"));
        for (index, draft) in drafts.iter().enumerate() {
            write_atomically(&file(index), &serde_json::to_vec_pretty(draft)?)?;
        }
        let stale: Vec<_> = (drafts.len()..).map(file).take_while(|file| file.exists()).collect();
        stale.iter().rev().try_for_each(fs::remove_file)
    }
}

fn remove(folder: &Path, lock: File) -> io::Result<()> {
    // Windows cannot remove a folder while a file in it is open.
    drop(lock);
    fs::remove_dir_all(folder)
}

/// The work of runs that ended without saving. It stays on disk until it is discarded or adopted.
#[derive(Default)]
pub struct Leftovers {
    pub drafts: Vec<Draft>,
    /// Where files that could not be read have been put aside.
    pub damaged: Vec<PathBuf>,
    /// Held locked, so that a second window does not offer the same work.
    folders: Vec<(PathBuf, File)>,
}

impl Leftovers {
    pub fn find(root: &Path) -> Self {
        let mut found = Self::default();
        for folder in entries(root) {
            let Ok(lock) = File::options().write(true).open(folder.join(LOCK)) else { continue };
            if lock.try_lock().is_err() {
                continue;
            }
            for file in entries(&folder).into_iter().filter(|file| super::has_extension(file, &["json"])) {
                match fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
                    Some(draft) => found.drafts.push(draft),
                    None => {
                        let aside = folder.with_extension(format!("{}.damaged", super::file_name(&file)));
                        found.damaged.push(fs::rename(&file, &aside).map_or(file, |()| aside));
                    }
                }
            }
            found.folders.push((folder, lock));
        }
        found
    }

    /// Deletes the work from disk.
    pub fn discard(self) -> io::Result<()> {
        self.folders.into_iter().try_for_each(|(folder, lock)| remove(&folder, lock))
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
