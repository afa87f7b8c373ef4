//! The definition of one of the material's own kinds: a group, or a WGSL node.

use eframe::egui::Ui;
use veinwork_graph::{Origin, Scope};

use super::rows::{banner, note, section, text_row};
use super::{Page, TextField};
use crate::canvas::save_to_library;
use crate::command::Command;
use crate::panel::Action;
use crate::problem::show_problem;
use crate::theme::{self, icon};
use crate::widgets::icon_button;
use crate::words::title_of;

impl Page<'_> {
    /// The page of the group being edited.
    pub(super) fn kind(&mut self, ui: &mut Ui, name: &str) {
        let Ok(kind) = self.context.kinds.get(name) else { return };
        banner(ui, &title_of(&kind), theme::category_color(&kind.declaration.category), |ui| {
            let leave = icon_button(ui, icon::SIGN_OUT, "Leave this group", false);
            self.actions.extend(leave.clicked().then_some(Action::Run(Command::LeaveGroup)));
        });
        note(ui, "Changes here apply to every instance of this group.");
        self.definition(ui, name, true);
    }

    /// A kind's code, ports and description. A group's ports show only from `inside` it.
    pub(super) fn definition(&mut self, ui: &mut Ui, name: &str, inside: bool) {
        let context = self.context;
        let Some(declaration) = context.document.kinds.get(name) else { return };
        let (scope, is_code) = (Scope::Group(name.to_owned()), declaration.nodes.is_empty());
        if is_code {
            section(ui, "Code", true, |ui| self.code(ui, name, &declaration.wgsl));
        }
        let problems = context.diagnostics.iter().filter(|problem| problem.kind() == Some(name) && !is_code);
        problems.take(5).for_each(|problem| show_problem(ui, problem, true));
        if is_code || inside {
            section(ui, "Inputs", true, |ui| self.parameters(ui, &scope));
            self.outputs(ui, &scope);
        }
        section(ui, "Definition", !is_code, |ui| {
            if let Some(to) =
                text_row(ui, "Kind name", "What files call it. Every node of this kind follows.", name)
            {
                self.attempt(|document| document.rename_kind(name, &to.replace(' ', "_"), context.library));
            }
            let title = text_row(ui, "Title", "Its name in menus.", &declaration.title);
            let category =
                text_row(ui, "Category", "Its section of the menu, and its colour.", &declaration.category);
            let help = TextField::new(ui, "What it is for", &declaration.help)
                .hint("What it is for")
                .rows(2)
                .show(ui)
                .1;
            if title.is_some() || category.is_some() || help.is_some() {
                let mut changed = declaration.clone();
                changed.title = title.unwrap_or(changed.title);
                changed.category = category.unwrap_or(changed.category);
                changed.help = help.unwrap_or(changed.help);
                self.set(|document| _ = document.kinds.insert(name.to_owned(), changed));
            }
            ui.horizontal_wrapped(|ui| {
                let is_there =
                    matches!(context.library.get(name), Some(Ok(kind)) if kind.origin != Origin::Builtin);
                let button = ui.button(if is_there { "Replace in my library" } else { "Save to my library" });
                if button
                    .on_hover_text(format!(
                        "For other materials to use, in {}",
                        context.user_library.display()
                    ))
                    .clicked()
                {
                    save_to_library(name, is_there, context, self.actions);
                }
                if !is_code && !inside && ui.button("Ungroup").clicked() {
                    self.actions.push(Action::Run(Command::Ungroup));
                }
            });
        });
    }
}
