//! Paints what is in sight, with less detail the further out the view is.

mod badges;
mod captions;
mod distant;
mod node;
mod ports;

pub use badges::badges;
pub use captions::{heading, settings};
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align2, Color32, CornerRadius, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2,
    remap_clamp, vec2,
};
pub use node::DETAIL_ZOOM;
pub use ports::port_color;

use super::Canvas;
use super::connect::Target;
use super::gesture::Gesture;
use super::hit::{Hit, SOCKET_ZOOM};
use super::route::Route;
use super::scene::{FrameView, Scene, Side, Socket};
use super::view::View;
use crate::panel::Context;
use crate::theme;

const SMALLEST_TEXT: f32 = 7.0;

/// All that painting one frame reads.
struct Pen<'a> {
    painter: &'a Painter,
    view: View,
    scene: &'a Scene,
    gesture: Option<&'a Gesture>,
    hovered: Option<Hit>,
    context: &'a Context<'a>,
}

impl Canvas {
    pub(super) fn paint(&self, painter: &Painter, hovered: Option<Hit>, context: &Context<'_>) {
        let scene = &self.scene;
        let pen = Pen { painter, view: self.view, scene, gesture: self.gesture.as_ref(), hovered, context };
        let visible = self.view.visible().expand(20.0);
        pen.grid();
        for (index, frame) in
            scene.frames.iter().enumerate().filter(|(_, frame)| visible.intersects(frame.rect))
        {
            pen.frame(index, frame);
        }
        pen.wires(visible);
        pen.nodes(visible);
        pen.gesture();
        if let Some((socket, at)) = self.search.as_ref().and_then(super::Search::loose_wire) {
            pen.loose_wire(socket, at, port_color(scene.carried(socket)));
        }
    }
}

