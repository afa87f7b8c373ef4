//! Paints one node: a card, a pill or a dot.

use eframe::egui::epaint::RectShape;
use eframe::egui::{Align2, Color32, CornerRadius, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use veinwork_graph::{Card, Input, Literal, Node, Role, Severity, Shape, Value};

use super::captions::{heading, subheading};
use super::{Pen, port_color};
use crate::canvas::hit::Hit;
use crate::canvas::scene::{NodeView, Side};
use crate::inspector::display_color;
use crate::theme::{self, icon};
use crate::words::summary;

/// Below these zooms there is room for a title only, and then for no text.
pub const DETAIL_ZOOM: f32 = 0.5;
const TITLE_ZOOM: f32 = 0.28;
const CORNER: f32 = 7.0;
const PADDING: f32 = 9.0;

/// The colours of a card's header, of the space for its thumbnail, and of the thumbnail's tint.
pub fn card_colors(view: &NodeView, node: &Node) -> [Color32; 3] {
    let (header, tint) = match node.muted {
        true => (theme::CONTROL, Color32::from_gray(90)),
        false => (theme::category_color(&view.kind.declaration.category), Color32::WHITE),
    };
    [header, theme::PANEL.lerp_to_gamma(header, 0.12), tint]
}

impl Pen<'_> {
    pub(super) fn node(&self, index: usize, view: &NodeView, problem: Option<Severity>) {
        let node = &self.context.body.nodes[&view.id];
        let rect = self.view.rect_to_screen(view.rect);
        let is_hovered = self.hovered.and_then(Hit::node) == Some(index);
        let outline = match problem {
            _ if view.is_selected && self.context.selection.active.as_ref() == Some(&view.id) => {
                Some(Stroke::new(2.0, theme::TEXT_STRONG))
            }
            _ if view.is_selected => Some(Stroke::new(2.0, theme::ACCENT)),
            Some(Severity::Error) => Some(Stroke::new(1.5, theme::ERROR)),
            _ => is_hovered.then(|| Stroke::new(1.0, theme::TEXT_WEAK)),
        };
        let radius =
            self.radius(if view.card.shape == Shape::Full { CORNER } else { view.rect.height() / 2.0 });
        match view.card.shape {
            Shape::Full => self.card(index, view, node, rect),
            Shape::Pill => self.pill(view, node, rect, radius),
            Shape::Dot => {
                let color = port_color(view.generic.into());
                self.painter.hline(rect.x_range(), rect.center().y, (2.0 * self.view.zoom, color));
                self.painter.circle(
                    rect.center(),
                    (5.5 * self.view.zoom).max(2.0),
                    color,
                    (1.0, theme::CANVAS),
                );
            }
        }
        if let Some(outline) = outline {
            self.painter.rect_stroke(rect, radius, outline, StrokeKind::Outside);
        }
        if view.card.shape != Shape::Dot || is_hovered {
            self.ports(index, view, node);
        }
        if view.card.shape == Shape::Full && self.view.zoom >= TITLE_ZOOM {
            self.badges(view, node, problem, is_hovered);
        }
    }

    fn card(&self, index: usize, view: &NodeView, node: &Node, rect: Rect) {
        let (zoom, radius) = (self.view.zoom, self.radius(CORNER));
        if zoom >= DETAIL_ZOOM {
            let shadow = RectShape::filled(
                rect.translate(vec2(0.0, 3.0 * zoom)),
                radius,
                Color32::from_black_alpha(110),
            );
            self.painter.add(shadow.with_blur_width(14.0 * zoom));
        }
        self.painter.rect_filled(rect, radius, theme::RAISED);
        let picture = self.view.rect_to_screen(view.picture());
        let [color, backdrop, tint] = card_colors(view, node);
        self.painter.rect_filled(
            rect.with_max_y(picture.top()),
            CornerRadius { sw: 0, se: 0, ..radius },
            color,
        );
        self.painter.rect_filled(picture, 0, backdrop);
        if let Some(thumbnail) = self.context.thumbnails.get(&view.id) {
            self.painter
                .add(RectShape::filled(picture, 0, tint).with_texture(thumbnail.texture, thumbnail.uv));
        }
        if zoom < TITLE_ZOOM {
            return;
        }

        let (left, width) = (view.rect.left() + PADDING, view.rect.width() - 2.0 * PADDING);
        let line = |y: f32| pos2(left, view.rect.top() + y);
        if zoom < DETAIL_ZOOM {
            // Authors name nodes for what they are for, which says more from afar than their kind.
            let font = self.font(9.0 / zoom, true);
            self.text(
                line(Card::HEADER as f32 / 2.0),
                Align2::LEFT_CENTER,
                &view.id,
                font,
                theme::TEXT_STRONG,
                width,
            );
            return;
        }
        let is_group = view.kind.role == Role::Group;
        let title = heading(&view.kind, node);
        let title_width = width - if is_group { 16.0 } else { 0.0 };
        self.text(
            line(11.5),
            Align2::LEFT_CENTER,
            &title,
            self.font(12.0, true),
            theme::TEXT_STRONG,
            title_width,
        );
        let faint = color.lerp_to_gamma(theme::TEXT_STRONG, 0.68);
        self.text(
            line(25.0),
            Align2::LEFT_CENTER,
            &subheading(view, node),
            self.font(10.5, false),
            faint,
            width,
        );
        if is_group {
            self.text(
                line(12.0) + Vec2::X * width,
                Align2::RIGHT_CENTER,
                icon::STACK,
                self.font(13.0, false),
                faint,
                width,
            );
        }
        if let Some(strip) = view.fold_strip() {
            let color =
                if self.hovered == Some(Hit::Fold(index)) { theme::TEXT_STRONG } else { theme::TEXT_WEAK };
            let text = match view.unfolded {
                true => icon::CARET_UP.to_owned(),
                false => format!("{} more {}", view.card.folded, icon::CARET_DOWN),
            };
            self.text(
                strip.center() - Vec2::Y,
                Align2::CENTER_CENTER,
                &text,
                self.font(9.5, false),
                color,
                width,
            );
        }
    }

    fn pill(&self, view: &NodeView, node: &Node, rect: Rect, radius: CornerRadius) {
        let fill = theme::category_color(&view.kind.declaration.category).lerp_to_gamma(theme::RAISED, 0.35);
        self.painter.rect_filled(rect, radius, fill);
        if self.view.zoom < TITLE_ZOOM {
            return;
        }
        let name = node.parameter().unwrap_or("no parameter");
        let (start, end) =
            (view.rect.left_center() + Vec2::X * 11.0, view.row_point(Side::Output, 0) - Vec2::X * 11.0);
        let mut room = end.x - start.x;
        // A group's input has the value of each instance, not its default.
        let parameter = self.context.body.parameters.get(name).filter(|_| self.context.instances.is_empty());
        if let Some(parameter) = parameter.filter(|_| self.view.zoom >= DETAIL_ZOOM) {
            room -= 5.0 + self.value(end, &parameter.default_literal(), parameter, 44.0);
        }
        self.text(start, Align2::LEFT_CENTER, name, self.font(11.0, true), theme::TEXT_STRONG, room);
    }

    /// A value as a swatch or a few characters that end at a point. Returns its width.
    fn value(&self, end: Pos2, literal: &Literal, input: &Input, room: f32) -> f32 {
        let Ok(Value::Color(color)) = Value::parse(literal, input) else {
            return self.text(
                end,
                Align2::RIGHT_CENTER,
                &summary(literal),
                self.font(10.5, false),
                theme::TEXT,
                room,
            );
        };
        let swatch = Rect::from_center_size(end - Vec2::X * 10.0, vec2(20.0, 12.0));
        self.swatch(swatch, color);
        swatch.width()
    }

    pub(super) fn swatch(&self, rect: Rect, color: [f32; 4]) {
        let (rect, outline) = (self.view.rect_to_screen(rect), (1.0, Color32::from_white_alpha(40)));
        self.painter.rect(rect, self.radius(3.0), display_color(color), outline, StrokeKind::Inside);
    }
}
