//! The widgets that float over the canvas: breadcrumb, tools, rename field and context menu.

use eframe::egui::{
    Align, Align2, Button, FontId, Frame, Layout, Margin, Popup, Rect, Response, RichText, Sense,
    SetOpenCommand, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};
use veinwork_graph::{Edit, Node};

use super::Canvas;
use super::search::Purpose;
use crate::command::Command;
use crate::inspector::{TextField, rename_frame, rename_parameter};
use crate::panel::{Action, Context, Selection};
use crate::theme::{self, icon};
use crate::widgets::{command_button, icon_button};

/// A node's id or a frame's title being typed over.
pub struct Renaming {
    name: String,
    is_frame: bool,
    has_begun: bool,
}

impl Renaming {
    pub fn node(name: String) -> Self {
        Self { name, is_frame: false, has_begun: false }
    }

    pub fn frame(name: String) -> Self {
        Self { is_frame: true, ..Self::node(name) }
    }
}

impl Canvas {
    pub(super) fn show_overlays(
        &mut self,
        ui: &mut Ui,
        canvas: &Response,
        wants_menu: bool,
        context: &Context<'_>,
        actions: &mut Vec<Action>,
    ) {
        let inner = self.view.screen.shrink(8.0);
        if !context.instances.is_empty() {
            plate(ui, inner, Layout::left_to_right(Align::Center), |ui| breadcrumb(ui, context, actions));
        }
        plate(ui, inner, Layout::right_to_left(Align::Center), |ui| self.tools(ui, context, actions));
        if self.scene.nodes.len() < 2 && self.search.is_none() {
            let hint = "Press Space or right-click to add a node";
            let font = FontId::proportional(theme::TEXT_SIZE);
            ui.painter_at(inner).text(
                inner.center_bottom(),
                Align2::CENTER_BOTTOM,
                hint,
                font,
                theme::TEXT_WEAK,
            );
        }
        self.rename_field(ui, context, actions);

        // A right-click on anything but a node or a frame has opened the search instead.
        let open = match wants_menu {
            true => Some(SetOpenCommand::Bool(self.search.is_none())),
            false => (canvas.clicked() || canvas.drag_started()).then_some(SetOpenCommand::Bool(false)),
        };
        Popup::context_menu(canvas)
            .style(theme::menu_style)
            .open_memory(open)
            .show(|ui| self.menu(ui, context, actions));
    }

    fn tools(&mut self, ui: &mut Ui, context: &Context<'_>, actions: &mut Vec<Action>) {
        let zoom = RichText::new(format!("{:.0}%", self.view.zoom * 100.0)).small().color(theme::TEXT_WEAK);
        if ui
            .add(Button::new(zoom).frame_when_inactive(false).min_size(vec2(44.0, 22.0)))
            .on_hover_text("Zoom to 100%")
            .clicked()
        {
            self.view.zoom_by(1.0 / self.view.zoom, self.view.screen.center());
        }
        for (glyph, label, command) in [
            (icon::CORNERS_OUT, "Fit the nodes in view", Command::ZoomToFit),
            (icon::TREE_STRUCTURE, "Tidy the layout", Command::AutoLayout),
        ] {
            if icon_button(ui, glyph, label, false).clicked() {
                actions.push(Action::Run(command));
            }
        }
        if icon_button(ui, icon::PLUS, "Add a node", false).clicked() {
            self.open_search(self.view.center, Purpose::Add, context);
        }
    }

