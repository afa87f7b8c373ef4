//! Finds a command or a node by typing.

use std::cmp::Reverse;

use eframe::egui::{self, Key, Label, Margin, Modifiers, ScrollArea, TextEdit, Ui};

use super::Answer;
use crate::command::Command;
use crate::likeness::likeness;
use crate::panel::{Context, Selection};
use crate::widgets::list_row;
use crate::words::title_of;

/// More rows than anyone scrolls through; typing narrows the list.
const LISTED: usize = 100;

/// A list that narrows as one types.
pub struct Palette {
    hint: &'static str,
    entries: Vec<Entry>,
    query: String,
    highlighted: usize,
}

struct Entry {
    title: String,
    /// Shown at the row's end.
    detail: String,
    /// Another name that finds it.
    group: String,
    /// Nothing for a command that cannot run now, which is still listed so that it can be discovered.
    answer: Option<Answer>,
}

impl Palette {
    pub fn of_commands(context: &egui::Context, mut can_run: impl FnMut(Command) -> bool) -> Self {
        let entries =
            Command::ALL.iter().filter(|&&command| command != Command::Palette).map(|&command| Entry {
                title: command.about().title.to_owned(),
                detail: command.shortcut_text(context),
                group: format!("{:?}", command.about().menu),
                answer: can_run(command).then_some(Answer::Run(command)),
            });
        Self { hint: "Type a command", entries: entries.collect(), query: String::new(), highlighted: 0 }
    }

    /// The frames and nodes being edited.
    pub fn of_nodes(context: &Context<'_>) -> Self {
        let frames =
            context.body.frames.keys().map(|title| (title, "Frame".to_owned(), Selection::frame(title)));
        let nodes = context.body.nodes.iter().map(|(id, node)| {
            let kind =
                context.kinds.get(&node.kind).map_or_else(|_| node.kind.clone(), |kind| title_of(&kind));
            (id, kind, Selection::node(id))
        });
        let entries = frames.chain(nodes).map(|(title, kind, selection)| Entry {
            title: title.clone(),
            detail: kind.clone(),
            group: kind,
            answer: Some(Answer::Reach(selection)),
        });
        Self {
            hint: "Type a node's id or kind",
            entries: entries.collect(),
            query: String::new(),
            highlighted: 0,
        }
    }

    /// The indices of the entries that every word typed is found in, best first.
    fn matches(&self) -> Vec<usize> {
        let plain = |text: &str| text.to_lowercase().replace('_', " ");
        let query = plain(&self.query);
        let scored = self.entries.iter().enumerate().filter_map(|(index, entry)| {
            let (title, group) = (plain(&entry.title), plain(&entry.group));
            let of = |word| likeness(word, &title).max(likeness(word, &group).map(|score| score / 2));
            let score: u32 = query.split_whitespace().map(of).sum::<Option<_>>()?;
            Some((entry.answer.is_none(), Reverse(score), index))
        });
        let mut scored: Vec<_> = scored.collect();
        scored.sort_unstable();
        scored.into_iter().map(|(.., index)| index).take(LISTED).collect()
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.set_width(460.0);
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (up, down, entered) = (pressed(Key::ArrowUp), pressed(Key::ArrowDown), pressed(Key::Enter) > 0);
        let id = ui.id().with("query");
        ui.memory_mut(|memory| memory.request_focus(id));
        let field = TextEdit::singleline(&mut self.query).id(id).hint_text(self.hint);
        if ui.add(field.desired_width(f32::INFINITY).margin(Margin::symmetric(8, 7))).changed() {
            self.highlighted = 0;
        }
        let matches = self.matches();
        self.highlighted = (self.highlighted + down).saturating_sub(up).min(matches.len().saturating_sub(1));
        let mut chosen = matches.get(self.highlighted).copied().filter(|_| entered);
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().max_height(378.0).min_scrolled_height(378.0).show(ui, |ui| {
            for (index, &entry) in matches.iter().enumerate() {
                let Entry { title, detail, answer, .. } = &self.entries[entry];
                let row = |ui: &mut Ui| list_row(ui, "", title, detail, index == self.highlighted);
                let row = ui.add_enabled_ui(answer.is_some(), row).inner;
                if index == self.highlighted && up + down > 0 {
                    row.scroll_to_me(None);
                }
                if row.clicked() {
                    chosen = Some(entry);
                }
            }
            if matches.is_empty() {
                ui.add_sized([ui.available_width(), 32.0], Label::new("Nothing matches"));
            }
        });
        self.entries[chosen?].answer.clone()
    }
}
