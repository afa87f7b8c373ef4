//! Reads a library folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::{Kind, Origin};
use crate::{Declaration, Diagnostic, parse_text, read_text};

#[derive(Default)]
pub struct Contents {
    pub kinds: Vec<(String, Result<Arc<Kind>, Diagnostic>)>,
    pub helpers: Vec<(String, String)>,
    pub paths: Vec<PathBuf>,
}

pub fn read(root: &Path) -> Result<Contents, Diagnostic> {
    let mut contents = Contents::default();
    let (mut folders, mut seen) = (vec![root.to_owned()], HashSet::new());
    while let Some(folder) = folders.pop() {
        // Symbolic links can lead back to a folder.
        if folder.canonicalize().is_ok_and(|real| !seen.insert(real)) {
            continue;
        }
        let paths = list(&folder).map_err(|error| {
            Diagnostic::error(format!("cannot read the library folder: {error}")).in_file(&folder, None)
        })?;
        contents.paths.extend_from_slice(&paths);
        for path in paths {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let is = |extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
            // Hidden ones are not the user's: `.git`, editors' locks, and macOS's `._NAME.ron`.
            if name.starts_with('.') {
                continue;
            }
            if path.is_dir() {
                folders.push(path);
            } else if is("wgsl") && folder == root.join("lib") {
                contents.helpers.push((name, read_text(&path)?));
            } else if is("ron") {
                let kind = read_kind(&name, &path);
                contents.kinds.push((name, kind));
            }
        }
    }
    Ok(contents)
}

fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn read_kind(name: &str, path: &Path) -> Result<Arc<Kind>, Diagnostic> {
    let mut declaration: Declaration = parse_text(path, &read_text(path)?)?;
    if declaration.nodes.is_empty() && declaration.wgsl.is_empty() {
        let code = code_beside(path);
        declaration.wgsl = read_text(&code)?;
        if declaration.wgsl.is_empty() {
            return Err(Diagnostic::error("the file is empty").in_file(code, None));
        }
    }
    Ok(Arc::new(Kind::new(name, declaration, Origin::File(path.to_owned()))))
}

/// The file that holds the code of the kind declared in `declaration`.
pub fn code_beside(declaration: &Path) -> PathBuf {
    let [lower, upper] = ["wgsl", "WGSL"].map(|extension| declaration.with_extension(extension));
    if !lower.exists() && upper.exists() { upper } else { lower }
}
