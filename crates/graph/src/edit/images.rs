//! The image files that a material names.

use std::path::{Component, Path, PathBuf};

use crate::{Document, Kinds, Library, Literal, PortType};

/// An image further up than this is taken to be outside the material's project.
const LEVELS_UP: usize = 2;

/// How a material in `folder` names an image: relative if it is near, so that the two can move together.
pub fn image_path(image: &Path, folder: &Path) -> String {
    let inside = image
        .strip_prefix(folder)
        .ok()
        .filter(|rest| !rest.components().any(|part| part == Component::ParentDir));
    let path =
        inside.map(Path::to_owned).or_else(|| beside(image, folder)).unwrap_or_else(|| image.to_owned());
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The system follows symbolic links before `..`, so only real paths tell how many of those it takes.
fn beside(image: &Path, folder: &Path) -> Option<PathBuf> {
    let image = image.parent()?.canonicalize().ok()?.join(image.file_name()?);
    let folder = folder.canonicalize().ok()?;
    let shared = folder.ancestors().take(LEVELS_UP + 1).filter(|shared| shared.parent().is_some());
    shared
        .enumerate()
        .find_map(|(up, shared)| Some(Path::new(&"../".repeat(up)).join(image.strip_prefix(shared).ok()?)))
}

impl Document {
    /// Keeps image paths pointing at the same files when a material moves between folders.
    ///
    /// An empty folder is none, as on the clipboard: paths going there become absolute.
    pub fn rebase_images(&mut self, from: &Path, to: &Path, library: &Library) {
        if from == to {
            return;
        }
        let rebase = |value: &mut Literal| {
            let path = value.as_text().filter(|path| !path.is_empty()).map(|path| from.join(path));
            if let Some(path) = path.filter(|path| path.is_absolute() || !from.as_os_str().is_empty()) {
                *value = image_path(&path, to).as_str().into();
            }
        };
        let preset_values = self.presets.values_mut().flatten();
        preset_values
            .filter(|(name, _)| self.parameters.get(*name).is_some_and(|input| input.ty == PortType::Image))
            .for_each(|(_, value)| rebase(value));
        let kinds = Kinds::new(self, library);
        let groups = self.kinds.values_mut().map(|group| (&mut group.nodes, &mut group.inputs));
        for (nodes, parameters) in groups.chain([(&mut self.nodes, &mut self.parameters)]) {
            let images = parameters.values_mut().filter(|parameter| parameter.ty == PortType::Image);
            images.filter_map(|parameter| parameter.default.as_mut()).for_each(rebase);
            for node in nodes.values_mut() {
                let Ok(kind) = kinds.get(&node.kind) else { continue };
                let is_image = |name: &str| {
                    kind.declaration.inputs.get(name).is_some_and(|input| input.ty == PortType::Image)
                };
                node.values
                    .iter_mut()
                    .filter(|(name, _)| is_image(name))
                    .for_each(|(_, value)| rebase(value));
            }
        }
    }
}
