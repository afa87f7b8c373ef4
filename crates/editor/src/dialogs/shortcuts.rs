//! The page of keyboard shortcuts.

use eframe::egui::{RichText, ScrollArea, Ui};

use super::{Answer, buttons, heading};
use crate::command::{Command, Menu};
use crate::theme;
use crate::widgets::from_right;

const COLUMNS: [&[Menu]; 3] =
    [&[Menu::File, Menu::Node], &[Menu::Edit, Menu::Arrange, Menu::Help], &[Menu::View]];

pub fn show(ui: &mut Ui) -> Option<Answer> {
    let room = ui.ctx().content_rect().size();
    heading(ui, (room.x - 80.0).min(1040.0), "Keyboard shortcuts");
    ScrollArea::vertical().max_height(room.y - 180.0).min_scrolled_height(room.y - 180.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = [32.0, 0.0].into();
        ui.columns(COLUMNS.len(), |columns| {
            for (ui, menus) in columns.iter_mut().zip(COLUMNS) {
                menus.iter().for_each(|&menu| section(ui, menu));
            }
        });
    });
    buttons(ui, "Close", None, None)
}

fn section(ui: &mut Ui, menu: Menu) {
    ui.label(
        RichText::new(format!("{menu:?}")).font(theme::strong_font(theme::TEXT_SIZE)).color(theme::ACCENT),
    );
    let abouts = Command::ALL.iter().map(|command| command.about());
    for about in abouts.filter(|about| about.menu == menu && !about.shortcuts.is_empty()) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label(about.title.trim_end_matches('…'));
            let keys: Vec<_> =
                about.shortcuts.iter().map(|shortcut| ui.ctx().format_shortcut(shortcut)).collect();
            from_right(ui, |ui| ui.label(RichText::new(keys.join("  or  ")).size(12.0).weak()));
        });
    }
    ui.add_space(14.0);
}
