//! The stops of a ramp: press the bar to add one, drag to move it, right-click to remove it.

use eframe::egui::{
    Button, Color32, PointerButton, Popup, Rect, Sense, Shape, StrokeKind, Ui, WidgetInfo, WidgetType, pos2,
    vec2,
};
use veinwork_graph::{Literal, Pair};

use super::Field;
use super::color::{color_field, color_literal, display_color, linear_color, paint_patch};
use super::interpolation::Ramp;
use super::knots::Knots;
use super::number::{Slider, round_to};
use crate::inspector::rows::{TOOL, line, tool};
use crate::panel::Action;
use crate::theme::{self, icon};

const BAR: f32 = 28.0;
const HANDLE: f32 = 16.0;

/// Evenly spaced colours to start from.
const STARTERS: [(&str, &[&str]); 7] = [
    ("Black to white", &["#000000", "#ffffff"]),
    ("Clay", &["#4a2118", "#8c3f28", "#b5663e", "#d9a273"]),
    ("Stone", &["#2c2b2a", "#5f5b55", "#938d82", "#c9c4b8"]),
    ("Wood", &["#2e1a0e", "#6b4020", "#a06d3a", "#cfa56c"]),
    ("Moss", &["#141d0d", "#34491a", "#6a8030", "#b4b869"]),
    ("Fire", &["#000000", "#7a0c02", "#f25a05", "#ffc933", "#fffbe6"]),
    ("Glass", &["#1438a8", "#0f8f8a", "#3f9b2a", "#f0b81c", "#d42a1e", "#7d1f96"]),
];

pub fn gradient(ui: &mut Ui, field: &Field<'_>, actions: &mut Vec<Action>) -> Option<Literal> {
    let (id, label) = (ui.id().with(field.label), field.label);
    let before = Knots::load(ui, id, field.value)?;
    let mut knots = before.clone();
    let ramp = Ramp::new(&knots, field.choice("interpolation"), field.choice("color_space"));
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), BAR + HANDLE + 2.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, label));
    let bar = rect.shrink2(vec2(6.0, 0.0)).with_max_y(rect.top() + BAR);
    let (low, high) = (before.list[0].0.min(0.0), before.list[before.list.len() - 1].0.max(1.0));
    let x_of = |at: f64| bar.left() + bar.width() * ((at - low) / (high - low)) as f32;
    let at_share = |share: f32| low + (high - low) * f64::from(share.clamp(0.0, 1.0));

    if let Some(pointer) = response.interact_pointer_pos() {
        let at = round_to(at_share((pointer.x - bar.left()) / bar.width()), -3);
        let grab = |knots: &mut Knots| knots.select_nearest(8.0, |knot| (x_of(knot.0) - pointer.x).abs());
        if response.secondary_clicked() && grab(&mut knots) {
            knots.remove_selected();
        } else if ui.input(|input| input.pointer.primary_pressed()) {
            if !grab(&mut knots) {
                knots.add(at, color_literal(ramp.color_at(at as f32)));
            }
        } else if response.dragged_by(PointerButton::Primary) {
            knots.move_selected(at);
        }
    }

    paint_patch(ui, bar, [bar.width().max(1.0) as u32, 1], |at| {
        display_color(ramp.color_at(at_share(at.x) as f32))
    });
    ui.painter().rect_stroke(bar, 2, (1.0, theme::BORDER), StrokeKind::Outside);
    for index in (0..knots.list.len()).filter(|&index| index != knots.selected).chain([knots.selected]) {
        let (at, color) = &knots.list[index];
        let fill = linear_color(color).map_or(Color32::BLACK, |[r, g, b, _]| display_color([r, g, b, 1.0]));
        let outline =
            if index == knots.selected { theme::TEXT_STRONG } else { theme::TEXT_WEAK.gamma_multiply(0.8) };
        let tip = pos2(x_of(*at), bar.bottom() - 2.0);
        let body = Rect::from_min_size(tip + vec2(-6.5, 6.0), vec2(13.0, 13.0));
        ui.painter().add(Shape::convex_polygon(
            vec![tip, body.right_top() + vec2(-1.0, 1.0), body.left_top() + vec2(1.0, 1.0)],
            outline,
            (0.0, outline),
        ));
        ui.painter().rect(body, 3, fill, (1.5, outline), StrokeKind::Inside);
    }

    let mut ui = line(ui);
    let slider =
        Slider { label: &format!("{label} position"), soft: Some(Pair(low, high)), ..Slider::default() };
    if let Some(at) = slider.show(&mut ui, knots.list[knots.selected].0, 62.0, actions) {
        knots.move_selected(at);
    }
    let width = ui.available_width() - 2.0 * TOOL - 2.0 * ui.spacing().item_spacing.x;
    let color = &mut knots.list[knots.selected].1;
    if let Some(changed) = color_field(&mut ui, &format!("{label} color"), color, width, actions) {
        *color = changed;
    }
    if tool(&mut ui, icon::TRASH, "Remove this stop").clicked() {
        knots.remove_selected();
    }
    Popup::menu(&tool(&mut ui, icon::SWATCHES, "Gradient tools"))
        .style(theme::menu_style)
        .show(|ui| tools(ui, &mut knots, low + high));
    knots.finish(&ui, id, &before)
}

fn tools(ui: &mut Ui, knots: &mut Knots, sum_of_ends: f64) {
    let spread = |knots: &mut Knots| {
        let last = (knots.list.len() - 1).max(1) as f64;
        knots
            .list
            .iter_mut()
            .enumerate()
            .for_each(|(index, knot)| knot.0 = round_to(index as f64 / last, -3));
    };
    if ui.button("Reverse").clicked() {
        knots.list.reverse();
        knots.list.iter_mut().for_each(|knot| knot.0 = round_to(sum_of_ends - knot.0, -6));
    }
    if ui.button("Space evenly").clicked() {
        spread(knots);
    }
    ui.separator();
    for (name, colors) in STARTERS {
        let mut starter =
            Knots { list: colors.iter().map(|&color| (0.0, color.into())).collect(), selected: 0 };
        spread(&mut starter);
        let response = ui.add(Button::new(name).min_size(vec2(210.0, 0.0)));
        let (ramp, rect) = (Ramp::new(&starter, "", ""), response.rect.shrink(4.0));
        paint_patch(ui, rect.with_min_x(rect.right() - 90.0), [30, 1], |at| {
            display_color(ramp.color_at(at.x))
        });
        if response.clicked() {
            *knots = starter;
        }
    }
}
