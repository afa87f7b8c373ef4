//! Draws the tab in front into the dock.

use eframe::egui::Ui;
use veinwork_graph::Kinds;

use super::App;
use super::dock::Pane;
use crate::command::Command;
use crate::panel::Action;
use crate::views;
use crate::widgets::toolbar;

impl App {
    pub(super) fn show_tab(&mut self, ui: &mut Ui, index: usize) {
        self.start_screen.leave();
        let user_library = self.user_library();
        let tab = &mut self.tabs[index];
        tab.views.update(ui, &mut tab.work, &self.workers);
        self.preferences.dock.follow_animation(tab.work.analysis().animated);
        let (work, workers, actions) = (&tab.work, &self.workers, &mut self.actions);
        let kinds = Kinds::new(work.document(), &self.library);
        let time = tab.views.clock.seconds();
        let (staging, space) = (&mut self.preferences.staging, work.document().space);
        let (mut reached, mut wanted_file) = (None, None);
        let draw = |ui: &mut Ui, pane| {
            let views = &mut tab.views;
            if pane == Pane::Graph {
                views.thumbnails.update(ui, work, time, workers);
            }
            let context = work.context(&kinds, &user_library, views.thumbnails.by_node(work));
            ui.push_id(work.id, |ui| match pane {
                Pane::Graph => {
                    tab.canvas.show(ui, &context, actions);
                    views.trial.show(tab.canvas.trial(), work, workers);
                }
                Pane::Inspector => tab.inspector.show(ui, &context, actions),
                Pane::Flat => views.flat.show(ui, work, time, workers),
                Pane::Lit => {
                    toolbar(ui, |ui| wanted_file = staging.controls(ui, space, actions));
                    views.lit.show(ui, work, staging, time, workers);
                }
                Pane::Variations => {
                    views.variations.show(ui, work, &views.lit.settings(staging, space), workers, actions);
                }
                Pane::Code => views.code.show(ui, work, workers, actions),
                Pane::Problems => reached = views::problems(ui, work.diagnostics()).cloned(),
                Pane::Time => views.clock.show(ui, work),
            });
        };
        self.preferences.dock.show(ui, draw);

        if let Some(problem) = reached {
            tab.work.reach(&problem);
            self.preferences.dock.reveal(Pane::Graph);
            self.next_frame.push(Action::Run(Command::ZoomToSelection));
        }
        if let Some(purpose) = wanted_file {
            self.ask_for(purpose);
        }
    }
}
