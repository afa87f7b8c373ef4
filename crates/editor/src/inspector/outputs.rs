//! The list of a material's extra outputs, or of a kind's outputs.

use eframe::egui::Ui;
use veinwork_graph::{Document, PortType, Scope};

use super::fields::choose;
use super::parameters::TYPES;
use super::rows::{TOOL, button, line, note, section, tool};
use super::{Page, TextField};
use crate::theme::icon;

impl Page<'_> {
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
