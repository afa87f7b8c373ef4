//! The page of the material itself: parameters, presets, settings and its own kinds.

use eframe::egui::Ui;
use veinwork_graph::{Input, Pair, PortType, Scope, Space};

use super::fields::{Field, Slider, choose};
use super::rows::{Row, banner, button, line, note, section, text_row, tool};
use super::{Page, TextField};
use crate::command::Command;
use crate::panel::{Action, Selection};
use crate::theme::{self, icon};
use crate::widgets::{from_right, list_row};

const SPACES: [(&str, Space); 3] = [("tile", Space::Tile), ("plane", Space::Plane), ("solid", Space::Solid)];

impl Page<'_> {
    pub(super) fn material(&mut self, ui: &mut Ui) {
        let document = self.context.document;
        let title = Some(document.about.title.as_str()).filter(|title| !title.is_empty());
        banner(ui, title.unwrap_or("Material"), theme::CONTROL, |_| {});
        section(ui, "Parameters", true, |ui| {
            if document.parameters.is_empty() {
                note(
                    ui,
                    "Expose an input from its menu to control it from here, from presets and from engines.",
                );
            } else {
                self.presets(ui);
            }
            self.parameters(ui, &Scope::Material);
        });
        section(ui, "Settings", true, |ui| self.settings(ui));
        section(ui, "About", false, |ui| self.about(ui));
        self.outputs(ui, &Scope::Material);
        section(ui, "Own nodes", !document.kinds.is_empty(), |ui| self.own_kinds(ui));
    }

    fn presets(&mut self, ui: &mut Ui) {
        let (document, library) = (self.context.document, self.context.library);
        // Of the presets that the parameters agree with, the one that says most.
        let agreeing = document.presets.iter().filter(|(_, values)| {
            values.iter().all(|(name, value)| {
                document.parameters.get(name).is_some_and(|input| input.default_literal() == *value)
            })
        });
        let current = agreeing.max_by_key(|(_, values)| values.len()).map(|(name, _)| name.as_str());
        let mut row = Row::new(ui, "Preset", "A named set of values for the parameters.");
        if document.presets.is_empty() {
            note(&mut row.control, "None yet");
        } else if let Some(name) = choose(
            &mut row.control,
            "Preset",
            current.unwrap_or("custom"),
            document.presets.keys().map(String::as_str),
        ) {
            self.attempt(|document| document.apply_preset(name, library));
        }
        if let Some(name) = current
            && tool(&mut row.tools, icon::TRASH, "Remove this preset").clicked()
        {
            self.set(|document| _ = document.presets.remove(name));
        }
        let asked = tool(&mut row.tools, icon::PLUS, "Save these values as a preset").clicked();
        let field = TextField::new(ui, "Name of the preset", "").hint("Name of the preset").focus(asked);
        if (asked || field.is_in_use(ui))
            && let Some(name) = field.show(ui).1
        {
            self.set(|document| document.save_preset(&name));
        }
        ui.add_space(4.0);
    }

    fn settings(&mut self, ui: &mut Ui) {
        let document = self.context.document;
        let help = "Tile is a seamless square, Plane never repeats, and Solid is 3D, for meshes without UVs.";
        let current = SPACES.iter().find(|(_, space)| *space == document.space).map_or("", |(name, _)| name);
        let chosen = choose(
            &mut Row::new(ui, "Space", help).wide(),
            "Material space",
            current,
            SPACES.iter().map(|(name, _)| *name),
        );
        if let Some(&(_, space)) = SPACES.iter().find(|(name, _)| Some(*name) == chosen) {
            // Nodes that have no meaning in the new space are marked on the canvas rather than refused.
            self.context.amend(self.actions, |document| document.space = space);
        }

        let seed = Input { ty: PortType::Seed, ..Input::default() };
        let field = Field { label: "Material seed", input: &seed, value: &document.seed.into(), owner: None };
        let mut control = Row::new(ui, "Seed", "Reseeds every node.").wide();
        if let Some(seed) = self.field(&mut control, ui, &field).and_then(|seed| seed.as_number()) {
            self.set(|document| document.seed = seed as u32);
        }

        let mut control =
            Row::new(ui, "Loop", "Seconds after which animation repeats exactly; 0 for never.").wide();
        let slider = Slider {
            label: "Loop",
            soft: Some(Pair(0.0, 30.0)),
            range: Some(Pair(0.0, 1e6)),
            ..Slider::default()
        };
        let width = control.available_width();
        if let Some(period) = slider.show(&mut control, document.period, width, self.actions) {
            self.set(|document| document.period = period);
        }

        let mut tile_size = document.tile_size;
        self.optional_pair(
            ui,
            ("Tile size", "The tile's real width and height in metres."),
            ["w", "h"],
            &mut tile_size,
            Pair(1.0, 1.0),
        );
        let mut region = document.region;
        if document.space != Space::Tile {
            let mut corner = region.map(|(corner, _)| corner);
            self.optional_pair(
                ui,
                ("Region", "The corner of the area that buffers and filters cover."),
                ["x", "y"],
                &mut corner,
                Pair(0.0, 0.0),
            );
            region = corner.map(|corner| (corner, region.map_or(Pair(1.0, 1.0), |(_, size)| size)));
            if let Some((_, size)) = &mut region {
                self.pair(&mut Row::new(ui, "Region size", "").wide(), "Region", ["w", "h"], size);
            }
        }
        if (tile_size, region) != (document.tile_size, document.region) {
            self.set(|document| (document.tile_size, document.region) = (tile_size, region));
        }
    }

    fn about(&mut self, ui: &mut Ui) {
        let before = &self.context.document.about;
        let mut about = before.clone();
        about.title = text_row(ui, "Title", "", &before.title).unwrap_or(about.title);
        about.author = text_row(ui, "Author", "", &before.author).unwrap_or(about.author);
        let description = TextField::new(ui, "Description", &before.description).hint("Description").rows(3);
        about.description = description.show(ui).1.unwrap_or(about.description);
        if about != *before {
            self.set(|document| document.about = about);
        }
    }

    fn own_kinds(&mut self, ui: &mut Ui) {
        let (document, library) = (self.context.document, self.context.library);
        note(ui, "Groups and WGSL nodes that are stored in this material. Click one to edit it.");
        for (name, kind) in &document.kinds {
            from_right(&mut line(ui), |ui| {
                if tool(ui, icon::TRASH, &format!("Remove kind {name}")).clicked() {
                    self.attempt(|document| document.remove_kind(name, library));
                }
                let instance = document.nodes.iter().find(|(_, node)| node.kind == *name);
                let glyph = if kind.nodes.is_empty() { icon::CODE } else { icon::STACK };
                let row = list_row(
                    ui,
                    glyph,
                    name,
                    if instance.is_some() { "" } else { "not on the canvas" },
                    false,
                );
                self.actions.extend(
                    instance.filter(|_| row.clicked()).map(|(id, _)| Action::Select(Selection::node(id))),
                );
            });
        }
        if button(ui, icon::PLUS, "New WGSL node").clicked() {
            self.actions.push(Action::Run(Command::AddCodeNode));
        }
    }
}
