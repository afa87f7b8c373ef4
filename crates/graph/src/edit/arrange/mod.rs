//! Places nodes on the canvas: all afresh, those that have no place yet, or in line.

mod layers;
mod sheet;

use std::collections::BTreeSet;

use sheet::{Area, Sheet};

use crate::{Document, Library, Pair, Scope};

/// A way to line nodes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    /// Their left edges with the leftmost.
    Left,
    /// Their right edges with the rightmost.
    Right,
    /// Their tops with the highest.
    Top,
    /// Their bottoms with the lowest.
    Bottom,
    /// Side by side with equal gaps.
    Row,
    /// One under another with equal gaps.
    Column,
}

impl Document {
    /// Lays out the material and its groups afresh. Frames keep the nodes that they hold.
    pub fn arrange(&mut self, library: &Library) {
        for scope in self.scopes() {
            self.arrange_nodes(&scope, None, library);
        }
    }

    /// Lays out the given nodes where they are, or with `None` the whole scope and its frames.
    pub fn arrange_nodes(&mut self, scope: &Scope, ids: Option<&BTreeSet<String>>, library: &Library) {
        self.on_sheet(scope, library, |sheet| match ids {
            Some(ids) => sheet.arrange_in_place(&sheet.indices(ids)),
            None => sheet.arrange_all(),
        });
    }

    /// Gives a place to each node that has none, in the material and its groups, and moves no other.
    pub fn complete_layout(&mut self, library: &Library) {
        for scope in self.scopes() {
            let is_placed = |body: crate::Body<'_>| body.nodes.keys().all(|id| body.layout.contains_key(id));
            if !self.body(&scope).is_some_and(is_placed) {
                self.on_sheet(&scope, library, Sheet::place_the_rest);
            }
        }
    }

    /// Lines nodes up.
    pub fn align(&mut self, scope: &Scope, ids: &BTreeSet<String>, how: Alignment, library: &Library) {
        const LEAST_GAP: f64 = 24.0;
        self.on_sheet(scope, library, |sheet| {
            let mut items = sheet.indices(ids);
            let Some(all) = sheet.bounds(&items) else { return };
            let along = |Pair(x, y)| if how == Alignment::Row { x } else { y };
            items.sort_by(|&a, &b| along(sheet.areas[a].at).total_cmp(&along(sheet.areas[b].at)));
            let filled: f64 = items.iter().map(|&item| along(sheet.areas[item].size)).sum();
            let gap = ((along(all.size) - filled) / (items.len() - 1).max(1) as f64).max(LEAST_GAP);
            let mut next = along(all.at);
            for item in items {
                let Area { at, size } = &mut sheet.areas[item];
                match how {
                    Alignment::Left => at.0 = all.at.0,
                    Alignment::Right => at.0 = all.right() - size.0,
                    Alignment::Top => at.1 = all.at.1,
                    Alignment::Bottom => at.1 = all.bottom() - size.1,
                    Alignment::Row => *at = Pair(next.round(), all.at.1),
                    Alignment::Column => *at = Pair(all.at.0, next.round()),
                }
                next += along(*size) + gap;
            }
        });
    }

    /// The material's own scope, then that of each of its groups.
    pub(super) fn scopes(&self) -> Vec<Scope> {
        let groups = self.kinds.iter().filter(|(_, kind)| !kind.nodes.is_empty());
        [Scope::Material].into_iter().chain(groups.map(|(name, _)| Scope::Group(name.clone()))).collect()
    }

    fn on_sheet(&mut self, scope: &Scope, library: &Library, change: impl FnOnce(&mut Sheet)) {
        let Some(mut sheet) = Sheet::new(self, scope, library) else { return };
        change(&mut sheet);
        sheet.write(self.body_mut(scope).expect("the sheet was made from it"));
    }
}
