//! Keeps one file from being written for two purposes, or over something that a material reads.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::ExportError;

/// The files of a batch, and whose each is. Case is ignored, as it is on Windows and macOS.
#[derive(Debug, Default)]
pub struct Claims(HashMap<String, String>);

impl Claims {
    /// Takes all of `files` for `owner`, or none of them if one is taken.
    pub fn claim<'a>(
        &mut self,
        owner: &str,
        files: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<(), ExportError> {
        let mut new = HashMap::new();
        for file in files {
            let key = file.to_string_lossy().to_lowercase();
            let reason = match self.0.get(&key) {
                Some(other) => format!("it would overwrite a file of {other}; rename one of them"),
                None if new.insert(key, owner.to_owned()).is_none() => continue,
                None => "two maps have that name, case aside; rename the extra output".to_owned(),
            };
            return Err(ExportError::Write { path: file.clone(), reason });
        }
        self.0.extend(new);
        Ok(())
    }
}

/// Fails if any of `outputs` is one of `inputs`, by whatever path.
pub fn spare_inputs(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: &[PathBuf],
) -> Result<(), ExportError> {
    let inputs: Vec<_> = inputs.into_iter().filter_map(|input| input.as_ref().canonicalize().ok()).collect();
    let is_input = |output: &&PathBuf| output.canonicalize().is_ok_and(|output| inputs.contains(&output));
    match outputs.iter().find(is_input) {
        Some(path) => {
            Err(ExportError::writing(path)("it is one of the inputs; choose another folder or name"))
        }
        None => Ok(()),
    }
}
