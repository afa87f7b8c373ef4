//! The views of a tab, which the user can drag, split and close.

use eframe::egui::{self, Color32, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Linear, LinearDir, SimplificationOptions, TabState, Tabs, Tile, TileId, Tiles, Tree, UiResponse,
};
use serde::{Deserialize, Serialize};

use crate::command::Command;
use crate::theme::{self, icon};
use crate::widgets::icon_button;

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

/// Draws panes with a function, in the editor's style.
struct Panes<F> {
    draw: F,
    is_maximized: bool,
    pointed_at: Option<TileId>,
    /// The views to hide, and to maximise or restore, once the tree has been drawn.
    hidden: Option<TileId>,
    toggled: Option<TileId>,
}

impl<F: FnMut(&mut Ui, Pane)> Behavior<Pane> for Panes<F> {
    fn pane_ui(&mut self, ui: &mut Ui, tile: TileId, pane: &mut Pane) -> UiResponse {
        let rect = ui.max_rect();
        ui.set_clip_rect(rect);
        ui.painter().rect_filled(rect, 0, theme::PANEL);
        if ui.rect_contains_pointer(rect) {
            self.pointed_at = Some(tile);
        }
        (self.draw)(ui, *pane);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        match pane {
            Pane::Flat => "2D".into(),
            Pane::Lit => "3D".into(),
            named => format!("{named:?}").into(),
        }
    }

    fn top_bar_right_ui(
        &mut self,
        tiles: &Tiles<Pane>,
        ui: &mut Ui,
        _: TileId,
        tabs: &Tabs,
        _scroll: &mut f32,
    ) {
        let Some((tile, pane)) = tabs.active.and_then(|tile| Some((tile, tiles.get_pane(&tile)?))) else {
            return;
        };
        let title = self.tab_title_for_pane(pane);
        let (glyph, verb, asked) = match pane {
            _ if self.is_maximized => (icon::ARROWS_IN_SIMPLE, "Restore", &mut self.toggled),
            Pane::Time => (icon::X, "Hide", &mut self.hidden),
            _ => (icon::ARROWS_OUT_SIMPLE, "Maximise", &mut self.toggled),
        };
        ui.add_space(4.0);
        ui.multiply_opacity(if self.is_maximized { 1.0 } else { 0.6 });
        if icon_button(ui, glyph, &format!("{verb} {}", title.text()), self.is_maximized).clicked() {
            *asked = Some(tile);
        }
    }

    /// A closed view is only hidden, so that it comes back in its place.
    fn on_tab_button(
        &mut self,
        tiles: &mut Tiles<Pane>,
        tile: TileId,
        button: egui::Response,
    ) -> egui::Response {
        if matches!(tiles.get(tile), Some(Tile::Pane(pane)) if !matches!(pane, Pane::Graph | Pane::Inspector))
        {
            button.context_menu(|ui| {
                if ui.button("Hide this view").clicked() {
                    self.hidden = Some(tile);
                }
            });
        }
        button
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn tab_bar_height(&self, _style: &egui::Style) -> f32 {
        26.0
    }

    fn gap_width(&self, _style: &egui::Style) -> f32 {
        3.0
    }

    fn min_size(&self) -> f32 {
        64.0
    }

    fn tab_title_spacing(&self, _visuals: &Visuals) -> f32 {
        12.0
    }

    fn tab_hover_cursor_icon(&self) -> egui::CursorIcon {
        egui::CursorIcon::Default
    }

    fn tab_bar_color(&self, _visuals: &Visuals) -> Color32 {
        theme::CHROME
    }

    fn tab_bar_hline_stroke(&self, _visuals: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, state: &TabState) -> Color32 {
        if state.active { theme::TEXT_STRONG } else { theme::TEXT_WEAK }
    }

    fn resize_stroke(&self, _style: &egui::Style, state: egui_tiles::ResizeState) -> Stroke {
        Stroke::new(
            3.0,
            if state == egui_tiles::ResizeState::Idle { theme::CHROME } else { theme::ACCENT_FILL },
        )
    }
}
