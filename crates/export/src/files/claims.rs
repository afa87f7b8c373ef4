//! Keeps one file from being written for two purposes, or over something that a material reads.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use veinwork_graph::Graph;
use veinwork_render::image_files;

use crate::ExportError;

/// The files of a batch of exports, and whose each is. Case is ignored, as it is on Windows and macOS.
///
/// Each export already spares its own material, images and mesh, but knows nothing of the others.
#[derive(Debug, Default)]
pub struct Claims {
    inputs: HashSet<PathBuf>,
    owners: HashMap<String, String>,
}

impl Claims {
    /// Claims that refuse these files, by whatever path they are reached.
    pub fn sparing(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let inputs = inputs.into_iter().filter_map(|input| input.as_ref().canonicalize().ok());
        Self { inputs: inputs.collect(), owners: HashMap::new() }
    }

    /// Checks the files of one export against one another, the graph's file and images, and `other_inputs`.
    pub(crate) fn check<'a>(
        graph: &Graph,
        other_inputs: impl IntoIterator<Item = &'a PathBuf>,
        files: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<(), ExportError> {
        let images = image_files(graph).map(|image| image.1);
        Self::sparing(images.chain(graph.file.clone()).chain(other_inputs.into_iter().cloned()))
            .claim("", files)
    }

    /// Takes all of `files` for `owner`, or none of them if one is taken or is an input.
    pub fn claim(
        &mut self,
        owner: &str,
        files: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<(), ExportError> {
        let mut new = HashMap::new();
        for file in files {
            let file = file.as_ref();
            // Going by way of capitals also joins such pairs as σ and ς.
            let key = file.to_string_lossy().to_uppercase().to_lowercase();
            let reason = match self.owners.get(&key) {
                _ if self.is_input(file) => {
                    "it is one of the inputs; choose another folder or name".to_owned()
                }
                Some(other) => format!("it would overwrite a file of {other}; rename one of them"),
                None if new.insert(key, owner.to_owned()).is_none() => continue,
                None => "two maps have that name, case aside; rename the extra output".to_owned(),
            };
            return Err(ExportError::writing(file)(std::io::Error::other(reason)));
        }
        self.owners.extend(new);
        Ok(())
    }

    fn is_input(&self, file: &Path) -> bool {
        !self.inputs.is_empty() && once_made(file).is_some_and(|file| self.inputs.contains(&file))
    }
}

/// Where a path will lead once its folders are made, as `new/../photo.png` leads to `photo.png`.
fn once_made(file: &Path) -> Option<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(file).ok()?.components() {
        if part == std::path::Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    Some(real)
}
