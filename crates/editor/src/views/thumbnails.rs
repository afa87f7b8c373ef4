//! Keeps a small picture of every node being edited.

use std::collections::HashMap;

use crate::panel::Thumbnail;
use crate::preview::Workers;
use crate::tab::Work;

#[derive(Default)]
pub struct Thumbnails {
    by_node: HashMap<String, Thumbnail>,
}

impl Thumbnails {
    pub fn by_node(&self) -> &HashMap<String, Thumbnail> {
        &self.by_node
    }

    pub fn update(&mut self, _work: &Work, _time: f32, _workers: &Workers) {}
}
