//! One editor for each type of input. Each shows a literal and gives back a changed one.

mod color;
mod curve;
mod gradient;
mod interpolation;
mod knots;
mod number;
mod pair;
mod text;

pub use color::{color_field, display_color, pick_color};
use color::{color_literal, linear_color};
use eframe::egui::{ComboBox, Sense, Ui, WidgetInfo, WidgetType, vec2};
pub use number::Slider;
use number::round_to;
pub use text::TextField;
use veinwork_graph::{Input, Kind, Literal, Node, PortType, Space, Type, Value};

use super::Page;
use super::rows::{HEIGHT, TOOL, tool};
use crate::panel::Action;
use crate::theme::{self, icon};
use crate::words::{sentence_case, variant_input};

/// The value of a node's input, spelt as it is best edited. `generic` is the type of its generic ports.
pub fn shown_value(kind: &Kind, node: &Node, name: &str, generic: Type) -> Literal {
    let input = &kind.declaration.inputs[name];
    node.values.get(name).cloned().unwrap_or_else(|| {
        let default = input.default_literal();
        // What a colour is mixed with is a colour, but what it is multiplied by is a number.
        let joins_colors =
            input.ty == PortType::Generic && variant_input(kind).is_none() && generic >= Type::Color;
        linear_color(&default).filter(|_| joins_colors).map_or(default, color_literal)
    })
}

/// A value to edit.
pub struct Field<'a> {
    /// Its name for screen readers.
    pub label: &'a str,
    pub input: &'a Input,
    pub value: &'a Literal,
    /// The node that it belongs to, whose choices say how stops and points are joined.
    pub owner: Option<(&'a Kind, &'a Node)>,
}

impl Field<'_> {
    fn choice(&self, name: &str) -> &str {
        let value = self.owner.and_then(|(kind, node)| {
            node.values.get(name).or(kind.declaration.inputs.get(name)?.default.as_ref())
        });
        value.and_then(Literal::as_text).unwrap_or_default()
    }

    /// The type that its literal has at a generic input.
    pub fn spelt_type(&self) -> Type {
        let generic = Input { ty: PortType::Generic, ..Input::default() };
        Value::parse(self.value, &generic).ok().and_then(|value| value.field_type()).unwrap_or(Type::Float)
    }

    /// Its value as a number, a vector or a colour.
    pub fn respelt(&self, ty: Type) -> Literal {
        let color @ [r, g, b, _] = linear_color(self.value).unwrap_or_default();
        match ty {
            Type::Float => round_to(((r + g + b) / 3.0).into(), -3).into(),
            Type::Vector => [r, g, b].map(|number| round_to(number.into(), -3)).into(),
            Type::Color | Type::Material => color_literal(color),
        }
    }
}

