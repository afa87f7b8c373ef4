//! A text field that hands over its text when the user is done.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Align, Id, Key, Margin, Response, TextEdit, Ui};

use crate::widgets::name_field;

pub struct TextField<'a> {
    id: Id,
    label: &'a str,
    text: &'a str,
    hint: &'a str,
    width: Option<f32>,
    rows: usize,
    align: Align,
    focus: bool,
}

impl<'a> TextField<'a> {
    /// A field that fills the row. `label` is its name for screen readers.
    pub fn new(ui: &Ui, label: &'a str, text: &'a str) -> Self {
        Self {
            id: ui.id().with(label),
            label,
            text,
            hint: "",
            width: None,
            rows: 1,
            align: Align::Min,
            focus: false,
        }
    }

    /// Takes the focus now, if `focus`.
    pub fn focus(self, focus: bool) -> Self {
        Self { focus, ..self }
    }

    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    pub fn rows(self, rows: usize) -> Self {
        Self { rows, ..self }
    }

    pub fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    /// Whether the user is typing in it.
    pub fn is_in_use(&self, ui: &Ui) -> bool {
        ui.data(|data| data.get_temp::<String>(self.id)).is_some()
    }

    pub fn id(&self) -> Id {
        self.id
    }

    /// Gives the new text when the field loses the focus, unless by Escape; one of several rows, as it is typed.
    pub fn show(self, ui: &mut Ui) -> (Response, Option<String>) {
        let draft = ui.data_mut(|data| data.remove_temp::<String>(self.id));
        let was_in_use = draft.is_some();
        let mut text = draft.unwrap_or_else(|| self.text.to_owned());
        if self.focus {
            ui.memory_mut(|memory| memory.request_focus(self.id));
        }
        let begins = !was_in_use && ui.memory(|memory| memory.has_focus(self.id));
        if begins && self.rows == 1 {
            self.select_all(ui);
        }
        let edit = if self.rows > 1 {
            TextEdit::multiline(&mut text).desired_rows(self.rows)
        } else {
            TextEdit::singleline(&mut text)
        };
        let edit = edit
            .id(self.id)
            .hint_text(self.hint.to_owned())
            .horizontal_align(self.align)
            .margin(Margin::symmetric(6, 3));
        let response = ui.add(edit.desired_width(self.width.unwrap_or(ui.available_width())));
        name_field(&response, self.label);
        if self.focus {
            // The click that asked for the field counts as a click outside it.
            response.request_focus();
        }
        if ui.memory(|memory| memory.has_focus(self.id)) {
            // The click that gave it the focus has just put the cursor somewhere.
            if !was_in_use && !begins && self.rows == 1 {
                self.select_all(ui);
            }
            // A paragraph takes long enough to write that it must be backed up as it grows.
            let so_far = (self.rows > 1 && response.changed()).then(|| text.clone());
            ui.data_mut(|data| data.insert_temp(self.id, text));
            return (response, so_far);
        }
        let text = if self.rows == 1 { text.trim() } else { &text };
        let is_taken =
            (was_in_use || begins) && text != self.text && !ui.input(|input| input.key_pressed(Key::Escape));
        (response, is_taken.then(|| text.to_owned()))
    }

    fn select_all(&self, ui: &Ui) {
        let mut state = TextEdit::load_state(ui.ctx(), self.id).unwrap_or_default();
        let end = CCursor::new(self.text.chars().count());
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), end)));
        state.store(ui.ctx(), self.id);
    }
}
