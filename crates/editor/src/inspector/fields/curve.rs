//! The points of a curve: press to add one, drag to move it, right-click to remove it.

use eframe::egui::emath::RectTransform;
use eframe::egui::{PointerButton, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};
use veinwork_graph::{Literal, Pair};

use super::Field;
use super::interpolation::interpolate;
use super::knots::Knots;
use super::number::{Slider, round_to};
use crate::inspector::rows::{TOOL, line, tool};
use crate::panel::Action;
use crate::theme::{self, icon};

pub fn curve(ui: &mut Ui, field: &Field<'_>, actions: &mut Vec<Action>) -> Option<Literal> {
    let (id, label) = (ui.id().with(field.label), field.label);
    let before = Knots::load(ui, id, field.value)?;
    let mut knots = before.clone();
    let point = |(x, y): &(f64, Literal)| pos2(*x as f32, y.as_number().unwrap_or(0.0) as f32);
    let size = vec2(ui.available_width(), (ui.available_width() * 0.65).min(220.0));
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, label));
    let unit = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    let shown = before.list.iter().fold(unit, |shown, knot| shown.union(Rect::from_pos(point(knot))));
    let plot = rect.shrink(8.0);
    let to_screen = RectTransform::from_to(shown, Rect::from_min_max(plot.left_bottom(), plot.right_top()));

    if let Some(pointer) = response.interact_pointer_pos() {
        let at = to_screen.inverse() * plot.clamp(pointer);
        let [x, y] = [at.x, at.y].map(|number| round_to(number.into(), -3));
        let grab = |knots: &mut Knots| {
            knots.select_nearest(10.0, |knot| (to_screen * point(knot)).distance(pointer))
        };
        if response.secondary_clicked() && grab(&mut knots) {
            knots.remove_selected();
        } else if ui.input(|input| input.pointer.primary_pressed()) {
            if !grab(&mut knots) {
                knots.add(x, y.into());
            }
        } else if response.dragged_by(PointerButton::Primary) {
            knots.list[knots.selected].1 = y.into();
            knots.move_selected(x);
        }
    }

    let painter = ui.painter();
    painter.rect_filled(rect, theme::RADIUS, theme::WELL);
    for quarter in 0..=4 {
        let at = to_screen * pos2(quarter as f32 / 4.0, quarter as f32 / 4.0);
        painter.hline(plot.x_range(), at.y, (1.0, theme::RAISED));
        painter.vline(at.x, plot.y_range(), (1.0, theme::RAISED));
    }
    let points = knots.points();
    let interpolation =
        Some(field.choice("interpolation")).filter(|choice| !choice.is_empty()).unwrap_or("spline");
    let path = (0..=200).map(|step| shown.left() + shown.width() * step as f32 / 200.0);
    painter.line(
        path.map(|x| to_screen * pos2(x, interpolate(&points, x, interpolation))).collect(),
        (1.8, theme::ACCENT),
    );
    for (index, knot) in knots.list.iter().enumerate() {
        let fill = if index == knots.selected { theme::TEXT_STRONG } else { theme::WELL };
        painter.circle(to_screen * point(knot), 3.5, fill, (1.5, theme::TEXT_STRONG));
    }

    let mut ui = line(ui);
    let width = (ui.available_width() - TOOL) / 2.0 - ui.spacing().item_spacing.x;
    let (x, y) = (knots.list[knots.selected].0, knots.list[knots.selected].1.as_number().unwrap_or(0.0));
    let [x, y] = [("x", x), ("y", y)].map(|(prefix, value)| {
        let slider = Slider {
            label: &format!("{label} {prefix}"),
            soft: Some(Pair(0.0, 1.0)),
            prefix,
            ..Slider::default()
        };
        slider.show(&mut ui, value, width, actions)
    });
    if let Some(y) = y {
        knots.list[knots.selected].1 = y.into();
    }
    if let Some(x) = x {
        knots.move_selected(x);
    }
    if tool(&mut ui, icon::TRASH, "Remove this point").clicked() {
        knots.remove_selected();
    }
    knots.finish(&ui, id, &before)
}
