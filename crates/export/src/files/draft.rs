//! Files that are whole and on disk before they replace anything.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::thread;

use atomic_write_file::AtomicWriteFile;
use veinwork_graph::check_replaceable;

use crate::ExportError;

/// A finished file that has no name yet. Dropping it leaves no trace.
pub struct Draft {
    pub path: PathBuf,
    file: AtomicWriteFile,
}

impl Draft {
    /// Makes the folder, and a draft of what `fill` writes. A link at `path` is never followed, since
    /// it could lead out of the folder.
    pub fn new(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<Self, ExportError> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(ExportError::writing(folder))?;
        }
        let file = open(path).and_then(|mut file| {
            fill(&mut file)?;
            // Some disks say that they are full only now.
            file.sync_all()?;
            Ok(file)
        });
        Ok(Self { file: file.map_err(ExportError::writing(path))?, path: path.to_owned() })
    }

    pub fn of_bytes(path: &Path, bytes: &[u8]) -> Result<Self, ExportError> {
        Self::new(path, |file| file.write_all(bytes))
    }

    /// The contents, from their start.
    pub fn reader(&self) -> io::Result<&File> {
        let mut file = self.file.as_file();
        file.rewind()?;
        Ok(file)
    }

    fn commit(self) -> Result<(), ExportError> {
        self.file.commit().map_err(ExportError::writing(&self.path))
    }
}

fn open(path: &Path) -> io::Result<AtomicWriteFile> {
    check_replaceable(path)?;
    let mut options = AtomicWriteFile::options();
    // A link's mode would let anyone write to the file.
    #[cfg(unix)]
    atomic_write_file::unix::OpenOptionsExt::preserve_mode(&mut options, !path.is_symlink());
    options.read(true).open(path)
}

/// Gives drafts their names, all at once, as each waits for the disk.
pub fn commit(drafts: impl IntoIterator<Item = Draft>) -> Result<(), ExportError> {
    thread::scope(|scope| {
        let threads: Vec<_> = drafts.into_iter().map(|draft| scope.spawn(|| draft.commit())).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("committing does not panic"))
    })
}
