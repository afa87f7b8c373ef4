//! Reads a library folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::{Kind, Origin};
use crate::Diagnostic;
use crate::format::{parse_declaration, read_text};

/// Also ends a loop of symbolic links.
const DEEPEST: usize = 8;

#[derive(Default)]
pub struct Contents {
    pub kinds: Vec<(String, Result<Arc<Kind>, Diagnostic>)>,
    pub helpers: Vec<(String, String)>,
}

pub fn read(root: &Path) -> Result<Contents, Diagnostic> {
    let mut contents = Contents::default();
    let mut folders = vec![(root.to_owned(), 0)];
    while let Some((folder, depth)) = folders.pop() {
        let paths = list(&folder).map_err(|error| {
            Diagnostic::error(format!("cannot read the library folder: {error}")).in_file(&folder, None)
        })?;
        for path in paths {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let is = |extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
            if path.is_dir() {
                folders.extend((depth < DEEPEST).then_some((path, depth + 1)));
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
    let mut declaration = parse_declaration(path, &read_text(path)?)?;
    if declaration.nodes.is_empty() && declaration.wgsl.is_empty() {
        declaration.wgsl = read_text(&path.with_extension("wgsl"))?;
    }
    Ok(Arc::new(Kind::new(name, declaration, Origin::File(path.to_owned()))))
}
