//! The 2D view: one output or channel, pixel for pixel as it would bake.

use std::collections::HashMap;

use eframe::egui::{
    Align2, Color32, ComboBox, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType,
};
use veinwork_graph::Space;

use super::histogram::paint_histogram;
use super::show_state;
use super::signals::{first_in_use, signals};
use super::viewport::{Grid, Viewport, copies};
use crate::preview::{FlatJob, FlatPicture, Preview, ProbeJob, Signal, Workers};
use crate::tab::Work;
use crate::theme::{self, icon};
use crate::widgets::{
    WHOLE, from_left, from_right, icon_button, icon_toggle, name_field, overlay, placeholder, toolbar,
};
use crate::words::sentence_case;

#[derive(Default)]
pub struct FlatView {
    viewport: Viewport,
    repeated: bool,
    histogram: bool,
    /// The path of the node that stays in view whatever is selected.
    pinned: Option<String>,
    /// The output or channel last chosen for each node, by path.
    choices: HashMap<String, String>,
    picture: Preview<FlatJob>,
    /// The pass in which `picture` was last asked for, and the material's structure then.
    asked_at: Option<(u64, u64)>,
    under_pointer: Preview<ProbeJob>,
}

impl FlatView {
    /// Chooses the output shown for a node, and lets the view follow the selection again.
    pub fn show_output(&mut self, path: &str, output: &str) {
        self.choices.insert(path.to_owned(), output.to_owned());
        self.pinned = None;
    }

