//! The numbers and colours on a node's rows, which are dragged, typed and picked where they stand.

use eframe::egui::{Popup, Pos2, Rect, Response, Ui, UiBuilder, pos2, vec2};
use veinwork_graph::{Card, Edit, Input, Literal, Node, PortType, Role, Shape, Value};

use super::Canvas;
use super::hit::Hit;
use super::paint::DETAIL_ZOOM;
use super::scene::{NodeView, Side};
use crate::inspector::{Slider, TextField, pick_color, shown_value};
use crate::panel::{Action, Context};

/// The value of an input that has no wire, at the end of a row that has no output.
pub struct RowValue<'a> {
    pub name: &'a str,
    pub input: &'a Input,
    pub literal: Literal,
    /// It is not just the default.
    pub is_set: bool,
    /// Where it is drawn, in canvas units.
    pub rect: Rect,
}

impl RowValue<'_> {
    pub fn color(&self) -> Option<[f32; 4]> {
        match Value::parse(&self.literal, self.input) {
            Ok(Value::Color(color)) => Some(color),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<f64> {
        self.literal.as_number().filter(|_| self.color().is_none())
    }

    fn is_editable(&self) -> bool {
        self.color().is_some() || self.number().is_some()
    }
}

impl NodeView {
    pub fn values<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = RowValue<'a>> {
        // A linked material gives the channels that are not set.
        let inherits =
            matches!(self.kind.role, Role::Output | Role::Bundle) && node.links.contains_key("material");
        let rows = self.card.inputs.iter().enumerate().skip(self.card.outputs.len());
        rows.filter(|_| self.card.shape == Shape::Full).filter_map(move |(row, &port)| {
            let (name, input) = self.kind.declaration.inputs.get_index(port)?;
            let has_default = !inherits && !matches!(input.ty, PortType::Position | PortType::Material);
            let is_set = node.values.contains_key(name);
            let is_shown = !node.links.contains_key(name) && (has_default || is_set);
            let end = self.row_point(Side::Output, row);
            let rect = Rect::from_center_size(pos2(end.x - 30.0, end.y), vec2(48.0, Card::ROW as f32 - 3.0));
            is_shown.then(|| RowValue {
                name,
                input,
                literal: shown_value(&self.kind, node, name, self.generic),
                is_set,
                rect,
            })
        })
    }
}

/// An input being edited. It is held by name, because each change builds a new scene.
pub struct Tuning {
    pub id: String,
    input: String,
    /// What abandoning a drag goes back to.
    before: Option<Literal>,
    is_new: bool,
}

impl Tuning {
    pub fn set(&self, value: Option<Literal>) -> Action {
        Action::Edit(Edit::Set { id: self.id.clone(), input: self.input.clone(), value })
    }

    pub fn abandon(&self) -> Action {
        self.set(self.before.clone())
    }
}

impl Canvas {
    /// The node at a point, and the number or the colour there.
    pub(super) fn value_at<'a>(&'a self, at: Pos2, context: &Context<'a>) -> Option<(&'a str, RowValue<'a>)> {
        let Hit::Body(node) = self.scene.hit(at, self.view.zoom)? else { return None };
        let view = Some(&self.scene.nodes[node]).filter(|_| self.view.zoom >= DETAIL_ZOOM)?;
        let mut values = view.values(&context.body.nodes[&view.id]);
        Some((&view.id, values.find(|value| value.rect.expand(1.5).contains(at) && value.is_editable())?))
    }

    pub(super) fn tuning_at(&self, at: Pos2, context: &Context<'_>) -> Option<Tuning> {
        let (id, RowValue { name, .. }) = self.value_at(at, context)?;
        let before = context.body.nodes[id].values.get(name).cloned();
        Some(Tuning { id: id.to_owned(), input: name.to_owned(), before, is_new: true })
    }

    fn value_of<'a>(&'a self, tuning: &Tuning, context: &Context<'a>) -> Option<RowValue<'a>> {
        let view = &self.scene.nodes[self.scene.index_of(&tuning.id)?];
        view.values(&context.body.nodes[&view.id]).find(|value| value.name == tuning.input)
    }

    pub(super) fn drag_value(
        &self,
        tuning: &Tuning,
        ui: &Ui,
        canvas: &Response,
        context: &Context<'_>,
    ) -> Option<Action> {
        let value = self.value_of(tuning, context)?;
        let number = value.number()?;
        let changed = Slider::of(value.name, value.input).dragged(ui, canvas, number, 0.0)?;
        (changed != number).then(|| tuning.set(Some(changed.into())))
    }

    /// Shows the field or the picker of the value that was clicked, until the user leaves it.
    pub(super) fn show_value_editor(
        &mut self,
        ui: &mut Ui,
        context: &Context<'_>,
        actions: &mut Vec<Action>,
    ) {
        let Some(tuning) = self.tuning.take() else { return };
        let Some(value) = self.value_of(&tuning, context) else { return };
        let (rect, mut is_open) = (self.view.rect_to_screen(value.rect), true);
        let changed = match value.number() {
            Some(number) => {
                let place = Rect::from_center_size(rect.center(), rect.size().max(vec2(64.0, 22.0)));
                let mut ui = ui.new_child(UiBuilder::new().id_salt((&tuning.id, value.name)).max_rect(place));
                let text = number.to_string();
                let (field, typed) =
                    TextField::new(&ui, "New value", &text).centered().focus(tuning.is_new).show(&mut ui);
                is_open = field.has_focus();
                typed
                    .and_then(|typed| Slider::of(value.name, value.input).typed(&typed, actions))
                    .map(Literal::from)
            }
            None => {
                let popup = Popup::new(context.tab.with("colour"), ui.ctx().clone(), rect, ui.layer_id());
                pick_color(popup.open_bool(&mut is_open), &value.literal, actions)
            }
        };
        actions.extend(changed.map(|changed| tuning.set(Some(changed))));
        self.tuning = is_open.then_some(Tuning { is_new: false, ..tuning });
    }
}
