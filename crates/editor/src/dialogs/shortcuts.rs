//! The page of keyboard shortcuts.

use eframe::egui::{RichText, ScrollArea, Ui};

use super::{Answer, buttons, heading};
use crate::command::{Command, Menu};
use crate::theme;
use crate::widgets::from_right;

const COLUMNS: [&[Menu]; 3] =
    [&[Menu::File, Menu::Node], &[Menu::Edit, Menu::Arrange, Menu::Help], &[Menu::View]];

const GESTURES: [(&str, &str); 9] = [
    ("Pan", "Middle, right or Alt+drag"),
    ("Add to the selection", "Shift+click"),
    ("Add a connected node", "Drop a wire on nothing"),
    ("Insert a node", "Drop it on a wire"),
    ("Move an output's wires", "Shift+drag it"),
    ("Cut wires", "Ctrl+drag"),
    ("Reroute", "Double-click a wire"),
    ("Preview an output", "Click its name"),
    ("Fine steps", "Shift+drag a number"),
];

pub fn show(ui: &mut Ui) -> Option<Answer> {
    let room = ui.ctx().content_rect().size();
    heading(ui, (room.x - 80.0).min(1040.0), "Keyboard shortcuts");
    ScrollArea::vertical().max_height(room.y - 180.0).min_scrolled_height(room.y - 180.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = [32.0, 0.0].into();
        ui.columns(COLUMNS.len(), |columns| {
            for (ui, menus) in columns.iter_mut().zip(COLUMNS) {
                menus.iter().for_each(|&menu| section(ui, menu));
            }
            let last = &mut columns[COLUMNS.len() - 1];
            title(last, "Pointer");
            GESTURES.iter().for_each(|(what, how)| line(last, what, how));
        });
    });
    buttons(ui, "Close", None, None)
}

fn section(ui: &mut Ui, menu: Menu) {
    title(ui, &format!("{menu:?}"));
    let abouts = Command::ALL.iter().map(|command| command.about());
    for about in abouts.filter(|about| about.menu == menu && !about.shortcuts.is_empty()) {
        let keys: Vec<_> =
            about.shortcuts.iter().map(|shortcut| ui.ctx().format_shortcut(shortcut)).collect();
        line(ui, about.title.trim_end_matches('…'), &keys.join("  or  "));
    }
    ui.add_space(14.0);
}

fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(theme::strong_font(theme::TEXT_SIZE)).color(theme::ACCENT));
}

fn line(ui: &mut Ui, what: &str, how: &str) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(what);
        from_right(ui, |ui| ui.label(RichText::new(how).size(12.0).weak()));
    });
}
