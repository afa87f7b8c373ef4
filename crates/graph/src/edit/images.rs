//! The image files that a material names.

use std::path::Path;

use crate::{Document, Kinds, Library, Literal, PortType};

impl Document {
    /// Keeps image paths pointing at the same files when a material moves between folders.
    pub fn rebase_images(&mut self, from: &Path, to: &Path, library: &Library) {
        if from == to {
            return;
        }
        let rebase = |value: &mut Literal| {
            if let Some(path) = value.as_text().filter(|path| !path.is_empty()).map(|path| from.join(path)) {
                *value = path.strip_prefix(to).unwrap_or(&path).to_string_lossy().as_ref().into();
            }
        };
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