impl Page<'_> {
    /// Shows the editor in a row's `control`, or if it needs the whole width `below` the row.
    pub(super) fn field(&mut self, control: &mut Ui, below: &mut Ui, field: &Field<'_>) -> Option<Literal> {
        let Field { label, input, value, .. } = *field;
        // What the input cannot take is reported with its node; here the default stands in for it.
        let default = input.default_literal();
        let is_valid = Value::parse(value, &Input { range: None, ..input.clone() }).is_ok()
            || input.ty == PortType::Formula;
        let value = if is_valid { value } else { &default };
        let field = &Field { value, ..*field };
        let (ui, slider) = (control, Slider::of(label, input));
        let width = ui.available_width();
        let beside_tool = width - TOOL - ui.spacing().item_spacing.x;
        let number = value.as_number().unwrap_or(0.0);
        match input.ty {
            PortType::Float | PortType::Count => slider.show(ui, number, width, self.actions).map(Into::into),
            PortType::Seed => {
                let typed = slider.show(ui, number, beside_tool, self.actions);
                let rolled = tool(ui, icon::DICE_FIVE, &format!("Roll {label}")).clicked().then(|| {
                    let rolls = std::iter::repeat_with(|| f64::from(fastrand::u32(1..100_000)));
                    rolls.into_iter().find(|&roll| roll != number).unwrap_or_default()
                });
                typed.or(rolled).map(Into::into)
            }
            PortType::Vector | PortType::Position => self.vector(ui, field),
            PortType::Color | PortType::Material => color_field(ui, label, value, width, self.actions),
            PortType::Generic => {
                let (changed, glyph, other, noun) = match field.spelt_type() {
                    Type::Float => (
                        slider.show(ui, number, beside_tool, self.actions).map(Into::into),
                        icon::PALETTE,
                        Type::Color,
                        "colour",
                    ),
                    Type::Vector => return self.vector(ui, field),
                    _ => (
                        color_field(ui, label, value, beside_tool, self.actions),
                        icon::HASH,
                        Type::Float,
                        "number",
                    ),
                };
                changed.or(tool(ui, glyph, &format!("Make {label} a {noun}"))
                    .clicked()
                    .then(|| field.respelt(other)))
            }
            PortType::Toggle => switch(ui, label, *value == true.into()).map(Into::into),
            PortType::Choice => choose(
                ui,
                label,
                value.as_text().unwrap_or_default(),
                input.choices.iter().map(String::as_str),
            )
            .map(Into::into),
            PortType::Stops => gradient::gradient(below, field, self.actions),
            PortType::Curve => curve::curve(below, field, self.actions),
            PortType::Formula => {
                let text = value.as_text().map_or_else(|| value.to_string(), str::to_owned);
                TextField::new(below, label, &text).show(below).1.map(|text| text.as_str().into())
            }
            PortType::Image => self.image(ui, field, beside_tool),
            PortType::Name => {
                let names = self.context.body.parameters.keys().map(String::as_str);
                choose(ui, label, value.as_text().unwrap_or_default(), names).map(Into::into)
            }
        }
    }

    /// One slider while the components are tied together, which is how a lone number is spelt.
    fn vector(&mut self, ui: &mut Ui, field: &Field<'_>) -> Option<Literal> {
        let Field { label, input, value, .. } = *field;
        let (slider, gap) = (Slider::of(label, input), ui.spacing().item_spacing.x);
        let width = ui.available_width() - TOOL;
        let is_solid = self.context.document.space == Space::Solid;
        if let Some(number) = value.as_number() {
            let changed = slider.show(ui, number, width - gap, self.actions).map(Into::into);
            let untied = tool(ui, icon::LINK_SIMPLE, &format!("Set each axis of {label}")).clicked();
            return changed
                .or(untied.then(|| Literal::List(vec![number.into(); if is_solid { 3 } else { 2 }])));
        }
        let parsed = Value::parse(value, &Input { range: None, ..input.clone() }).ok()?;
        let count = if is_solid || value.as_list().is_none_or(|items| items.len() > 2) { 3 } else { 2 };
        let mut numbers: Vec<Literal> =
            parsed.components().iter().take(count).map(|&number| number.into()).collect();
        let mut is_changed = false;
        for (number, prefix) in numbers.iter_mut().zip(["x", "y", "z"]) {
            let slider = Slider { label: &format!("{label} {prefix}"), prefix, ..slider };
            if let Some(changed) =
                slider.show(ui, number.as_number().unwrap_or(0.0), width / count as f32 - gap, self.actions)
            {
                (*number, is_changed) = (changed.into(), true);
            }
        }
        let tied = tool(ui, icon::LINK_SIMPLE_BREAK, &format!("Use one number for {label}")).clicked();
        if tied { Some(numbers.swap_remove(0)) } else { is_changed.then_some(Literal::List(numbers)) }
    }

    fn image(&mut self, ui: &mut Ui, field: &Field<'_>, width: f32) -> Option<Literal> {
        let path = TextField::new(ui, field.label, field.value.as_text().unwrap_or_default())
            .hint("image.png")
            .width(width);
        let (id, typed) = (path.id(), path.show(ui).1);
        if tool(ui, icon::FOLDER_OPEN, &format!("Browse for {}", field.label)).clicked() {
            self.state.wanted_image = Some((id, None));
            self.actions.push(Action::AskForImage);
        }
        let answered = self.state.wanted_image.take_if(|(asker, path)| *asker == id && path.is_some());
        let picked = answered.and_then(|(_, path)| Some(self.context.image_path(&path?)));
        typed.or(picked).map(|path| path.as_str().into())
    }
}

/// A drop-down that fills the row, and the option newly chosen from it.
pub fn choose<'a>(
    ui: &mut Ui,
    label: &str,
    chosen: &str,
    options: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let menu = ComboBox::from_id_salt(label).width(ui.available_width()).height(420.0).truncate();
    let shown = menu.selected_text(sentence_case(chosen)).show_ui(ui, |ui| {
        let clicked = options.filter(|option| {
            ui.selectable_label(option.eq_ignore_ascii_case(chosen), sentence_case(option)).clicked()
        });
        clicked.last()
    });
    shown.response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, label));
    shown.inner.flatten().filter(|option| *option != chosen)
}

/// An on and off switch, and its new state.
pub fn switch(ui: &mut Ui, label: &str, on: bool) -> Option<bool> {
    let (rect, response) = ui.allocate_exact_size(vec2(30.0, HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, on, label));
    let track = rect.shrink2(vec2(0.0, 3.0));
    ui.painter().rect_filled(track, 8, if on { theme::ACCENT_FILL } else { theme::WELL });
    let knob = if on { track.right_center() - vec2(8.0, 0.0) } else { track.left_center() + vec2(8.0, 0.0) };
    let is_bright = on || response.hovered() || response.has_focus();
    ui.painter().circle_filled(knob, 5.5, if is_bright { theme::TEXT_STRONG } else { theme::TEXT_WEAK });
    response.clicked().then_some(!on)
}
