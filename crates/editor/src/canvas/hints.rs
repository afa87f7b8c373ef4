//! Words about what is on the canvas: tooltips, why a wire cannot connect, and accessibility labels.

use eframe::egui::{
    CursorIcon, Id, PopupAnchor, Rect, Response, RichText, Sense, Tooltip, Ui, Vec2, WidgetInfo, WidgetType,
};
use veinwork_graph::{Shape, Type};

use super::Canvas;
use super::connect::Target;
use super::gesture::Gesture;
use super::hit::Hit;
use super::paint::{badges, heading, port_color, settings};
use super::scene::{FrameView, NodeView, Side, Socket};
use crate::panel::Context;
use crate::problem::show_problem;
use crate::theme::{self, icon};
use crate::words::{sentence_case, title_of};

impl Canvas {
    /// Tells assistive technology, if any is listening, of the nodes, sockets and wires in sight.
    pub(super) fn label_for_screen_readers(&self, ui: &Ui, canvas: &Response, context: &Context<'_>) {
        canvas.widget_info(|| WidgetInfo::labeled(WidgetType::Panel, true, "Canvas"));
        if ui.ctx().accesskit_node_builder(canvas.id, |_| ()).is_none() {
            return;
        }
        let (scene, visible) = (&self.scene, self.view.visible());
        let label = |rect: Rect, text: String| {
            if visible.intersects(rect) {
                let response =
                    ui.interact(self.view.rect_to_screen(rect), canvas.id.with(&text), Sense::hover());
                response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &text));
            }
        };
        let spot = |at| Rect::from_center_size(at, Vec2::splat(8.0));
        for frame in &scene.frames {
            label(
                frame.rect.with_max_y(frame.rect.top() + FrameView::TITLE_HEIGHT),
                format!("Frame {}", frame.title),
            );
        }
        for view in scene.nodes.iter().filter(|view| visible.intersects(view.rect)) {
            let id = &view.id;
            label(view.rect, format!("Node {id}"));
            for (side, word) in [(Side::Input, "Input"), (Side::Output, "Output")] {
                for (row, &port) in view.rows(side).iter().enumerate() {
                    label(
                        spot(view.row_point(side, row)),
                        format!("{word} {id}.{}", view.port(side, port).0),
                    );
                }
            }
            for value in view.values(&context.body.nodes[id]) {
                label(value.rect, format!("Value of {id}.{}", value.name));
            }
            if let Some(strip) = view.fold_strip() {
                label(strip, format!("{} sockets of {id}", if view.unfolded { "Fewer" } else { "More" }));
            }
            let worst = context.problems_in(id).map(|problem| problem.severity).min();
            for (_, _, meaning) in badges(&context.body.nodes[id], worst, context.notes_of(id)) {
                label(view.picture(), format!("{id}: {meaning}"));
            }
        }
        for (wire, route) in scene.wires.iter().zip(&scene.routes) {
            label(spot(route.middle()), format!("Wire to {}", scene.link(wire.to)));
        }
    }

    /// Shows a tooltip for what the pointer rests on, or for the wire in hand.
    pub(super) fn explain(&self, ui: &Ui, hovered: Option<Hit>, context: &Context<'_>) {
        if let Some(Gesture::Wire(wiring)) = &self.gesture {
            let beside_pointer = || {
                Tooltip::always_open(
                    ui.ctx().clone(),
                    ui.layer_id(),
                    ui.id().with("wire"),
                    PopupAnchor::Pointer,
                )
                .gap(18.0)
            };
            match &wiring.landing {
                Some((_, Err(why))) => _ = beside_pointer().show(|ui| show_problem(ui, why, false)),
                Some((Target::NewOutput(_), _)) => {
                    _ = beside_pointer().show(|ui| ui.label("New output of the group"))
                }
                _ => {}
            }
        }
        let (Some(hit), Some(at)) = (hovered, self.pointer) else { return };
        let tooltip = |rect: Rect, contents: &dyn Fn(&mut Ui)| {
            let rect = self.view.rect_to_screen(rect).intersect(self.view.screen);
            ui.interact(rect, Id::new((context.tab, hit)), Sense::hover()).on_hover_ui_at_pointer(contents);
        };
        match hit {
            Hit::Socket(socket) | Hit::Row(socket) => {
                tooltip(Rect::from_center_size(at, Vec2::splat(8.0)), &|ui| self.describe_socket(ui, socket));
            }
            _ if let Some((_, value)) = self.value_at(at, context) => {
                ui.ctx().set_cursor_icon(match value.number() {
                    Some(_) => CursorIcon::ResizeHorizontal,
                    None => CursorIcon::PointingHand,
                })
            }
            Hit::Header(node) | Hit::Body(node) => {
                let view = &self.scene.nodes[node];
                // Over the rest of a thumbnail a tooltip would only be in the way.
                let is_telling = view.card.shape != Shape::Full || at.y < view.picture().top() + 28.0;
                if is_telling || context.problems_in(&view.id).next().is_some() {
                    tooltip(view.rect, &|ui| describe_node(ui, view, context));
                }
            }
            Hit::Fold(_) => ui.ctx().set_cursor_icon(CursorIcon::PointingHand),
            Hit::FrameCorner(_) => ui.ctx().set_cursor_icon(CursorIcon::ResizeNwSe),
            Hit::Wire(_) | Hit::Frame(_) => {}
        }
    }

    fn describe_socket(&self, ui: &mut Ui, socket: Socket) {
        let (name, _, help) = self.scene.nodes[socket.node].port(socket.side, socket.port);
        let carried = self.scene.carried(socket);
        ui.horizontal(|ui| {
            ui.strong(sentence_case(name));
            let ty = carried
                .field_type(Type::Float)
                .map_or_else(|| format!("{carried:?}").to_lowercase(), |ty| ty.to_string());
            ui.colored_label(port_color(carried), ty);
        });
        if !help.is_empty() {
            ui.label(help);
        }
    }
}

fn describe_node(ui: &mut Ui, view: &NodeView, context: &Context<'_>) {
    ui.strong(format!("{} · {}", title_of(&view.kind), view.id));
    let node = &context.body.nodes[&view.id];
    let formula = Some(heading(&view.kind, node)).filter(|heading| heading.starts_with('='));
    for line in formula.into_iter().chain(settings(view, node)) {
        ui.colored_label(theme::ACCENT, line);
    }
    if !view.kind.declaration.help.is_empty() {
        ui.label(&view.kind.declaration.help);
    }
    context.problems_in(&view.id).take(4).for_each(|problem| show_problem(ui, problem, true));
    let notes = context.notes_of(&view.id);
    for (glyph, color, meaning) in badges(node, None, notes) {
        ui.colored_label(color, format!("{glyph} {meaning}"));
    }
    if let Some(notes) = notes.filter(|notes| notes.cost > 0.0) {
        let text = format!(
            "{} {:.0}% of the material's work, about {:.0} operations a pixel",
            icon::GAUGE,
            notes.cost_share * 100.0,
            notes.cost
        );
        ui.label(RichText::new(text).color(theme::TEXT_WEAK));
    }
}
