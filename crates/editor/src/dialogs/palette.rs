//! Finds a command by typing.

use eframe::egui::{Key, Margin, Modifiers, ScrollArea, TextEdit, Ui};

use super::Answer;
use crate::command::Command;
use crate::widgets::list_row;

/// The command palette.
pub struct Palette {
    /// The commands that could run when it opened.
    commands: Vec<Command>,
    query: String,
    highlighted: usize,
}

impl Palette {
    pub fn new(commands: Vec<Command>) -> Self {
        Self { commands, query: String::new(), highlighted: 0 }
    }

    /// Commands whose title or menu holds every word typed; titles that start with the query come first.
    fn matches(&self) -> Vec<Command> {
        let query = self.query.trim().to_lowercase();
        let mut matches = self.commands.clone();
        matches.retain(|command| {
            let words = format!("{} {:?}", command.about().title, command.about().menu).to_lowercase();
            query.split_whitespace().all(|word| words.contains(word))
        });
        matches.sort_by_key(|command| !command.about().title.to_lowercase().starts_with(&query));
        matches
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.set_width(460.0);
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (up, down, entered) = (pressed(Key::ArrowUp), pressed(Key::ArrowDown), pressed(Key::Enter) > 0);
        let id = ui.id().with("query");
        ui.memory_mut(|memory| memory.request_focus(id));
        let field = TextEdit::singleline(&mut self.query).id(id).hint_text("Type a command");
        if ui.add(field.desired_width(f32::INFINITY).margin(Margin::symmetric(8, 7))).changed() {
            self.highlighted = 0;
        }
        let matches = self.matches();
        self.highlighted = (self.highlighted + down).saturating_sub(up).min(matches.len().saturating_sub(1));
        let mut chosen = matches.get(self.highlighted).copied().filter(|_| entered);
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().max_height(378.0).min_scrolled_height(378.0).show(ui, |ui| {
            for (index, &command) in matches.iter().enumerate() {
                let shortcut = command.shortcut_text(ui.ctx());
                let row = list_row(ui, "", command.about().title, &shortcut, index == self.highlighted);
                if index == self.highlighted && up + down > 0 {
                    row.scroll_to_me(None);
                }
                if row.clicked() {
                    chosen = Some(command);
                }
            }
            if matches.is_empty() {
                ui.add_sized([ui.available_width(), 32.0], eframe::egui::Label::new("No command matches"));
            }
        });
        chosen.map(Answer::Run)
    }
}
