//! A number to drag, or to click and type. What is typed may be arithmetic.

use eframe::egui::{Align2, CursorIcon, FontId, PointerButton, Rect, Response, Sense, Ui, WidgetInfo, vec2};
use veinwork_graph::formula::Formula;
use veinwork_graph::{Diagnostic, Input, Pair, PortType};

use super::TextField;
use crate::inspector::rows::HEIGHT;
use crate::panel::Action;
use crate::theme;
use crate::words::short_number;

/// A drag covers the soft range in no fewer points than this, however narrow the slider.
const LEAST_TRAVEL: f32 = 160.0;

#[derive(Clone, Copy, Default)]
pub struct Slider<'a> {
    /// Its name for screen readers.
    pub label: &'a str,
    /// What a drag covers. Typing may go beyond it.
    pub soft: Option<Pair>,
    /// What nothing may go beyond.
    pub range: Option<Pair>,
    pub whole: bool,
    /// A letter at its left, for one component of several.
    pub prefix: &'a str,
}

impl<'a> Slider<'a> {
    pub fn of(label: &'a str, input: &Input) -> Self {
        let whole = matches!(input.ty, PortType::Count | PortType::Seed);
        let range = if input.ty == PortType::Seed { Some(Pair(0.0, u32::MAX.into())) } else { input.range };
        let soft = input.soft.or(range.filter(|Pair(low, high)| high - low <= 1000.0));
        Self {
            label,
            soft: soft.filter(|Pair(low, high)| low < high && (high - low).is_finite()),
            range,
            whole,
            prefix: "",
        }
    }

    /// Gives the new value, if there is one.
    pub fn show(self, ui: &mut Ui, value: f64, width: f32, actions: &mut Vec<Action>) -> Option<f64> {
        let exact = value.to_string();
        let field = TextField::new(ui, self.label, &exact).width(width).centered();
        let id = field.id();
        let changed = if field.is_in_use(ui) || ui.memory(|memory| memory.has_focus(id)) {
            let typed = field.show(ui).1?;
            // Tabbing from number to number never lets go of the keyboard, and each is a step of its own.
            actions.push(Action::EndGesture);
            self.typed(&typed, actions)?
        } else {
            // It shares the field's id, so Tab arrives ready to type.
            let (rect, _) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::hover());
            let response = ui.interact(rect, id, Sense::click_and_drag());
            let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
            response.widget_info(|| WidgetInfo::slider(true, value, self.label));
            self.paint(ui, rect, value, response.hovered() || response.dragged());
            if response.clicked() {
                response.request_focus();
            }
            if response.has_focus() {
                ui.request_repaint();
            }
            self.dragged(ui, &response, value, width)?
        };
        Some(changed).filter(|&changed| changed != value)
    }

    /// The number that was typed, or else a refusal.
    pub fn typed(&self, text: &str, actions: &mut Vec<Action>) -> Option<f64> {
        typed_number(text)
            .map(|number| self.allowed(number))
            .map_err(|why| actions.push(Action::Refuse(why)))
            .ok()
    }

    /// Where a drag on `response` has taken the value.
    pub fn dragged(&self, ui: &Ui, response: &Response, value: f64, width: f32) -> Option<f64> {
        if !response.dragged_by(PointerButton::Primary) {
            return None;
        }
        // The value before it is rounded to a step, so that slow drags add up.
        let start = (value, self.soft.map(|Pair(low, high)| Pair(low.min(value), high.max(value))));
        let stored = ui.data(|data| data.get_temp(response.id)).filter(|_| !response.drag_started());
        let (unrounded, ends): (f64, Option<Pair>) = stored.unwrap_or(start);
        let (speed, step) = self.pace(width, ui.input(|input| input.modifiers.shift));
        let unrounded = within(ends, unrounded + f64::from(response.drag_delta().x) * speed);
        ui.data_mut(|data| data.insert_temp(response.id, (unrounded, ends)));
        Some(self.allowed(within(ends, round_to(unrounded, step))))
    }

    fn allowed(&self, number: f64) -> f64 {
        within(self.range, if self.whole { number.round() } else { number })
    }

    /// The change for each point dragged, and the power of ten that values snap to.
    fn pace(&self, width: f32, fine: bool) -> (f64, i32) {
        let Pair(low, high) = self.soft.unwrap_or(Pair(0.0, if self.whole { 20.0 } else { 2.0 }));
        let counts_things = low >= 1.0 && high - low >= 15.0;
        let step = ((high - low) / 40.0).log10().floor() as i32;
        let speed = (high - low) / f64::from(width.max(LEAST_TRAVEL));
        let step = if counts_things { step.max(0) } else { step };
        if fine { (speed / 10.0, step - 1) } else { (speed, step) }
    }

    fn paint(&self, ui: &Ui, rect: Rect, value: f64, is_hot: bool) {
        let painter = ui.painter().with_clip_rect(rect);
        painter.rect_filled(
            rect,
            theme::RADIUS,
            theme::WELL.lerp_to_gamma(theme::CONTROL, if is_hot { 0.35 } else { 0.0 }),
        );
        if let Some(Pair(low, high)) = self.soft {
            let x = |value: f64| {
                rect.left() + rect.width() * ((value - low) / (high - low)).clamp(0.0, 1.0) as f32
            };
            let (from, to) = (x(0.0).min(x(value)), x(0.0).max(x(value)));
            let fill = theme::ACCENT_FILL.lerp_to_gamma(theme::CONTROL, if is_hot { 0.0 } else { 0.4 });
            painter.with_clip_rect(Rect::from_x_y_ranges(from..=to, rect.y_range())).rect_filled(
                rect,
                theme::RADIUS,
                fill,
            );
        }
        let has_room = rect.width() > 44.0;
        if has_room {
            painter.text(
                rect.left_center() + vec2(5.0, 0.0),
                Align2::LEFT_CENTER,
                self.prefix,
                FontId::proportional(10.0),
                theme::TEXT_WEAK,
            );
        }
        let at = rect.center() + vec2(if has_room { 3.0 * self.prefix.len() as f32 } else { 0.0 }, 0.0);
        painter.text(
            at,
            Align2::CENTER_CENTER,
            short_number(value),
            FontId::proportional(12.5),
            theme::TEXT_STRONG,
        );
    }
}

fn within(ends: Option<Pair>, value: f64) -> f64 {
    ends.map_or(value, |Pair(low, high)| value.max(low).min(high))
}

/// The nearest multiple of a power of ten, as the number that its decimal digits spell.
pub fn round_to(value: f64, power: i32) -> f64 {
    let scale = 10_f64.powi(power.abs());
    // Adding zero turns -0 into 0.
    0.0 + if power < 0 { (value * scale).round() / scale } else { (value / scale).round() * scale }
}

fn typed_number(text: &str) -> Result<f64, Diagnostic> {
    let number = Formula::parse(&text.replace(',', "."), &[]).ok().and_then(|formula| formula.constant());
    let number = number.ok_or_else(|| {
        Diagnostic::error(format!("`{text}` is not a number"))
            .help("type a number, or arithmetic such as 1/3 or 2^4")
    })?;
    // So that 0.1 + 0.2 is stored as 0.3.
    Ok(format!("{number:.12e}").parse().unwrap_or(number))
}
