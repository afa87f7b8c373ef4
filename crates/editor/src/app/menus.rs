//! The bar along the top of the window, and its menus.

use eframe::egui::containers::menu::{MenuConfig, SubMenuButton};
use eframe::egui::{Button, MenuBar, Panel, Popup, Ui, ViewportCommand};

use super::App;
use crate::command::{Command, Menu};
use crate::panel::Action;
use crate::theme::{self, icon};
use crate::widgets::{bar, command_button, from_left, from_right, icon_button};

impl App {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        bar(Panel::top("top bar"), 36.0).show(ui, |ui| {
            ui.add_space(5.0);
            ui.spacing_mut().interact_size.y = 26.0;
            MenuBar::new().config(MenuConfig::new().style(theme::menu_style)).ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = 7.0;
                ui.spacing_mut().item_spacing.x = 2.0;
                let titles =
                    Menu::ALL.map(|menu| ui.menu_button(format!("{menu:?}"), |ui| self.menu(ui, menu)));
                // With one menu open, pointing at another's title opens that one.
                if titles.iter().any(|title| title.inner.is_some())
                    && let Some(next) =
                        titles.iter().find(|title| title.response.hovered() && title.inner.is_none())
                {
                    Popup::open_id(ui.ctx(), Popup::default_response_id(&next.response));
                    ui.request_repaint();
                }
                ui.add_space(14.0);
                self.command_icon(ui, icon::SQUARES_FOUR, Command::StartScreen, self.front.is_none());
                from_right(ui, |ui| {
                    self.command_icon(ui, icon::EXPORT, Command::Export, false);
                    self.command_icon(ui, icon::MAGNIFYING_GLASS, Command::Palette, false);
                    self.command_icon(ui, icon::ARROW_U_UP_RIGHT, Command::Redo, false);
                    self.command_icon(ui, icon::ARROW_U_UP_LEFT, Command::Undo, false);
                    ui.add_space(12.0);
                    from_left(ui, |ui| self.tab_strip(ui));
                });
            });
        });
        let title = self.tab().map_or_else(
            || "Veinwork".to_owned(),
            |tab| format!("{}{} – Veinwork", tab.work.name, if tab.work.is_unsaved() { " •" } else { "" }),
        );
        if title != self.window_title {
            ui.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }

    pub(super) fn command_icon(&mut self, ui: &mut Ui, icon: &str, command: Command, selected: bool) {
        let shortcut = command.shortcut_text(ui.ctx());
        let label = format!("{} ({shortcut})", command.about().title.trim_end_matches('…'));
        let button = ui.add_enabled_ui(self.can_run(command), |ui| icon_button(ui, icon, &label, selected));
        if button.inner.clicked() {
            self.actions.push(Action::Run(command));
        }
    }

    fn menu(&mut self, ui: &mut Ui, menu: Menu) {
        ui.set_min_width(230.0);
        let mut section = 0;
        for &command in Command::ALL.iter().filter(|command| command.about().menu == menu) {
            let about = command.about();
            if std::mem::replace(&mut section, about.section) != about.section {
                ui.separator();
            }
            if command_button(ui, command, self.can_run(command), 0.0).clicked() {
                self.actions.push(Action::Run(command));
            }
            if command == Command::Open && !self.preferences.recent.is_empty() {
                let button =
                    SubMenuButton::from_button(Button::new("Open recent").right_text(icon::CARET_RIGHT));
                let (_, list) = button.ui(ui, |ui| {
                    ui.set_width(260.0);
                    self.recent_files(ui)
                });
                if let Some(path) = list.and_then(|list| list.inner) {
                    self.open_or_explain(&path);
                }
            }
        }
    }
}
