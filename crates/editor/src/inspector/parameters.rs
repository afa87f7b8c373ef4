//! The list of a material's parameters, or of a kind's inputs.

use eframe::egui::{Frame, Margin, Popup, Ui};
use veinwork_graph::{Input, Pair, PortType, Scope};

use super::Page;
use super::fields::Field;
use super::rows::{Row, button, menu, note, text_row, tool};
use crate::panel::{Action, Context, Selection};
use crate::theme::{self, icon};
use crate::words::sentence_case;

/// What each type is called in menus, and as a new port. Only a kind's input may be of the last three.
pub const TYPES: [(&str, PortType); 13] = [
    ("number", PortType::Float),
    ("vector", PortType::Vector),
    ("color", PortType::Color),
    ("seed", PortType::Seed),
    ("count", PortType::Count),
    ("toggle", PortType::Toggle),
    ("choice", PortType::Choice),
    ("gradient", PortType::Stops),
    ("curve", PortType::Curve),
    ("image", PortType::Image),
    ("position", PortType::Position),
    ("material", PortType::Material),
    ("any", PortType::Generic),
];

fn fresh_input(ty: PortType) -> Input {
    let mut input = Input { ty, ..Input::default() };
    match ty {
        PortType::Float | PortType::Generic => {
            (input.default, input.soft) = (Some(0.5.into()), Some(Pair(0.0, 1.0)))
        }
        PortType::Color => input.default = Some("#bcbcbc".into()),
        PortType::Count => (input.default, input.range) = (Some(1.into()), Some(Pair(1.0, 16.0))),
        PortType::Choice => input.choices = vec!["first".into(), "second".into()],
        _ => {}
    }
    input
}

impl Page<'_> {
    pub(super) fn parameters(&mut self, ui: &mut Ui, scope: &Scope) {
        let (Some(body), library) = (self.context.document.body(scope), self.context.library) else { return };
        for name in body.parameters.keys() {
            ui.push_id(name, |ui| self.parameter(ui, scope, name, false));
        }
        let (title, types) = if *scope == Scope::Material {
            ("Add parameter", &TYPES[..10])
        } else {
            ("Add input", &TYPES[..])
        };
        Popup::menu(&button(ui, icon::PLUS, title)).style(theme::menu_style).show(|ui| {
            for &(name, ty) in types {
                if ui.button(sentence_case(name)).clicked() {
                    self.attempt(|document| document.add_parameter(scope, name, fresh_input(ty), library));
                }
            }
        });
    }

    /// A parameter's value, and under it its declaration while that is asked for or if `in_full`.
    pub(super) fn parameter(&mut self, ui: &mut Ui, scope: &Scope, name: &str, in_full: bool) {
        let (Some(body), library) = (self.context.document.body(scope), self.context.library) else { return };
        let Some((index, _, input)) = body.parameters.get_full(name) else { return };
        let label = &sentence_case(name);
        let mut row = Row::new(ui, label, &input.help);
        let mut changed = input.clone();
        if input.ty == PortType::Position {
            note(&mut row.control, "Current position");
        } else if let Some(value) = self.field(
            &mut row.control,
            ui,
            &Field { label, input, value: &input.default_literal(), owner: None },
        ) {
            changed.default = Some(value);
        }
        menu(&mut row.tools, label, |ui| {
            for (title, to) in [("Move up", index.wrapping_sub(1)), ("Move down", index + 1)] {
                if to < body.parameters.len() && ui.button(title).clicked() {
                    self.set(|document| {
                        _ = document.body_mut(scope).map(|body| body.parameters.swap_indices(index, to))
                    });
                }
            }
            if ui.button("Remove").clicked() {
                self.attempt(|document| document.remove_parameter(scope, name, library));
            }
        });
        // By place rather than by name, so that it stays open through a rename.
        let open_id = self.context.tab.with(("open parameter", scope));
        let mut is_open = ui.data(|data| data.get_temp(open_id)) == Some(Some(index));
        if !in_full && tool(&mut row.tools, icon::PENCIL_SIMPLE, &format!("Edit {label}")).clicked() {
            is_open = !is_open;
            ui.data_mut(|data| data.insert_temp(open_id, is_open.then_some(index)));
        }
        if is_open || in_full {
            Frame::new().fill(theme::RAISED).corner_radius(6).inner_margin(Margin::same(6)).show(ui, |ui| {
                if let Some(to) =
                    text_row(ui, "Name", "What presets, engines and the command line call it.", name)
                {
                    rename_parameter(scope, name, &to, self.context, self.actions);
                }
                self.declaration(ui, &mut changed);
            });
        }
        if changed == *input {
            return;
        }
        let is_drag = changed.default != input.default && ui.input(|input| input.pointer.any_down());
        if is_drag && *scope == Scope::Material {
            self.actions.push(Action::DragParameter(name.to_owned(), changed.default_literal()));
        } else {
            self.set(|document| _ = document.body_mut(scope).map(|body| body.parameters[index] = changed));
        }
    }

    fn declaration(&mut self, ui: &mut Ui, input: &mut Input) {
        if let Some(help) = text_row(ui, "Help", "Shown to those who use it.", &input.help) {
            input.help = help;
        }
        if matches!(input.ty, PortType::Float | PortType::Vector | PortType::Count | PortType::Generic) {
            let first = input.soft.or(input.range).unwrap_or(Pair(0.0, 1.0));
            self.optional_pair(ui, ("Slider", "What a drag covers."), ["min", "max"], &mut input.soft, first);
            self.optional_pair(
                ui,
                ("Limits", "Values beyond these are errors."),
                ["min", "max"],
                &mut input.range,
                first,
            );
        }
        if input.ty == PortType::Choice
            && let Some(text) =
                text_row(ui, "Choices", "With commas between them.", &input.choices.join(", "))
        {
            input.choices = text
                .split(',')
                .map(|choice| choice.trim().to_owned())
                .filter(|choice| !choice.is_empty())
                .collect();
            input
                .default
                .take_if(|chosen| !input.choices.iter().any(|choice| chosen.as_text() == Some(choice)));
        }
    }
}

/// Renames a parameter. A selected node that is named after it follows, and stays selected.
pub fn rename_parameter(
    scope: &Scope,
    name: &str,
    to: &str,
    context: &Context<'_>,
    actions: &mut Vec<Action>,
) {
    let to = to.replace(' ', "_");
    let has_followed = context.change(actions, |document| {
        document.rename_parameter(scope, name, &to, context.library)?;
        Ok(document.body(context.scope).is_some_and(|body| !body.nodes.contains_key(name)))
    });
    if has_followed == Some(true) && context.selection.active.as_deref() == Some(name) {
        actions.push(Action::Select(Selection::node(&to)));
    }
}
