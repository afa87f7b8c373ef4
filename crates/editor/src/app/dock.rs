//! The views of a tab, which the user can drag, split and close.

use eframe::egui::Ui;
use egui_tiles::{Linear, LinearDir, TileId, Tiles, Tree};
use serde::{Deserialize, Serialize};

use super::panes::Panes;
use crate::command::Command;

/// One dockable view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pane {
    Graph,
    Inspector,
    Flat,
    Lit,
    Variations,
    Code,
    Problems,
    Time,
}

impl Pane {
    /// The view that a command brings up.
    pub fn shown_by(command: Command) -> Option<Self> {
        Some(match command {
            Command::Show2d => Self::Flat,
            Command::Show3d => Self::Lit,
            Command::ShowVariations => Self::Variations,
            Command::ShowCode => Self::Code,
            Command::ShowProblems => Self::Problems,
            Command::ShowTime => Self::Time,
            _ => return None,
        })
    }
}

/// Where the views are.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dock {
    tree: Tree<Pane>,
    /// The panel that has the whole window for now.
    #[serde(skip)]
    maximized: Option<TileId>,
    /// The panel that the pointer was last over.
    #[serde(skip)]
    pointed_at: Option<TileId>,
    /// Whether the material in front was animated when last shown.
    #[serde(skip)]
    animated: Option<bool>,
}

/// Only what is remembered counts.
impl PartialEq for Dock {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree
    }
}

impl Default for Dock {
    fn default() -> Self {
        let mut tiles = Tiles::default();
        let mut tabs = |panes: &[Pane]| {
            let children = panes.iter().map(|&pane| tiles.insert_pane(pane)).collect();
            tiles.insert_tab_tile(children)
        };
        let (lit, flat) = (tabs(&[Pane::Lit]), tabs(&[Pane::Flat]));
        let (graph, time) = (tabs(&[Pane::Graph, Pane::Variations, Pane::Code]), tabs(&[Pane::Time]));
        let right = tabs(&[Pane::Inspector, Pane::Problems]);
        let left = tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [lit, flat], 0.5));
        let middle = tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [graph, time], 0.89));
        let mut columns = Linear::new(LinearDir::Horizontal, vec![left, middle, right]);
        for (column, share) in [(left, 0.74), (middle, 1.58), (right, 0.68)] {
            columns.shares.set_share(column, share);
        }
        let root = tiles.insert_container(columns);
        let time = tiles.find_pane(&Pane::Time).expect("it was inserted above");
        tiles.set_visible(time, false);
        Self { tree: Tree::new("dock", root, tiles), maximized: None, pointed_at: None, animated: None }
    }
}

impl Dock {
    pub fn show(&mut self, ui: &mut Ui, draw: impl FnMut(&mut Ui, Pane)) {
        let is_maximized = self.maximized.is_some();
        let mut panes = Panes { draw, is_maximized, pointed_at: None, hidden: None, toggled: None };
        match self.maximized {
            // A tree drops the tiles that its root does not reach, so this is done to a copy.
            Some(panel) => {
                let mut alone = self.tree.clone();
                alone.root = Some(panel);
                alone.ui(&mut panes, ui);
                let active = alone.active_tiles();
                self.tree.make_active(|id, tile| tile.is_pane() && active.contains(&id));
            }
            None => self.tree.ui(&mut panes, ui),
        }
        let panel_of = |pane| self.tree.tiles.parent_of(pane);
        self.pointed_at = panes.toggled.or(panes.pointed_at).and_then(panel_of).or(self.pointed_at);
        if panes.toggled.is_some() {
            self.toggle_maximized();
            ui.request_repaint();
        }
        if let Some(tile) = panes.hidden {
            self.tree.set_visible(tile, false);
            self.maximized = None;
            ui.request_repaint();
        }
    }

    /// Gives the window to the panel under the pointer, or else the graph's; or gives it back.
    pub fn toggle_maximized(&mut self) {
        let tiles = &self.tree.tiles;
        let pointed_at = self.pointed_at.filter(|&panel| tiles.get(panel).is_some());
        let panel = pointed_at.or_else(|| tiles.parent_of(tiles.find_pane(&Pane::Graph)?));
        self.maximized = panel.filter(|_| self.maximized.is_none());
    }

    /// Brings a view to the front, where it was last.
    pub fn reveal(&mut self, pane: Pane) {
        if self.tree.tiles.find_pane(&pane).is_none() {
            *self = Self::default();
        }
        if let Some(tile) = self.tree.tiles.find_pane(&pane) {
            self.tree.set_visible(tile, true);
            self.tree.make_active(|id, _| id == tile);
            // The clock comes up by itself, and must not take the window from what is playing.
            self.maximized
                .take_if(|&mut panel| pane != Pane::Time && self.tree.tiles.parent_of(tile) != Some(panel));
        }
    }

    /// Shows the clock when an animated material comes up, and hides it again for a still one.
    pub fn follow_animation(&mut self, animated: bool) {
        if self.animated.replace(animated) == Some(animated) {
            return;
        }
        if animated {
            self.reveal(Pane::Time);
        } else if let Some(tile) = self.tree.tiles.find_pane(&Pane::Time) {
            self.tree.set_visible(tile, false);
        }
    }

    /// Brings the inspector forward if the list of problems covers it.
    pub fn uncover_inspector(&mut self) {
        let [problems, inspector] =
            [Pane::Problems, Pane::Inspector].map(|pane| self.tree.tiles.find_pane(&pane));
        if let (Some(problems), Some(inspector)) = (problems, inspector)
            && self.tree.tiles.parent_of(problems) == self.tree.tiles.parent_of(inspector)
            && self.tree.active_tiles().contains(&problems)
        {
            self.tree.make_active(|id, _| id == inspector);
        }
    }
}
