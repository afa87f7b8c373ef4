//! The page of one node: its problems, then a row for each input that matters.

use eframe::egui::{AtomExt, Button, Color32, Frame, Id, Label, RichText, Ui, vec2};
use veinwork_graph::{
    Edit, Input, Kind, Literal, Node, Origin, PortType, Role, Scope, Type, Value, split_link,
};

use super::Page;
use super::fields::{Field, shown_value};
use super::rows::{HEIGHT, Row, banner, line, menu, note, section, text_row, tool};
use crate::canvas::{port_color, rename_node};
use crate::command::Command;
use crate::panel::{Action, Selection};
use crate::problem::show_problem;
use crate::theme::{self, icon};
use crate::widgets::{command_button, icon_button};
use crate::words::{counted, sentence_case, title_of};

/// The colour of the name of an input that a parameter sets.
const EXPOSED: Color32 = Color32::from_rgb(0xf0, 0x9a, 0xac);

impl Page<'_> {
    pub(super) fn node(&mut self, ui: &mut Ui, id: &str) {
        let context = self.context;
        let Some(node) = context.body.nodes.get(id) else { return };
        let kind = context.kinds.of_node(node, context.scope, context.body).ok();
        let title = kind.as_deref().map_or_else(|| node.kind.clone(), title_of);
        let color = theme::category_color(kind.as_ref().map_or("", |kind| &kind.declaration.category));
        banner(ui, &title, color, |ui| {
            let role = kind.as_ref().map(|kind| kind.role);
            if !matches!(role, Some(Role::Output | Role::Parameter))
                && icon_button(ui, icon::PROHIBIT, "Mute this node", node.muted).clicked()
            {
                self.actions.push(Action::Edit(Edit::Mute { id: id.to_owned(), muted: !node.muted }));
            }
            if role == Some(Role::Group)
                && icon_button(ui, icon::SIGN_IN, "Edit the nodes inside", false).clicked()
            {
                self.actions.push(Action::Run(Command::EnterGroup));
            }
        });
        note(ui, kind.as_ref().map_or("", |kind| &kind.declaration.help));
        ui.add_space(2.0);
        if let Some(to) = text_row(ui, "Node id", "What links and the command line call this node.", id) {
            rename_node(id, &to, context, self.actions);
        }
        if let Some(kind) = &kind {
            self.inputs(ui, id, node, kind);
        }
        self.strays(ui, id, node, kind.as_deref());
        // Problems come last, so that a control never moves under the pointer as one appears.
        for problem in context.problems_of(id) {
            let plate = Frame::new().fill(theme::ERROR.gamma_multiply(0.08)).corner_radius(5).inner_margin(7);
            plate.show(ui, |ui| {
                ui.set_width(ui.available_width());
                show_problem(ui, problem, true);
            });
        }
        match kind.as_deref() {
            Some(Kind { role: Role::Parameter, .. }) => {
                if let Some(name) =
                    node.parameter().filter(|name| context.body.parameters.contains_key(*name))
                {
                    section(ui, "Parameter", true, |ui| self.parameter(ui, context.scope, name, true));
                }
            }
            Some(Kind { role: Role::Output, .. }) => self.outputs(ui, context.scope),
            Some(Kind { origin: Origin::Embedded, name, .. }) => self.definition(ui, name, false),
            _ => {}
        }
    }

    pub(super) fn several(&mut self, ui: &mut Ui) {
        banner(ui, &counted(self.context.selection.nodes.len(), "node"), theme::CONTROL, |_| {});
        note(ui, "Click one node to edit its values.");
        for command in [
            Command::Group,
            Command::AddFrame,
            Command::AutoLayout,
            Command::AlignLeft,
            Command::AlignTop,
            Command::SpaceInRow,
            Command::SpaceInColumn,
        ] {
            self.actions.extend(
                command_button(ui, command, true, ui.available_width())
                    .clicked()
                    .then_some(Action::Run(command)),
            );
        }
    }

    fn inputs(&mut self, ui: &mut Ui, id: &str, node: &Node, kind: &Kind) {
        for (name, input) in &kind.declaration.inputs {
            if node.links.contains_key(name) || kind.input_matters(node, input) {
                ui.push_id(name, |ui| self.input(ui, id, (kind, node), name, input));
            }
        }
        if kind.role == Role::Group {
            let mut row = Row::new(ui, "Variation", "Reseeds everything inside this one instance.");
            let (input, value) =
                (Input { ty: PortType::Seed, ..Input::default() }, kind.salt_of(id, node).into());
            let field = Field { label: "Variation", input: &input, value: &value, owner: None };
            if let Some(salt) = self.field(&mut row.control, ui, &field).and_then(|salt| salt.as_number()) {
                let scope = self.context.scope;
                self.set(|document| {
                    if let Some(node) = document.body_mut(scope).and_then(|body| body.nodes.get_mut(id)) {
                        node.salt = Some(salt as u32);
                    }
                });
            }
        }
    }

    fn input(&mut self, ui: &mut Ui, id: &str, owner @ (_, node): (&Kind, &Node), name: &str, input: &Input) {
        let context = self.context;
        let (scope, library, label) = (context.scope, context.library, &sentence_case(name));
        let set = |value| Action::Edit(Edit::Set { id: id.to_owned(), input: name.to_owned(), value });
        let unlink = || Action::Edit(Edit::Link { id: id.to_owned(), input: name.to_owned(), from: None });
        let link = node.links.get(name);
        let source = link.and_then(|link| context.body.nodes.get(split_link(link)?.0));
        let parameter =
            source.and_then(Node::parameter).and_then(|name| context.body.parameters.get_key_value(name));
        let mut row =
            Row::colored(ui, label, &input.help, if parameter.is_some() { EXPOSED } else { theme::TEXT });

        match (link, parameter) {
            (Some(_), Some((exposed, parameter))) if *scope == Scope::Material => {
                let field = Field {
                    label,
                    input: parameter,
                    value: &parameter.default_literal(),
                    owner: Some(owner),
                };
                if let Some(value) = self.field(&mut row.control, ui, &field) {
                    self.attempt(|document| document.set(exposed, value, library));
                }
                menu(&mut row.tools, label, |ui| {
                    ui.weak(format!("Set by the parameter {exposed}"));
                    self.actions.extend(ui.button("Disconnect").clicked().then(unlink));
                    if ui.button("Remove the parameter").clicked() {
                        self.attempt(|document| document.remove_parameter(scope, exposed, library));
                    }
                });
            }
            (Some(link), _) => {
                self.link(&mut row.control, link);
                self.actions.extend(
                    tool(&mut row.tools, icon::X, &format!("Disconnect {label}")).clicked().then(unlink),
                );
            }
            (None, _) => {
                let given = node.values.get(name);
                let generic = context.placement(id).map_or(Type::Float, |placed| placed.generic);
                let value = shown_value(owner.0, node, name, generic);
                let field = Field { label, input, value: &value, owner: Some(owner) };
                match input.ty {
                    PortType::Position if given.is_none() => note(&mut row.control, "Current position"),
                    PortType::Material if given.is_none() => note(&mut row.control, "Not linked"),
                    _ => {
                        let changed = self.field(&mut row.control, ui, &field);
                        self.actions.extend(changed.map(Some).map(set));
                    }
                }
                if input.ty != PortType::Name {
                    menu(&mut row.tools, label, |ui| self.input_menu(ui, id, name, &field));
                }
                if given.is_some() && input.ty != PortType::Name {
                    let reset =
                        tool(&mut row.tools, icon::ARROW_COUNTER_CLOCKWISE, &format!("Reset {label}"));
                    self.actions.extend(reset.clicked().then(|| set(None)));
                }
            }
        }
    }

    fn input_menu(&mut self, ui: &mut Ui, id: &str, name: &str, field: &Field<'_>) {
        let (scope, library) = (self.context.scope, self.context.library);
        let in_group = *scope != Scope::Material;
        let can_expose = in_group || !matches!(field.input.ty, PortType::Position | PortType::Material);
        if can_expose
            && ui.button(if in_group { "Expose as group input" } else { "Expose as parameter" }).clicked()
        {
            self.attempt(|document| document.expose(scope, id, name, library));
        }
        // Kept by the window rather than the system, so that copied nodes stay on the clipboard.
        let copied = Id::new("copied value");
        if ui.button("Copy value").clicked() {
            ui.data_mut(|data| _ = data.insert_temp(copied, field.value.clone()));
        }
        let value =
            ui.data(|data| data.get_temp(copied)).filter(|value| Value::parse(value, field.input).is_ok());
        if ui.add_enabled(value.is_some(), Button::new("Paste value")).clicked() {
            self.actions.push(Action::Edit(Edit::Set { id: id.to_owned(), input: name.to_owned(), value }));
        }
        let spellings: &[(&str, Literal)] = match field.input.ty {
            PortType::Generic => &[
                ("Use a number", Type::Float),
                ("Use a vector", Type::Vector),
                ("Use a colour", Type::Color),
            ]
            .map(|(title, ty)| (title, field.respelt(ty))),
            PortType::Position => &[("Use a fixed point", [0.5, 0.5].into())],
            PortType::Material => &[("Use a plain colour", field.value.clone())],
            _ => &[],
        };
        for (title, value) in spellings {
            let edit = || Edit::Set { id: id.to_owned(), input: name.to_owned(), value: Some(value.clone()) };
            self.actions.extend(ui.button(*title).clicked().then(edit).map(Action::Edit));
        }
    }

    /// Where an input's wire comes from; a click goes there.
    fn link(&mut self, ui: &mut Ui, link: &str) {
        let color =
            self.context.graph.carried_by(&self.context.path(link)).map_or(theme::TEXT_WEAK, port_color);
        let button = Button::new((
            RichText::new(icon::ARROW_BEND_DOWN_RIGHT).color(color),
            RichText::new(link).size(12.0).atom_shrink(true),
        ))
        .fill(theme::RAISED);
        if ui
            .add(button.truncate().min_size(vec2(ui.available_width(), HEIGHT)))
            .on_hover_text(format!("Select {link}"))
            .clicked()
        {
            self.actions.push(Action::Select(Selection::node(split_link(link).map_or(link, |(id, _)| id))));
        }
    }

    /// Values and links of inputs that the kind does not have. They are kept until removed here.
    fn strays(&mut self, ui: &mut Ui, id: &str, node: &Node, kind: Option<&Kind>) {
        let values = node.values.iter().map(|(input, value)| {
            (input, value.to_string(), Edit::Set { id: id.to_owned(), input: input.clone(), value: None })
        });
        let links = node.links.iter().map(|(input, link)| {
            (input, link.clone(), Edit::Link { id: id.to_owned(), input: input.clone(), from: None })
        });
        for (input, text, removal) in values
            .chain(links)
            .filter(|(input, ..)| kind.is_none_or(|kind| !kind.declaration.inputs.contains_key(*input)))
        {
            let mut ui = line(ui);
            self.actions.extend(
                tool(&mut ui, icon::X, &format!("Remove {input}")).clicked().then_some(Action::Edit(removal)),
            );
            ui.add(Label::new(RichText::new(format!("{input}: {text}")).color(theme::TEXT_WEAK)).truncate());
        }
    }
}