    fn menu(&self, ui: &mut Ui, context: &Context<'_>, actions: &mut Vec<Action>) {
        use Command::*;
        let sections: [&[Command]; 5] = [
            &[Rename, Replace, Mute],
            &[Cut, Copy, Duplicate],
            &[AddFrame, Group, Ungroup, EnterGroup, SaveToLibrary],
            &[AlignLeft, AlignTop, SpaceInRow, SpaceInColumn],
            &[Dissolve, Delete],
        ];
        let usable =
            sections.map(|section| section.iter().copied().filter(|&command| self.can_run(command, context)));
        for (index, commands) in
            usable.into_iter().filter(|commands| commands.clone().next().is_some()).enumerate()
        {
            if index > 0 {
                ui.separator();
            }
            for command in commands {
                let response = command_button(ui, command, true, 220.0);
                actions.extend(response.clicked().then_some(Action::Run(command)));
            }
        }
    }

    fn rename_field(&mut self, ui: &mut Ui, context: &Context<'_>, actions: &mut Vec<Action>) {
        let Some(Renaming { name, is_frame, has_begun }) = &mut self.renaming else { return };
        let rect = match is_frame {
            true => self.scene.frames.iter().find(|frame| frame.title == *name).map(|frame| frame.rect),
            false => self.scene.index_of(name).map(|node| self.scene.nodes[node].rect),
        };
        let Some(rect) = rect.map(|rect| self.view.rect_to_screen(rect)) else {
            // A frame that was added in this frame is not in the scene yet.
            self.renaming.take_if(|_| actions.is_empty());
            return;
        };
        let size = vec2(rect.width().clamp(140.0, 240.0) - 8.0, 22.0);
        let corner = (rect.min + vec2(4.0, 5.0)).min(self.view.screen.max - size).max(self.view.screen.min);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(Rect::from_min_size(corner, size)));
        // A pill shows its parameter's name rather than its own id.
        let parameter = context.body.nodes.get(name).and_then(Node::parameter).filter(|_| !*is_frame);
        let field = TextField::new(&ui, "New name", parameter.unwrap_or(name))
            .focus(!std::mem::replace(has_begun, true));
        let (response, typed) = field.show(&mut ui);
        match typed {
            Some(to) if *is_frame => rename_frame(name, &to, context, actions),
            Some(to) if let Some(name) = parameter => {
                rename_parameter(context.scope, name, &to, context, actions)
            }
            Some(to) => rename_node(name, &to, context, actions),
            None => {}
        }
        self.renaming.take_if(|_| !response.has_focus());
    }
}

/// Renames a node, and keeps it selected.
pub(crate) fn rename_node(id: &str, to: &str, context: &Context<'_>, actions: &mut Vec<Action>) {
    let edit = Edit::Rename { id: id.to_owned(), to: to.to_owned() };
    if context.change(actions, |document| document.apply(context.scope, edit, context.library)).is_some() {
        actions.push(Action::Select(Selection::node(to)));
    }
}

fn plate(ui: &mut Ui, within: Rect, layout: Layout, contents: impl FnOnce(&mut Ui)) {
    let mut ui =
        ui.new_child(UiBuilder::new().max_rect(within.with_max_y(within.top() + 30.0)).layout(layout));
    ui.spacing_mut().item_spacing.x = 2.0;
    let frame = Frame::new()
        .fill(theme::PANEL)
        .stroke((1.0, theme::BORDER))
        .corner_radius(7)
        .inner_margin(Margin::same(3));
    frame.show(&mut ui, contents);
}

fn breadcrumb(ui: &mut Ui, context: &Context<'_>, actions: &mut Vec<Action>) {
    let names = ["Material"].into_iter().chain(context.instances.iter().map(String::as_str));
    for (depth, name) in names.enumerate() {
        if depth > 0 {
            ui.add(
                Button::new(RichText::new(icon::CARET_RIGHT).color(theme::TEXT_WEAK))
                    .frame(false)
                    .sense(Sense::hover()),
            );
        }
        let is_here = depth == context.instances.len();
        let text = RichText::new(name).color(if is_here { theme::TEXT_STRONG } else { theme::ACCENT });
        let response = ui.add(Button::new(text).frame_when_inactive(false));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Go to {name}")));
        actions.extend(response.clicked().then_some(Action::LeaveTo(depth)));
    }
}
