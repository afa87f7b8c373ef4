//! The look of the dock's panels and their tabs.

use eframe::egui::{self, Color32, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{Behavior, SimplificationOptions, TabState, Tabs, Tile, TileId, Tiles, UiResponse};

use super::dock::Pane;
use crate::theme::{self, icon};
use crate::widgets::icon_button;

/// Draws panes with a function, in the editor's style.
pub struct Panes<F> {
    pub draw: F,
    pub is_maximized: bool,
    pub pointed_at: Option<TileId>,
    /// The views to hide, and to maximise or restore, once the tree has been drawn.
    pub hidden: Option<TileId>,
    pub toggled: Option<TileId>,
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
