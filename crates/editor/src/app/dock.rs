//! The views of a tab, which the user can drag, split and close.

use eframe::egui::{self, Color32, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Linear, LinearDir, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree, UiResponse,
};
use serde::{Deserialize, Serialize};
use veinwork_graph::Kinds;

use super::App;
use crate::command::Command;
use crate::dialogs::{Dialog, PathPrompt};
use crate::panel::Action;
use crate::widgets::toolbar;
use crate::{theme, views};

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
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Dock(Tree<Pane>);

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
        Self(Tree::new("dock", root, tiles))
    }
}

impl Dock {
    fn show(&mut self, ui: &mut Ui, draw: impl FnMut(&mut Ui, Pane)) {
        let mut panes = Panes { draw, hidden: None };
        self.0.ui(&mut panes, ui);
        if let Some(tile) = panes.hidden {
            self.0.set_visible(tile, false);
            ui.request_repaint();
        }
    }

    /// Brings a view to the front, where it was last.
    pub fn reveal(&mut self, pane: Pane) {
        if self.0.tiles.find_pane(&pane).is_none() {
            *self = Self::default();
        }
        if let Some(tile) = self.0.tiles.find_pane(&pane) {
            self.0.set_visible(tile, true);
            self.0.make_active(|id, _| id == tile);
        }
    }
}

impl App {
    pub(super) fn show_tab(&mut self, ui: &mut Ui, index: usize) {
        self.start_screen.leave();
        let user_library = self.user_library();
        let tab = &mut self.tabs[index];
        if tab.views.update(ui, &mut tab.work, &self.workers) {
            self.preferences.dock.reveal(Pane::Time);
        }
        let (work, workers, actions) = (&tab.work, &self.workers, &mut self.actions);
        let kinds = Kinds::new(work.document(), &self.library);
        let time = tab.views.clock.seconds();
        let (staging, space) = (&mut self.preferences.staging, work.document().space);
        let (mut reached, mut wanted_file) = (None, None);
        let draw = |ui: &mut Ui, pane| {
            let views = &mut tab.views;
            if pane == Pane::Graph {
                views.thumbnails.update(ui, work, time, workers);
            }
            let context = work.context(&kinds, &user_library, views.thumbnails.by_node(work));
            ui.push_id(work.id, |ui| match pane {
                Pane::Graph => tab.canvas.show(ui, &context, actions),
                Pane::Inspector => tab.inspector.show(ui, &context, actions),
                Pane::Flat => views.flat.show(ui, work, time, workers),
                Pane::Lit => {
                    toolbar(ui, |ui| wanted_file = staging.controls(ui, space, actions));
                    views.lit.show(ui, work, staging, time, workers);
                }
                Pane::Variations => {
                    views.variations.show(ui, work, &views.lit.settings(staging, space), workers, actions);
                }
                Pane::Code => views.code.show(ui, work, workers, actions),
                Pane::Problems => reached = views::problems(ui, work.diagnostics()).cloned(),
                Pane::Time => views.clock.show(ui, work),
            });
        };
        self.preferences.dock.show(ui, draw);

        if let Some(problem) = reached {
            tab.work.reach(&problem);
            self.preferences.dock.reveal(Pane::Graph);
            self.next_frame.push(Action::Run(Command::ZoomToSelection));
        }
        if let Some(purpose) = wanted_file {
            self.dialog = Some(Dialog::Path(PathPrompt::new(purpose, &self.likely_folder(), "")));
        }
    }
}

/// Draws panes with a function, in the editor's style.
struct Panes<F> {
    draw: F,
    /// The view to hide once the tree has been drawn.
    hidden: Option<TileId>,
}

impl<F: FnMut(&mut Ui, Pane)> Behavior<Pane> for Panes<F> {
    fn pane_ui(&mut self, ui: &mut Ui, _tile: TileId, pane: &mut Pane) -> UiResponse {
        let rect = ui.max_rect();
        ui.set_clip_rect(rect);
        ui.painter().rect_filled(rect, 0, theme::PANEL);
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
