//! From key presses to commands, and from commands to what they do.

use eframe::egui::{Event, FocusDirection, Key, Popup, Ui, ViewportCommand, gui_zoom};

use super::App;
use super::dock::Pane;
use crate::command::{Command, Menu};
use crate::dialogs::{Dialog, Palette, Purpose};
use crate::panel::Action;

impl App {
    /// Runs the commands that this frame's keys ask for, and hides those keys from the panels.
    pub(super) fn read_keys(&mut self, ui: &Ui) {
        let typing =
            ui.ctx().text_edit_focused() || self.tab().is_some_and(|tab| tab.canvas.wants_keyboard());
        let navigating = ui.memory(|memory| memory.focused().is_some()) || Popup::is_any_open(ui.ctx());
        let mut events = ui.input_mut(|input| std::mem::take(&mut input.events)).into_iter().peekable();
        let mut unused = Vec::new();
        let mut later = Vec::new();
        while let Some(event) = events.next() {
            let free = self.dialog.is_none() && !self.tab().is_some_and(|tab| tab.canvas.wants_keyboard());
            let command = match &event {
                Event::Key { key: Key::Tab | Key::Space, modifiers, .. }
                    if navigating && !modifiers.command =>
                {
                    None
                }
                Event::Key { key, pressed: true, modifiers, .. } => Command::for_key(*modifiers, *key),
                Event::Cut => Some(Command::Cut),
                Event::Copy => Some(Command::Copy),
                Event::Paste(text) if free && !typing => {
                    self.with_canvas(|canvas, context, actions| canvas.paste(text, context, actions));
                    continue;
                }
                _ => None,
            };
            match command.filter(|_| self.dialog.is_none()) {
                Some(command) if typing && matches!(command.about().menu, Menu::File | Menu::Help) => {
                    // The field gives up its text during this frame, before the command runs.
                    ui.memory_mut(|memory| memory.stop_text_input());
                    later.push(Action::Run(command));
                }
                Some(command) if free && !typing => {
                    events.next_if(|event| matches!(event, Event::Text(_)));
                    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                    self.actions.push(Action::Run(command));
                    self.perform_actions(ui);
                    self.end_finished_gesture(ui);
                }
                _ => unused.push(event),
            }
        }
        ui.input_mut(|input| input.events = unused);
        self.next_frame.append(&mut later);
    }

    /// Whether a command would do anything now.
    pub(super) fn can_run(&mut self, command: Command) -> bool {
        use Command::*;
        match command {
            New | Open | StartScreen | Quit | Palette | Shortcuts | HoldPreviews | Reload => true,
            Larger | Smaller => true,
            NextTab | PreviousTab => !self.tabs.is_empty(),
            Export | ExportAgain => self.front.is_some() && self.export.is_none(),
            Undo => self.tab().is_some_and(|tab| tab.work.history().can_undo()),
            Redo => self.tab().is_some_and(|tab| tab.work.history().can_redo()),
            Save | SaveAs | CloseTab | Paste | Find | Maximize | ResetLayout | Play => self.front.is_some(),
            _ if Pane::shown_by(command).is_some() => self.front.is_some(),
            _ => self.with_canvas(|canvas, context, _| canvas.can_run(command, context)).unwrap_or(false),
        }
    }

    pub(super) fn run(&mut self, command: Command, ui: &Ui) {
        if !self.can_run(command) {
            return;
        }
        match (command, self.front) {
            (Command::New, _) => self.new_material(),
            (Command::Open, _) => self.ask_for(Purpose::Open),
            (Command::StartScreen, _) => self.front = None,
            (Command::Quit, _) => self.quitting = true,
            (Command::Palette, _) => {
                self.dialog =
                    Some(Dialog::Palette(Palette::of_commands(ui.ctx(), |command| self.can_run(command))));
            }
            (Command::Shortcuts, _) => self.dialog = Some(Dialog::Shortcuts),
            (Command::HoldPreviews, _) => self.workers.held = !self.workers.held,
            (Command::Reload, _) => self.actions.push(Action::ReloadLibrary),
            (Command::Larger, _) => gui_zoom::zoom_in(ui.ctx()),
            (Command::Smaller, _) => gui_zoom::zoom_out(ui.ctx()),
            (Command::NextTab, _) => self.step_through_tabs(1),
            (Command::PreviousTab, _) => self.step_through_tabs(self.tabs.len() - 1),
            (_, None) => {}
            (Command::Save, Some(_)) => self.save(false),
            (Command::SaveAs, Some(_)) => self.ask_where_to_save(false),
            (Command::CloseTab, Some(front)) => self.close_tab(front),
            (Command::Export, Some(_)) => self.ask_how_to_export(),
            (Command::ExportAgain, Some(front)) => match self.tabs[front].export.clone() {
                Some(settings) => self.start_export(settings),
                None => self.ask_how_to_export(),
            },
            (Command::Undo | Command::Redo, Some(front)) => {
                let history = self.tabs[front].work.history_mut();
                _ = if command == Command::Undo { history.undo() } else { history.redo() };
                self.refresh();
            }
            (Command::Paste, Some(_)) => ui.send_viewport_cmd(ViewportCommand::RequestPaste),
            (Command::Find, Some(_)) => {
                self.dialog = self.with_canvas(|_, context, _| Dialog::Palette(Palette::of_nodes(context)));
            }
            (Command::Maximize, Some(_)) => self.preferences.dock.toggle_maximized(),
            (Command::ResetLayout, Some(_)) => self.preferences.dock = Default::default(),
            (Command::Play, Some(front)) => {
                self.tabs[front].views.clock.toggle();
                self.preferences.dock.reveal(Pane::Time);
            }
            (_, Some(_)) => {
                self.preferences.dock.reveal(Pane::shown_by(command).unwrap_or(Pane::Graph));
                if Pane::shown_by(command).is_none() {
                    self.with_canvas(|canvas, context, actions| canvas.run(command, ui, context, actions));
                }
            }
        }
    }

    fn step_through_tabs(&mut self, steps: usize) {
        self.front = Some(self.front.map_or(0, |front| (front + steps) % self.tabs.len()));
    }
}