impl Pen<'_> {
    /// A font of `size` canvas units, in half points so that zooming does not flood the glyph atlas.
    fn font(&self, size: f32, strong: bool) -> FontId {
        let size = ((size * self.view.zoom * 2.0).round() / 2.0).max(SMALLEST_TEXT);
        if strong { theme::strong_font(size) } else { FontId::proportional(size) }
    }

    fn radius(&self, radius: f32) -> CornerRadius {
        CornerRadius::same((radius * self.view.zoom).round() as u8)
    }

    /// One line of text at a point of the canvas, cut short past `width`. Returns its width.
    fn text(&self, at: Pos2, anchor: Align2, text: &str, font: FontId, color: Color32, width: f32) -> f32 {
        let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
        job.wrap = TextWrapping::truncate_at_width((width * self.view.zoom).round());
        let galley = self.painter.layout_job(job);
        let rect = anchor.anchor_size(self.view.to_screen(at), galley.size());
        self.painter.galley(rect.min, galley, color);
        rect.width() / self.view.zoom
    }

    /// Dots, which thin out so that they stay between 20 and 40 points apart.
    fn grid(&self) {
        let (screen, zoom) = (self.view.screen, self.view.zoom);
        self.painter.rect_filled(screen, 0, theme::CANVAS);
        let step = 20.0 * (1.0 / zoom).log2().ceil().max(0.0).exp2() * zoom;
        let origin = self.view.to_screen(Pos2::ZERO) - screen.min;
        let first = screen.min + vec2(origin.x.rem_euclid(step), origin.y.rem_euclid(step));
        let (count, pixel) = (screen.size() / step, self.painter.pixels_per_point());
        let mut dots = Mesh::default();
        for row in 0..=count.y as usize {
            for column in 0..=count.x as usize {
                let at = ((first + vec2(column as f32, row as f32) * step) * pixel).round() / pixel;
                dots.add_colored_rect(
                    Rect::from_center_size(at, Vec2::splat(2.0)),
                    theme::GRID.gamma_multiply(0.75),
                );
            }
        }
        self.painter.add(dots);
    }

    fn frame(&self, index: usize, frame: &FrameView) {
        let (rect, zoom) = (self.view.rect_to_screen(frame.rect), self.view.zoom);
        let tint = frame.color.unwrap_or(theme::TEXT_WEAK);
        let stroke = match self.context.selection.frames.contains(&frame.title) {
            true => Stroke::new(1.5, theme::ACCENT),
            false => Stroke::new(1.0, tint.gamma_multiply(0.35)),
        };
        self.painter.rect(rect, self.radius(9.0), tint.gamma_multiply(0.11), stroke, StrokeKind::Inside);
        let ink = tint.lerp_to_gamma(theme::TEXT_STRONG, 0.55);
        // Titles are how one finds one's way from afar, so they stay legible above a small frame.
        let (at, anchor) = match zoom < 0.5 {
            true => (frame.rect.min + vec2(6.0, FrameView::TITLE_HEIGHT + 4.0), Align2::LEFT_BOTTOM),
            false => (frame.rect.min + vec2(12.0, FrameView::TITLE_HEIGHT / 2.0 + 2.0), Align2::LEFT_CENTER),
        };
        // The title of a frame that runs off the left of the view stays in sight.
        let at = pos2(at.x.max(self.view.visible().left() + 12.0), at.y);
        self.text(
            at,
            anchor,
            &frame.title,
            self.font(14_f32.max(11.0 / zoom), true),
            ink,
            frame.rect.right() - at.x - 8.0,
        );
        let note = self.context.body.frames.get(&frame.title).map_or("", |frame| &frame.note);
        if !note.is_empty() && zoom >= DETAIL_ZOOM {
            let galley = self.painter.layout(
                note.to_owned(),
                self.font(12.5, false),
                theme::TEXT,
                rect.width() - 24.0 * zoom,
            );
            let mut at = rect.min + vec2(12.0, FrameView::TITLE_HEIGHT + 2.0) * zoom;
            at.x = at.x.max(
                (self.view.screen.left() + 12.0 * zoom).min(rect.right() - 12.0 * zoom - galley.size().x),
            );
            self.painter.with_clip_rect(rect.shrink(2.0)).galley(at, galley, theme::TEXT);
        }
        let is_held = self.hovered == Some(Hit::FrameCorner(index));
        for length in [5.0, 9.0] {
            let corner = rect.max - Vec2::splat(4.0);
            let stroke = Stroke::new(1.0, if is_held { ink } else { tint.gamma_multiply(0.45) });
            self.painter.line_segment([corner - Vec2::X * length, corner - Vec2::Y * length], stroke);
        }
    }

    fn stroke_route(&self, route: Route, width: f32, color: Color32) {
        let points = route.points(self.view.zoom).map(|at| self.view.to_screen(at));
        self.painter.line(points.collect(), Stroke::new((width * self.view.zoom).max(width / 2.0), color));
    }

    fn wires(&self, visible: Rect) {
        for (index, &wire) in self.scene.wires.iter().enumerate() {
            let route = self.scene.routes[index];
            if !visible.intersects(route.bounds()) {
                continue;
            }
            let color = port_color(self.scene.carried(wire.from));
            let (width, color) = match self.gesture {
                Some(Gesture::Wire(wiring)) if wiring.holds(wire.to) => continue,
                Some(Gesture::Cut { crossed, .. }) if crossed.contains(&index) => (2.0, theme::ERROR),
                Some(Gesture::Move(moving)) if moving.onto == Some(index) => (4.0, theme::ACCENT),
                _ if self.hovered == Some(Hit::Wire(index)) => {
                    (3.0, color.lerp_to_gamma(Color32::WHITE, 0.4))
                }
                _ if [wire.from, wire.to].iter().any(|end| self.scene.nodes[end.node].is_selected) => {
                    (2.4, color.lerp_to_gamma(Color32::WHITE, 0.15))
                }
                _ => {
                    // Long wires, and all wires from afar, step back so that the nodes can be read.
                    let length = remap_clamp((route.to.x - route.from.x).abs(), 400.0..=1400.0, 0.0..=0.3);
                    let distance = remap_clamp(self.view.zoom, 0.15..=0.5, 0.15..=0.0);
                    (2.0, color.lerp_to_gamma(theme::CANVAS, 0.35 + length + distance))
                }
            };
            self.stroke_route(route, width, color);
        }
    }

    fn nodes(&self, visible: Rect) {
        let problem = |id: &str| self.context.problems_in(id).map(|problem| problem.severity).min();
        let nodes = self.scene.back_to_front().filter(|(_, node)| visible.intersects(node.rect));
        let (distant, detailed): (Vec<_>, Vec<_>) = nodes.partition(|&(index, node)| {
            self.view.zoom < SOCKET_ZOOM
                && node.card.shape == veinwork_graph::Shape::Full
                && !node.is_selected
                && self.hovered.and_then(Hit::node) != Some(index)
                && problem(&node.id).is_none()
        });
        self.distant_cards(distant.into_iter().map(|(_, node)| node));
        detailed.into_iter().for_each(|(index, node)| self.node(index, node, problem(&node.id)));
    }

    fn loose_wire(&self, fixed: Socket, end: Pos2, color: Color32) {
        let start = self.scene.place(fixed);
        let route =
            if fixed.side == Side::Output { Route::direct(start, end) } else { Route::direct(end, start) };
        self.stroke_route(route, 2.4, color);
        self.painter.circle_filled(self.view.to_screen(end), 4.0 * self.view.zoom.max(0.7), color);
    }

    fn gesture(&self) {
        match self.gesture {
            Some(Gesture::Select { from, to, .. }) => {
                let rect = self.view.rect_to_screen(Rect::from_two_pos(*from, *to));
                self.painter.rect(
                    rect,
                    2,
                    theme::ACCENT.gamma_multiply(0.1),
                    (1.0, theme::ACCENT),
                    StrokeKind::Inside,
                );
            }
            Some(Gesture::Cut { path, .. }) => {
                let points: Vec<_> = path.iter().map(|&at| self.view.to_screen(at)).collect();
                self.painter.extend(Shape::dashed_line(&points, (1.5, theme::ERROR), 6.0, 4.0));
            }
            Some(Gesture::Wire(wiring)) => {
                let color = port_color(self.scene.carried(wiring.fixed));
                let (end, color) = match &wiring.landing {
                    Some((_, Err(_))) => (wiring.at, theme::ERROR),
                    Some((Target::Socket(socket), _)) => (self.scene.place(*socket), color),
                    Some((Target::NewOutput(node), _)) => {
                        let rect = self.scene.nodes[*node].rect;
                        (pos2(rect.left(), rect.bottom()), color)
                    }
                    _ => (wiring.at, color),
                };
                for &fixed in [wiring.fixed].iter().chain(wiring.readers.iter().skip(1)) {
                    self.loose_wire(fixed, end, color);
                }
            }
            _ => {}
        }
    }
}
