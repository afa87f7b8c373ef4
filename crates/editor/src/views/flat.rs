//! The 2D view: one output or channel, pixel for pixel as it would bake.

use std::collections::HashMap;

use eframe::egui::{
    Align2, Color32, ComboBox, Mesh, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, pos2,
    vec2,
};
use veinwork_codegen::Channel;
use veinwork_graph::{Graph, Placement, Role, Space, Type, split_link};

use super::show_state;
use super::viewport::{Grid, Viewport, copies};
use crate::preview::{FlatJob, FlatPicture, Histogram, Preview, ProbeJob, Signal, Workers};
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

/// What can be shown of a node, by the name in the list.
fn signals(graph: &Graph, path: &str, placement: &Placement) -> Vec<(String, Signal)> {
    let declaration = &placement.kind.declaration;
    if placement.kind.role == Role::Output {
        let is_top = graph.output.is_some_and(|output| graph.nodes[output].path == path);
        let signal = |name: &String| match Channel::named(name) {
            Some(channel) => Signal::Channel(None, channel),
            None => Signal::Extra(name.clone()),
        };
        let names = declaration
            .inputs
            .keys()
            .filter(|name| is_top && !["material", "depth"].contains(&name.as_str()));
        return names.map(|name| (name.clone(), signal(name))).collect();
    }
    let mut signals = Vec::new();
    for (name, field) in declaration.outputs.keys().zip(&placement.outputs) {
        let output = format!("{path}.{name}");
        match field.as_ref().map(|field| field.ty) {
            Some(Type::Material) => signals.extend(Channel::ALL.map(|channel| {
                let prefix = if placement.outputs.len() > 1 { format!("{name}: ") } else { String::new() };
                (prefix + channel.name(), Signal::Channel(Some(output.clone()), channel))
            })),
            Some(_) => signals.push((name.clone(), Signal::Field(output))),
            None => {}
        }
    }
    signals
}

/// The signal that a node shows until another is chosen: its first that is linked to something.
fn first_in_use<'a>(work: &Work, path: &str, signals: &'a [(String, Signal)]) -> &'a (String, Signal) {
    let (nodes, id) = (work.body().nodes, path.rsplit('.').next().unwrap_or(path));
    let in_use = |(name, signal): &&(String, Signal)| match signal {
        Signal::Field(_) => nodes
            .values()
            .flat_map(|node| node.links.values())
            .any(|link| split_link(link) == Some((id, name))),
        _ => nodes
            .get(id)
            .is_some_and(|node| node.links.contains_key(name) && !node.links.contains_key("material")),
    };
    signals.iter().find(in_use).unwrap_or(&signals[0])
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
            let time = if self.picture.latest().is_some_and(|last| !last.animated) { 0.0 } else { time };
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
                let title = format!("{path} · {}", sentence_case(chosen));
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
                piece.texture.id(),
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

fn paint_histogram(ui: &mut Ui, view: Rect, histogram: &Histogram) {
    let size = vec2((view.width() - 12.0).min(150.0), 66.0);
    let plate = Align2::RIGHT_TOP.align_size_within_rect(size, view.shrink(6.0));
    ui.painter().rect_filled(plate, theme::RADIUS, Color32::from_black_alpha(200));
    let plot = Rect::from_min_max(plate.min + vec2(6.0, 6.0), plate.max - vec2(6.0, 24.0));
    // Added together, the three make white where they agree.
    let additive =
        [(200, 30, 30), (10, 150, 20), (0, 30, 170)].map(|(r, g, b)| Color32::from_rgb_additive(r, g, b));
    let tallest = histogram.counts.iter().flatten().copied().max().unwrap_or(0).max(1);
    let mut mesh = Mesh::default();
    for (counts, color) in histogram.counts.iter().zip(additive) {
        let width = plot.width() / counts.len() as f32;
        for (bin, &count) in counts.iter().enumerate() {
            // The root keeps the rest readable beside one flat area's spike.
            let height = (count as f32 / tallest as f32).sqrt() * plot.height();
            let corner = pos2(plot.left() + width * bin as f32, plot.bottom() - height);
            mesh.add_colored_rect(Rect::from_min_size(corner, vec2(width, height)), color);
        }
    }
    ui.painter().add(mesh);
    let text = format!("{:.3}  to  {:.3}", histogram.least, histogram.greatest);
    overlay(ui, plate.expand(5.0), Align2::CENTER_BOTTOM, &text, theme::TEXT);
}