    pub fn show(&mut self, ui: &mut Ui, work: &Work, time: f32, workers: &Workers) {
        let graph = work.graph();
        self.pinned.take_if(|path| !graph.placements.contains_key(path));
        let selected = work.selection().active.as_ref().map(|id| work.path_of(id));
        let output = graph.output.map(|output| graph.nodes[output].path.clone());
        let node = [self.pinned.clone(), selected, output].into_iter().flatten().find_map(|path| {
            let signals = signals(graph, &path, graph.placements.get(&path)?);
            (!signals.is_empty()).then_some((path, signals))
        });
        let Some((path, signals)) = node else {
            return placeholder(ui, ui.max_rect(), "Select a node, or add an Output node.");
        };
        let chosen = signals.iter().find(|(name, _)| Some(name) == self.choices.get(&path));
        let chosen = chosen.unwrap_or_else(|| first_in_use(work, &path, &signals));
        let is_tile = graph.space == Space::Tile;
        toolbar(ui, |ui| self.controls(ui, &path, &signals, &chosen.0, is_tile));

        let rect = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        let tiles = is_tile.then_some(self.tiles());
        self.viewport.navigate(ui, &response);
        if response.double_clicked() {
            self.viewport = Viewport::fitting(tiles.unwrap_or(1));
        }
        let grid = self.viewport.place(rect, ui.pixels_per_point());
        let tile = ui.interact(grid.on_screen(WHOLE), ui.id().with("tile"), Sense::empty());
        tile.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "2D picture"));

        let pieces = grid.pieces(tiles);
        if !pieces.is_empty() {
            let time = if self.picture.receive().is_some_and(|last| !last.animated) { 0.0 } else { time };
            let (subject, signal, tile_pixels) = (work.subject().clone(), chosen.1.clone(), grid.side as u32);
            self.picture.request(
                workers,
                FlatJob { subject, signal, pieces, tile_pixels, time, histogram: self.histogram },
            );
            self.asked_at = Some((ui.ctx().cumulative_pass_nr(), work.structure()));
        }
        ui.painter().rect_filled(rect, 0, theme::CANVAS);
        let has_failed = self.picture.failure().is_some();
        if let Some(picture) = self.picture.latest() {
            paint(ui, rect, &grid, picture, tiles);
            if let Some(histogram) = picture.histogram.as_ref().filter(|_| self.histogram && !has_failed) {
                paint_histogram(ui, rect, histogram);
            }
            if let Some(position) = response.hover_pos().map(|pointer| grid.position_at(pointer))
                && let Some(probe) = within_tile(position, tiles).and_then(|position| picture.probe(position))
            {
                self.under_pointer.request(workers, probe);
                let numbers = self.under_pointer.latest().into_iter().flatten();
                let value: String = numbers.map(|number| format!("  {number:.3}")).collect();
                let text = format!("x {:.3}  y {:.3}   ={value}", position.x, position.y);
                overlay(ui, rect, Align2::LEFT_BOTTOM, &text, theme::TEXT_STRONG);
            }
        }
        show_state(ui, rect, &self.picture);
    }

    /// Asks for the values that this frame has just changed, a frame sooner than drawing would.
    pub fn follow_values(&mut self, ui: &Ui, work: &Work, workers: &Workers) {
        if self.asked_at == Some((ui.ctx().cumulative_pass_nr(), work.structure()))
            && let Some(asked) = self.picture.asked()
        {
            self.picture.request(workers, FlatJob { subject: work.subject().clone(), ..asked.clone() });
        }
    }

    pub fn picture(&self) -> Option<&FlatPicture> {
        self.picture.latest()
    }

    /// Replaces a picture whose values, which the pointer reads, were on a device that is lost.
    pub fn render_again(&mut self) {
        self.picture.withdraw();
    }

    fn tiles(&self) -> u8 {
        if self.repeated { 3 } else { 1 }
    }

    fn controls(
        &mut self,
        ui: &mut Ui,
        path: &str,
        signals: &[(String, Signal)],
        chosen: &str,
        is_tile: bool,
    ) {
        from_right(ui, |ui| {
            let mut fit = icon_button(ui, icon::CORNERS_OUT, "Fit the picture", false).clicked();
            icon_toggle(ui, icon::CHART_BAR, "Histogram", &mut self.histogram);
            if is_tile && icon_button(ui, icon::GRID_NINE, "Repeat 3×3", self.repeated).clicked() {
                (self.repeated, fit) = (!self.repeated, true);
            }
            if fit {
                self.viewport = Viewport::fitting(if is_tile { self.tiles() } else { 1 });
            }
            if icon_button(ui, icon::PUSH_PIN, "Keep showing this node", self.pinned.is_some()).clicked() {
                self.pinned = self.pinned.is_none().then(|| path.to_owned());
            }
            from_left(ui, |ui| {
                let title = format!("{} · {path}", sentence_case(chosen));
                let list =
                    ComboBox::from_id_salt("signal").selected_text(title).truncate().height(f32::INFINITY);
                let shown = list.width(ui.available_width().min(220.0)).show_ui(ui, |ui| {
                    for (name, _) in signals {
                        if ui.selectable_label(name == chosen, sentence_case(name)).clicked() {
                            self.choices.insert(path.to_owned(), name.clone());
                        }
                    }
                });
                name_field(&shown.response, "Shown in 2D");
            });
        });
    }
}

fn paint(ui: &Ui, view: Rect, grid: &Grid, picture: &FlatPicture, tiles: Option<u8>) {
    let painter = ui.painter_at(view);
    for offset in copies(tiles.unwrap_or(1)) {
        for piece in &picture.pieces {
            painter.image(
                piece.texture.id,
                grid.on_screen(piece.region.translate(offset)),
                WHOLE,
                Color32::WHITE,
            );
        }
    }
    if tiles == Some(1) {
        painter.rect_stroke(grid.on_screen(WHOLE), 0, Stroke::new(1.0, theme::BORDER), StrokeKind::Outside);
    }
}

/// The position of the tile itself that one of its copies shows.
fn within_tile(position: Pos2, tiles: Option<u8>) -> Option<Pos2> {
    let Some(tiles) = tiles else { return Some(position) };
    copies(tiles).find(|&copy| copy == position.floor().to_vec2()).map(|copy| position - copy)
}
