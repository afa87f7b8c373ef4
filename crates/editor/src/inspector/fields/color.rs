//! A colour: a swatch that opens a picker, and its hex code.

use eframe::egui::color_picker::show_color_at;
use eframe::egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use eframe::egui::{
    Color32, Mesh, Popup, PopupCloseBehavior, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};
use veinwork_graph::{Diagnostic, Input, Literal, Pair, PortType, Value, linear_from_srgb, srgb_from_linear};

use super::TextField;
use super::number::{Slider, round_to};
use crate::inspector::rows::HEIGHT;
use crate::panel::Action;
use crate::theme;

const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
const PICKER: Vec2 = vec2(220.0, 150.0);

/// A linear colour as the screen shows it.
pub fn display_color(linear: [f32; 4]) -> Color32 {
    let [r, g, b, a] = bytes(linear);
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

fn bytes(linear: [f32; 4]) -> [u8; 4] {
    let [r, g, b, a] = linear.map(f64::from);
    [srgb_from_linear(r), srgb_from_linear(g), srgb_from_linear(b), a]
        .map(|unit| (unit * 255.0).round() as u8)
}

fn hex([r, g, b, a]: [u8; 4]) -> String {
    let alpha = if a < 255 { format!("{a:02x}") } else { String::new() };
    format!("#{r:02x}{g:02x}{b:02x}{alpha}")
}

/// The linear colour that a literal spells.
pub fn linear_color(literal: &Literal) -> Option<[f32; 4]> {
    Value::parse(literal, &Input { ty: PortType::Color, ..Input::default() }).ok().map(|value| value.rgba())
}

/// Hex where that can hold the colour, and otherwise four linear numbers.
pub fn color_literal(linear: [f32; 4]) -> Literal {
    match intensity(linear) > 1.0 {
        true => linear.map(|channel| round_to(channel.into(), -4)).into(),
        false => hex(bytes(linear)).as_str().into(),
    }
}

/// By how much a colour is brighter than a screen can show; at least 1.
fn intensity([r, g, b, _]: [f32; 4]) -> f32 {
    r.max(g).max(b).max(1.0)
}

fn scaled([r, g, b, a]: [f32; 4], by: f32) -> [f32; 4] {
    [r * by, g * by, b * by, a]
}

/// Fills `width` with a swatch and, if there is room, its hex code.
pub fn color_field(
    ui: &mut Ui,
    label: &str,
    value: &Literal,
    width: f32,
    actions: &mut Vec<Action>,
) -> Option<Literal> {
    const HEX_WIDTH: f32 = 74.0;
    let linear = linear_color(value).unwrap_or(BLACK);
    let has_hex = width > HEX_WIDTH + 28.0;
    let swatch = if has_hex { width - HEX_WIDTH - ui.spacing().item_spacing.x } else { width };
    let (rect, response) = ui.allocate_exact_size(vec2(swatch, HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ColorButton, true, label));
    let shown = display_color(scaled(linear, 1.0 / intensity(linear)));
    if shown.is_opaque() {
        ui.painter().rect_filled(rect, theme::RADIUS, shown);
    } else {
        show_color_at(ui.painter(), shown, rect.shrink(1.0));
    }
    let outline = if response.hovered() { theme::TEXT } else { Color32::from_white_alpha(30) };
    ui.painter().rect_stroke(rect, theme::RADIUS, (1.0, outline), StrokeKind::Inside);
    let picked = pick_color(Popup::from_toggle_button_response(&response), value, actions);
    let typed = has_hex.then(|| hex_field(ui, &format!("{label} hex"), linear, HEX_WIDTH, actions)).flatten();
    picked.or(typed.map(color_literal)).filter(|changed| changed != value)
}

/// Shows the picker in a popup, and gives the colour picked.
pub fn pick_color(popup: Popup<'_>, value: &Literal, actions: &mut Vec<Action>) -> Option<Literal> {
    let linear = linear_color(value).unwrap_or(BLACK);
    let popup = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(4.0);
    popup.show(|ui| picker(ui, linear, actions))?.inner.map(color_literal)
}

fn hex_field(
    ui: &mut Ui,
    label: &str,
    linear: [f32; 4],
    width: f32,
    actions: &mut Vec<Action>,
) -> Option<[f32; 4]> {
    let code = hex(bytes(scaled(linear, 1.0 / intensity(linear))));
    let typed = TextField::new(ui, label, &code).width(width).show(ui).1?;
    let color = linear_color(&format!("#{}", typed.trim_start_matches('#')).as_str().into());
    if color.is_none() {
        actions.push(Action::Refuse(
            Diagnostic::error(format!("`{typed}` is not a colour")).help("type hex digits such as #c86432"),
        ));
    }
    color.map(|color| scaled(color, intensity(linear)))
}

/// Hue, saturation, value and alpha over sRGB, as paint programs have them.
fn picker(ui: &mut Ui, linear: [f32; 4], actions: &mut Vec<Action>) -> Option<[f32; 4]> {
    let gain = intensity(linear);
    let now = bytes(scaled(linear, 1.0 / gain));
    let encode = |[h, s, v, a]: [f32; 4]| {
        let [r, g, b] = rgb_from_hsv((h, s, v));
        [r, g, b, a].map(|unit| (unit * 255.0).round() as u8)
    };
    let paint = |hsva| {
        let [r, g, b, a] = encode(hsva);
        Color32::from_rgba_unmultiplied(r, g, b, a)
    };
    // A grey has no hue of its own, so the last one picked is remembered.
    let remembered = ui.data(|data| data.get_temp(ui.id())).filter(|&hsva| encode(hsva) == now);
    let before @ [mut h, mut s, mut v, mut a] = remembered.unwrap_or_else(|| {
        let [r, g, b, a] = now.map(|byte| f32::from(byte) / 255.0);
        let (h, s, v) = hsv_from_rgb([r, g, b]);
        [h, s, v, a]
    });
    ui.set_width(PICKER.x);
    ui.spacing_mut().item_spacing.y = 7.0;
    let bar = vec2(PICKER.x, 14.0);
    if let Some(at) =
        pad(ui, "Saturation and value", PICKER, vec2(s, 1.0 - v), |at| paint([h, at.x, 1.0 - at.y, 1.0]))
    {
        (s, v) = (at.x, 1.0 - at.y);
    }
    h = pad(ui, "Hue", bar, vec2(h, 0.5), |at| paint([at.x, 1.0, 1.0, 1.0])).map_or(h, |at| at.x);
    a = pad(ui, "Alpha", bar, vec2(a, 0.5), |at| paint([h, s, v, at.x])).map_or(a, |at| at.x);
    ui.horizontal(|ui| {
        let width = (PICKER.x - 2.0 * ui.spacing().item_spacing.x) / 3.0;
        for (label, unit, most) in
            [("Hue in degrees", &mut h, 360.0), ("Saturation", &mut s, 100.0), ("Value", &mut v, 100.0)]
        {
            let range = Some(Pair(0.0, most));
            let slider = Slider { label, soft: range, range, whole: true, prefix: &label[..1] };
            let changed = slider.show(ui, (f64::from(*unit) * most).round(), width, actions);
            *unit = changed.map_or(*unit, |number| (number / most) as f32);
        }
    });
    ui.data_mut(|data| data.insert_temp(ui.id(), [h, s, v, a]));
    let picked = ([h, s, v, a] != before).then(|| {
        let [r, g, b, a] = encode([h, s, v, a]).map(|byte| f64::from(byte) / 255.0);
        scaled(
            [linear_from_srgb(r), linear_from_srgb(g), linear_from_srgb(b), a].map(|unit| unit as f32),
            gain,
        )
    });
    let typed = ui.horizontal(|ui| {
        let typed = hex_field(ui, "Hex", linear, 86.0, actions);
        ui.weak("Glow").on_hover_text("Brightness beyond white, for emission");
        let slider = Slider {
            label: "Glow strength",
            soft: Some(Pair(1.0, 10.0)),
            range: Some(Pair(1.0, 1e6)),
            ..Slider::default()
        };
        let peak = linear[..3].iter().fold(1e-4, |peak, &channel| channel.max(peak));
        let glow = slider.show(ui, round_to(gain.into(), -3), ui.available_width(), actions);
        typed.or(glow.map(|glow| scaled(linear, glow as f32 / peak)))
    });
    picked.or(typed.inner)
}

/// A patch of colours with a mark on it. Points run from 0 to 1. Gives the point being pressed.
fn pad(ui: &mut Ui, label: &str, size: Vec2, mark: Vec2, color_at: impl Fn(Vec2) -> Color32) -> Option<Vec2> {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, label));
    paint_patch(ui, rect, [36, if size.y > HEIGHT { 8 } else { 1 }], &color_at);
    let at = |pointer: Pos2| ((pointer - rect.min) / size).clamp(Vec2::ZERO, Vec2::splat(1.0));
    let pressed = response.interact_pointer_pos().map(at);
    let mark = pressed.map_or(mark, |at| if size.y > HEIGHT { at } else { vec2(at.x, 0.5) });
    ui.painter().circle(rect.lerp_inside(mark), 6.0, color_at(mark).to_opaque(), (2.0, Color32::WHITE));
    ui.painter().circle_stroke(rect.lerp_inside(mark), 8.0, (1.0, Color32::from_black_alpha(140)));
    pressed
}

/// Paints smoothly varying colours over a chequerboard, from a grid of `cells`.
pub fn paint_patch(ui: &Ui, rect: Rect, [columns, rows]: [u32; 2], color_at: impl Fn(Vec2) -> Color32) {
    const SQUARE: f32 = 7.0;
    let mut mesh = Mesh::default();
    if rows == 1 {
        mesh.add_colored_rect(rect, Color32::from_gray(60));
        let count = (rect.size() / SQUARE).ceil();
        for (x, y) in
            (0..count.x as u32).flat_map(|x| (x % 2..count.y as u32).step_by(2).map(move |y| (x, y)))
        {
            let square =
                Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * SQUARE, Vec2::splat(SQUARE));
            mesh.add_colored_rect(square.intersect(rect), Color32::from_gray(110));
        }
    }
    for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
        let (at, index) =
            (vec2(column as f32 / columns as f32, row as f32 / rows as f32), mesh.vertices.len() as u32);
        mesh.colored_vertex(rect.lerp_inside(at), color_at(at));
        if row > 0 && column > 0 {
            let above = index - columns - 1;
            mesh.add_triangle(above - 1, above, index);
            mesh.add_triangle(above - 1, index, index - 1);
        }
    }
    ui.painter().add(mesh);
}
