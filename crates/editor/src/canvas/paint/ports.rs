//! Paints a node's sockets and their names. Colour and outline both tell the type.

use eframe::egui::{self, Align2, Color32, Rect, Stroke, StrokeKind, Vec2, vec2};
use veinwork_graph::{Node, PortType, Shape, Type};

use super::Pen;
use super::node::DETAIL_ZOOM;
use crate::canvas::connect::Target;
use crate::canvas::gesture::Gesture;
use crate::canvas::hit::{Hit, SOCKET_ZOOM};
use crate::canvas::scene::{NodeView, Side, Socket};
use crate::canvas::values::RowValue;
use crate::theme;
use crate::words::summary;

/// The colour of a socket or a wire. Seeds and settings, which only parameters give, share one.
pub fn port_color(ty: PortType) -> Color32 {
    ty.field_type(Type::Float).map_or(Color32::from_rgb(0xe0, 0x8a, 0xa8), theme::type_color)
}

impl Pen<'_> {
    pub(super) fn ports(&self, index: usize, view: &NodeView, node: &Node) {
        const INSET: f32 = 10.0;
        if self.view.zoom < SOCKET_ZOOM {
            return;
        }
        let has_names = view.card.shape == Shape::Full && self.view.zoom >= DETAIL_ZOOM;
        let values: Vec<_> = view.values(node).filter(|_| has_names).collect();
        values.iter().for_each(|value| self.row_value(value));
        for row in 0..view.card.inputs.len().max(view.card.outputs.len()) {
            let letters = |side| view.rows(side).get(row).map_or(0, |&port| view.port(side, port).0.len());
            // The shorter name is laid out first, and the longer gets what is left of the row.
            let sides = if letters(Side::Input) <= letters(Side::Output) {
                [Side::Input, Side::Output]
            } else {
                [Side::Output, Side::Input]
            };
            let mut room = view.rect.width() - 2.0 * INSET;
            for (turn, side) in sides.into_iter().enumerate() {
                let Some(&port) = view.rows(side).get(row) else { continue };
                let socket = Socket { node: index, side, port };
                let (is_lit, is_dim) = self.emphasis(socket);
                let (at, is_wired) = (view.row_point(side, row), view.wired.contains(&(side, port)));
                self.socket(at, view.carried(side, port), is_wired || side == Side::Output, is_lit, is_dim);
                if has_names {
                    let color = match (is_lit, is_dim, is_wired) {
                        (true, ..) => theme::TEXT_STRONG,
                        (_, true, _) => theme::CONTROL_HOVERED,
                        (.., true) => theme::TEXT,
                        _ => theme::TEXT_WEAK,
                    };
                    let (anchor, inset) = if side == Side::Input {
                        (Align2::LEFT_CENTER, INSET)
                    } else {
                        (Align2::RIGHT_CENTER, -INSET)
                    };
                    let name = view.port(side, port).0.replace('_', " ");
                    let value = values.iter().find(|value| value.rect.y_range().contains(at.y));
                    let width = match value {
                        Some(value) => value.rect.left() - at.x - INSET - 2.0,
                        None if turn == 0 => room / 2.0,
                        None => room,
                    };
                    room -=
                        self.text(at + Vec2::X * inset, anchor, &name, self.font(11.0, false), color, width)
                            + 5.0;
                }
            }
        }
    }

    fn row_value(&self, value: &RowValue<'_>) {
        let (rect, font) = (value.rect, self.font(10.5, false));
        if let Some(color) = value.color() {
            return self.swatch(rect, color);
        }
        if value.number().is_some() {
            self.painter.rect_filled(self.view.rect_to_screen(rect), self.radius(3.0), theme::WELL);
        }
        self.text(
            rect.center(),
            Align2::CENTER_CENTER,
            &summary(&value.literal),
            font,
            if value.is_set { theme::TEXT_STRONG } else { theme::TEXT_WEAK },
            rect.width(),
        );
    }

    /// Whether a socket is aimed at, and whether the wire in hand cannot end there.
    fn emphasis(&self, socket: Socket) -> (bool, bool) {
        match self.gesture {
            Some(Gesture::Wire(wiring)) => {
                let is_target =
                    matches!(wiring.landing, Some((Target::Socket(target), Ok(_))) if target == socket);
                (is_target, socket != wiring.fixed && !wiring.suits(self.scene, socket))
            }
            _ => (matches!(self.hovered, Some(Hit::Socket(own) | Hit::Row(own)) if own == socket), false),
        }
    }

    fn socket(&self, at: egui::Pos2, ty: PortType, is_solid: bool, is_lit: bool, is_dim: bool) {
        let (at, zoom) = (self.view.to_screen(at), self.view.zoom);
        let radius = (if is_lit { 6.0 } else { 4.4 } * zoom).max(if is_lit { 4.0 } else { 2.0 });
        let color = port_color(ty).lerp_to_gamma(theme::RAISED, if is_dim { 0.8 } else { 0.0 });
        let (fill, stroke) = match is_solid || is_lit || zoom < DETAIL_ZOOM {
            true => (color, Stroke::new(zoom.min(1.5), theme::CANVAS)),
            false => (theme::WELL, Stroke::new(1.4 * zoom, color)),
        };
        let radius = if fill == color { radius } else { radius - 1.4 * zoom };
        match ty.field_type(Type::Float) {
            Some(Type::Float | Type::Color) => _ = self.painter.circle(at, radius, fill, stroke),
            Some(Type::Vector) => {
                let corners =
                    [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| at + way * (radius * 1.2 + 0.6 * zoom));
                self.painter.add(egui::Shape::convex_polygon(corners.into(), fill, stroke));
            }
            carried => {
                let size = if carried.is_some() { Vec2::splat(1.9) } else { vec2(1.3, 2.0) };
                self.painter.rect(
                    Rect::from_center_size(at, size * radius),
                    self.radius(1.5),
                    fill,
                    stroke,
                    StrokeKind::Outside,
                );
            }
        }
    }
}
