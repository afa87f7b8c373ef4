//! Which nodes and frames a click, a box or a selection stands for.

use std::collections::BTreeSet;

use eframe::egui::Rect;

use super::hit::Hit;
use super::scene::Scene;
use crate::panel::Selection;

impl Scene {
    /// What is selected once a node or a frame is taken hold of: as now if it is part of that.
    pub fn selection_with(&self, hit: Option<Hit>, now: &Selection) -> Option<Selection> {
        let alone = self.alone(hit?)?;
        let is_part = alone.nodes.is_subset(&now.nodes) && alone.frames.is_subset(&now.frames);
        Some(if is_part { now.clone() } else { alone })
    }

    pub fn alone(&self, hit: Hit) -> Option<Selection> {
        match hit {
            Hit::Frame(frame) | Hit::FrameCorner(frame) => Some(Selection::frame(&self.frames[frame].title)),
            _ => hit.node().map(|node| Selection::node(&self.nodes[node].id)),
        }
    }

    /// The selected nodes and frames, and all that those frames hold.
    pub fn with_contents(&self, selection: &Selection) -> (Vec<usize>, Vec<usize>) {
        let mut nodes: BTreeSet<_> = selection.nodes.iter().filter_map(|id| self.index_of(id)).collect();
        let mut frames = BTreeSet::new();
        for (index, frame) in
            self.frames.iter().enumerate().filter(|(_, frame)| selection.frames.contains(&frame.title))
        {
            nodes.extend(self.held_by(index));
            frames.extend(
                (0..self.frames.len()).filter(|&other| frame.rect.contains_rect(self.frames[other].rect)),
            );
        }
        (nodes.into_iter().collect(), frames.into_iter().collect())
    }

    /// `selection` with the nodes that a box touches and the frames that it surrounds.
    pub fn boxed(&self, rect: Rect, mut selection: Selection) -> Selection {
        let nodes = self.nodes.iter().filter(|node| rect.intersects(node.rect));
        selection.nodes.extend(nodes.map(|node| node.id.clone()));
        let frames = self.frames.iter().filter(|frame| rect.contains_rect(frame.rect));
        selection.frames.extend(frames.map(|frame| frame.title.clone()));
        if selection.nodes.len() == 1 {
            selection.active = selection.nodes.first().cloned();
        }
        selection
    }

    /// The selected nodes and frames; not positive if there are none.
    pub fn bounds_of(&self, selection: &Selection) -> Rect {
        let (nodes, frames) = self.with_contents(selection);
        let nodes = nodes.into_iter().map(|node| self.nodes[node].rect);
        nodes.chain(frames.into_iter().map(|frame| self.frames[frame].rect)).fold(Rect::NOTHING, Rect::union)
    }
}
