//! The lists of a material's parameters and extra outputs, and of a kind's inputs and outputs.

use eframe::egui::{Frame, Margin, Popup, Ui};
use veinwork_graph::{Document, Input, Pair, PortType, Scope};

use super::fields::{Field, Slider, choose, switch};
use super::rows::{Row, TOOL, button, line, menu, note, section, text_row, tool};
use super::{Page, TextField};
use crate::panel::{Action, Context, Selection};
use crate::theme::{self, icon};
use crate::words::sentence_case;

/// What each type is called in menus, and as a new port. Only a kind's input may be of the last three.
const TYPES: [(&str, PortType); 13] = [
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
        Popup::menu(&button(ui, icon::PLUS, title)).show(|ui| {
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
        if changed != *input {
            // A check at each step would slow a drag, and its field keeps a value within its limits.
            let is_dragged = changed.default != input.default && ui.input(|input| input.pointer.any_down());
            let change = |document: &mut Document| {
                _ = document.body_mut(scope).map(|body| body.parameters[index] = changed)
            };
            if is_dragged { self.context.amend(self.actions, change) } else { self.set(change) }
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

    /// A row with a switch and, while that is on, two numbers, which start as `first`.
    pub(super) fn optional_pair(
        &mut self,
        ui: &mut Ui,
        (name, help): (&str, &str),
        parts: [&str; 2],
        pair: &mut Option<Pair>,
        first: Pair,
    ) {
        let mut ui = Row::new(ui, name, help).wide();
        if let Some(on) = switch(&mut ui, name, pair.is_some()) {
            *pair = on.then_some(first);
        }
        if let Some(pair) = pair {
            self.pair(&mut ui, name, parts, pair);
        }
    }

    pub(super) fn pair(&mut self, ui: &mut Ui, name: &str, parts: [&str; 2], Pair(first, second): &mut Pair) {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        for (number, part) in [first, second].into_iter().zip(parts) {
            let slider = Slider {
                label: &format!("{name} {part}"),
                prefix: if part.len() == 1 { part } else { "" },
                ..Slider::default()
            };
            *number = slider.show(ui, *number, width, self.actions).unwrap_or(*number);
        }
    }

    pub(super) fn outputs(&mut self, ui: &mut Ui, scope: &Scope) {
        let (Some(body), library) = (self.context.document.body(scope), self.context.library) else { return };
        let is_extra = *scope == Scope::Material;
        let types = TYPES.iter().filter(|(_, ty)| {
            matches!(ty, PortType::Float | PortType::Vector | PortType::Color)
                || !is_extra && matches!(ty, PortType::Material | PortType::Generic)
        });
        section(
            ui,
            if is_extra { "Extra outputs" } else { "Outputs" },
            !is_extra || !body.outputs.is_empty(),
            |ui| {
                if is_extra {
                    note(ui, "More inputs of the Output node, which bake as maps of their own.");
                }
                for (index, (name, output)) in body.outputs.iter().enumerate() {
                    let mut ui = line(ui);
                    let label = format!("Name of output {name}");
                    let renamed =
                        TextField::new(&ui, &label, name).width(ui.available_width() * 0.5).show(&mut ui).1;
                    let size =
                        [ui.available_width() - TOOL - ui.spacing().item_spacing.x, ui.available_height()];
                    let current = TYPES.iter().find(|(_, ty)| *ty == output.ty).map_or("", |(name, _)| name);
                    let chosen = ui.allocate_ui(size.into(), |ui| {
                        choose(ui, &format!("Type of output {name}"), current, types.clone().map(|ty| ty.0))
                    });
                    if let Some(&(_, ty)) = TYPES.iter().find(|(name, _)| Some(*name) == chosen.inner) {
                        self.set(|document: &mut Document| {
                            _ = document.body_mut(scope).map(|body| body.outputs[index].ty = ty)
                        });
                    }
                    if tool(&mut ui, icon::TRASH, &format!("Remove output {name}")).clicked()
                        || renamed.is_some()
                    {
                        self.attempt(|document| {
                            document.rename_output(scope, name, renamed.as_deref(), library)
                        });
                    }
                }
                if button(ui, icon::PLUS, "Add output").clicked() {
                    self.attempt(|document| {
                        document.add_output(
                            scope,
                            if is_extra { "mask" } else { "result" },
                            PortType::Float,
                            library,
                        )
                    });
                }
            },
        );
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
