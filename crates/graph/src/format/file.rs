//! Files to bytes and to text, within limits, and bytes back to disk.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::place::Places;
use crate::{Diagnostic, limits};

/// Opens a file that a user has named, if it has at most `limit` bytes.
///
/// Refuses a device or a pipe, which might never end.
pub fn open_file(path: &Path, limit: u64) -> io::Result<io::Take<File>> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder"));
    }
    if !metadata.is_file() {
        return Err(io::Error::other("it is a device or a pipe, not an ordinary file"));
    }
    check_size(metadata.len(), limit)?;
    Ok(File::open(path)?.take(limit))
}

/// All of a file that [`open_file`] accepts.
pub fn read_file(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open_file(path, limit)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_size(bytes: u64, limit: u64) -> io::Result<()> {
    if bytes > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read the file: {error}")).in_file(path, None)
}

/// A file in UTF-8, or in the UTF-16 that a byte-order mark announces, with `\n` line ends.
pub fn read_text(path: &Path) -> Result<String, Diagnostic> {
    decode(path, &read_file(path, limits::FILE_BYTES).map_err(|error| unreadable(path, &error))?)
}

pub fn decode(path: &Path, bytes: &[u8]) -> Result<String, Diagnostic> {
    check_size(bytes.len() as u64, limits::FILE_BYTES).map_err(|error| unreadable(path, &error))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let place = text.find(char::REPLACEMENT_CHARACTER).map(|at| Places::new(&text).at(at));
        return Err(Diagnostic::error("the file is not UTF-8 text")
            .help("save it as UTF-8; if it was never text, it is not one of Veinwork's files")
            .in_file(path, place));
    }
    Ok(plain(&text).into_owned())
}

/// Text with no byte-order mark, and `\n` line ends.
pub fn plain(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// Fails unless a file may take this name. Renaming would replace a device or a read-only file too.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(old) if old.is_file() && old.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Ok(old) if !old.is_file() && !old.is_symlink() => {
            Err(io::Error::other("a folder or a device has that name"))
        }
        _ => Ok(()),
    }
}

/// The file that a path leads to. One that the user gave in full is written through a symbolic link.
pub fn behind_links(path: &Path) -> PathBuf {
    path.is_symlink().then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.to_owned())
}

/// Replaces a file's contents whole or not at all. A symbolic link keeps pointing at the file.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = behind_links(path);
    check_replaceable(&path)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(contents)?;
    file.commit()
}
