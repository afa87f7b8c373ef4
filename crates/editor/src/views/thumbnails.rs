//! Keeps a small picture of every node being edited.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use eframe::egui::Ui;
use veinwork_graph::{Field, Source, Type};

use crate::panel::Thumbnail;
use crate::preview::{Preview, ThumbnailJob, ThumbnailSet, Workers};
use crate::tab::{Subject, Work};

/// Beyond this many nodes, thumbnails have fewer pixels.
const MANY: usize = 150;

#[derive(Default)]
pub struct Thumbnails {
    /// What to show of each node, and the material and group that it was worked out for.
    fields: Arc<[(String, Field)]>,
    subject: Option<Arc<Subject>>,
    instances: Vec<String>,
    set: Preview<ThumbnailJob>,
}

impl Thumbnails {
    pub fn by_node(&self) -> &HashMap<String, Thumbnail> {
        static NONE: LazyLock<HashMap<String, Thumbnail>> = LazyLock::new(HashMap::new);
        let current = |set: &&ThumbnailSet| set.instances == self.instances;
        self.set.latest().filter(current).map_or(&NONE, |set| &set.by_node)
    }

    pub fn update(&mut self, ui: &Ui, work: &Work, time: f32, workers: &Workers) {
        let (subject, instances) = (work.subject().clone(), work.instances().to_vec());
        if self.subject.as_ref() != Some(&subject) || self.instances != instances {
            (self.fields, self.subject, self.instances) =
                (fields(work), Some(subject.clone()), instances.clone());
        }
        let side =
            if self.fields.len() > MANY { 96 } else { (128.0 * ui.pixels_per_point().min(2.0)) as u32 };
        self.set
            .request(workers, ThumbnailJob { subject, instances, fields: self.fields.clone(), side, time });
    }
}

/// Each node's first output that is in use, or else its first; and the output node's colour.
fn fields(work: &Work) -> Arc<[(String, Field)]> {
    let (graph, nodes) = (work.subject().graph(), work.body().nodes);
    let used: HashSet<&str> =
        nodes.values().flat_map(|node| node.links.values()).map(String::as_str).collect();
    let output = graph.output.map(|index| &graph.nodes[index]);
    let field_of = |id: &String| {
        let path = work.path_of(id);
        if let Some(output) = output.filter(|output| output.path == path) {
            let (color, material) = (output.input("base_color")?, output.input("material")?);
            let (input, ty) = if material.given && !color.given {
                (material, Type::Material)
            } else {
                (color, Type::Color)
            };
            return Some(Field { source: input.source.clone(), ty });
        }
        // A group's output node shows what its instance gives.
        let path = if nodes[id].kind == "output" { work.instances().join(".") } else { path };
        let placement = graph.placements.get(&path)?;
        let outputs = placement.kind.declaration.outputs.keys().zip(&placement.outputs);
        let fields = outputs.filter_map(|(name, field)| Some((name, field.as_ref()?)));
        fields
            .min_by_key(|(name, _)| !used.contains(format!("{id}.{name}").as_str()))
            .map(|(_, field)| field.clone())
    };
    let mut fields: Vec<_> = nodes.keys().filter_map(|id| Some((id.clone(), field_of(id)?))).collect();
    fields.sort_by_key(|(_, field)| if let Source::Output(node, _) = field.source { node } else { 0 });
    fields.into()
}
