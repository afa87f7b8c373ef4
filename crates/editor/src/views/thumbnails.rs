//! Keeps a small picture of every node being edited.

use std::collections::HashMap;
use std::sync::LazyLock;

use eframe::egui::Ui;

use crate::panel::Thumbnail;
use crate::preview::{Preview, ThumbnailJob, Workers};
use crate::tab::Work;

/// Beyond this many nodes, thumbnails have fewer pixels.
const MANY: usize = 150;

#[derive(Default)]
pub struct Thumbnails(Preview<ThumbnailJob>);

impl Thumbnails {
    /// Those of the nodes being edited, by id.
    pub fn by_node(&self, work: &Work) -> &HashMap<String, Thumbnail> {
        static NONE: LazyLock<HashMap<String, Thumbnail>> = LazyLock::new(HashMap::new);
        self.0.latest().filter(|set| set.instances == work.instances()).map_or(&NONE, |set| &set.by_node)
    }

    pub fn update(&mut self, ui: &Ui, work: &Work, time: f32, workers: &Workers) {
        let side =
            if work.body().nodes.len() > MANY { 96 } else { (128.0 * ui.pixels_per_point().min(2.0)) as u32 };
        let (subject, scope, instances) =
            (work.subject().clone(), work.scope().clone(), work.instances().to_vec());
        let time = if self.0.receive().is_some_and(|last| !last.animated) { 0.0 } else { time };
        self.0.request(workers, ThumbnailJob { subject, scope, instances, side, time });
    }
}
