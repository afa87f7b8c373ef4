//! What lies at a point of the canvas.

use eframe::egui::{Pos2, Rect, Vec2};
use veinwork_graph::{Card, Shape};

use super::scene::{FrameView, NodeView, Scene, Side, Socket};

/// Below this zoom sockets are too small to aim at, and are not drawn.
pub const SOCKET_ZOOM: f32 = 0.22;

/// Something under the pointer, by its index in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hit {
    Socket(Socket),
    /// The name beside a socket.
    Row(Socket),
    Header(usize),
    Body(usize),
    Fold(usize),
    Wire(usize),
    Frame(usize),
    FrameCorner(usize),
}

impl Hit {
    pub fn node(self) -> Option<usize> {
        match self {
            Self::Socket(socket) | Self::Row(socket) => Some(socket.node),
            Self::Header(node) | Self::Body(node) | Self::Fold(node) => Some(node),
            Self::Wire(_) | Self::Frame(_) | Self::FrameCorner(_) => None,
        }
    }
}

impl Scene {
    /// Nodes from the back to the front, where the selected and the unfolded ones are.
    pub fn back_to_front(&self) -> impl DoubleEndedIterator<Item = (usize, &NodeView)> {
        let layer = |front| {
            self.nodes
                .iter()
                .enumerate()
                .filter(move |(_, node)| (node.unfolded || node.is_selected) == front)
        };
        layer(false).chain(layer(true))
    }

    pub fn hit(&self, at: Pos2, zoom: f32) -> Option<Hit> {
        let on_node = self.back_to_front().rev().find_map(|(index, node)| hit_node(index, node, at, zoom));
        on_node.or_else(|| self.hit_frame(at, zoom)).or_else(|| self.wire_near(at, 6.0 / zoom).map(Hit::Wire))
    }

    /// The nearest wire within `reach` of a point.
    pub fn wire_near(&self, at: Pos2, reach: f32) -> Option<usize> {
        let routes = self.routes.iter().enumerate();
        let near = routes.filter(|(_, route)| route.bounds().expand(reach).contains(at));
        let distances =
            near.flat_map(|(index, route)| route.pieces().map(move |piece| (index, distance(at, piece))));
        distances
            .filter(|(_, distance)| *distance <= reach)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }

    /// The wires that a line crosses.
    pub fn wires_across(&self, line: [Pos2; 2]) -> impl Iterator<Item = usize> {
        (0..self.wires.len()).filter(move |&index| {
            let route = self.routes[index];
            route.bounds().intersects(Rect::from_points(&line))
                && route.pieces().any(|piece| straddles(piece, line) && straddles(line, piece))
        })
    }

    /// The nodes whose middles a frame holds.
    pub fn held_by(&self, frame: usize) -> impl Iterator<Item = usize> {
        (0..self.nodes.len())
            .filter(move |&node| self.frames[frame].rect.contains(self.nodes[node].rect.center()))
    }

    /// A frame is held by its title, so that a box can be dragged out inside it; a note, anywhere.
    fn hit_frame(&self, at: Pos2, zoom: f32) -> Option<Hit> {
        self.frames.iter().enumerate().rev().find_map(|(index, frame)| {
            let is_handle = || {
                at.y < frame.rect.top() + FrameView::TITLE_HEIGHT.max(12.0 / zoom)
                    || self.held_by(index).next().is_none()
            };
            if Rect::from_center_size(frame.rect.max, Vec2::splat(26.0 / zoom)).contains(at) {
                Some(Hit::FrameCorner(index))
            } else {
                (frame.rect.contains(at) && is_handle()).then_some(Hit::Frame(index))
            }
        })
    }
}

fn hit_node(index: usize, node: &NodeView, at: Pos2, zoom: f32) -> Option<Hit> {
    let reach = (11.0 / zoom).clamp(11.0, 24.0);
    if !node.rect.expand(reach).contains(at) {
        return None;
    }
    let side = if at.x < node.rect.center().x { Side::Input } else { Side::Output };
    let rows = node.rows(side).iter().enumerate().map(|(row, &port)| (node.row_point(side, row) - at, port));
    let nearest = rows.min_by(|a, b| a.0.y.abs().total_cmp(&b.0.y.abs())).filter(|_| zoom >= SOCKET_ZOOM);
    let nearest = nearest.map(|(offset, port)| (offset, Socket { node: index, side, port }));
    let is_inside = node.rect.contains(at);
    let is_dot_middle = node.card.shape == Shape::Dot && (at.x - node.rect.center().x).abs() < 9.0;
    match nearest {
        Some((offset, socket)) if offset.length() <= reach && !is_dot_middle => Some(Hit::Socket(socket)),
        _ if !is_inside => None,
        _ if node.card.shape != Shape::Full => Some(Hit::Body(index)),
        Some((offset, socket)) if offset.y.abs() <= Card::ROW as f32 / 2.0 => Some(Hit::Row(socket)),
        _ if node.fold_strip().is_some_and(|strip| strip.contains(at)) => Some(Hit::Fold(index)),
        _ if at.y < node.picture().top() => Some(Hit::Header(index)),
        _ => Some(Hit::Body(index)),
    }
}

fn distance(at: Pos2, [from, to]: [Pos2; 2]) -> f32 {
    let share = (at - from).dot(to - from) / from.distance_sq(to).max(f32::EPSILON);
    at.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// Whether the ends of `piece` lie on opposite sides of the line through `line`.
fn straddles(piece: [Pos2; 2], [from, to]: [Pos2; 2]) -> bool {
    let [first, second] = piece.map(|end| (end - from).dot((to - from).rot90()) > 0.0);
    first != second
}
