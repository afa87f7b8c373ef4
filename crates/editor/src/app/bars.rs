//! The menus and tabs along the top of the window, and the status along the bottom.

use eframe::egui::containers::menu::SubMenuButton;
use eframe::egui::{
    Align2, Button, Color32, CornerRadius, FontId, Frame, Margin, MenuBar, Panel, Popup, ProgressBar, Rect,
    Response, RichText, ScrollArea, Sense, Ui, ViewportCommand, WidgetInfo, WidgetType, pos2, vec2,
};

use super::App;
use crate::command::{Command, Menu};
use crate::panel::Action;
use crate::tab::Work;
use crate::theme::{self, icon};
use crate::widgets::{command_button, counted, from_left, from_right, icon_button};

const HINTS: [(&str, &str); 5] = [
    ("Space", "add a node"),
    ("Wheel", "zoom"),
    ("Middle drag", "pan"),
    ("Ctrl+Space", "maximise"),
    ("F1", "shortcuts"),
];

fn bar(panel: Panel, height: f32) -> Panel {
    let frame = Frame::new().fill(theme::CHROME).inner_margin(Margin::symmetric(8, 0));
    panel.frame(frame).exact_size(height).resizable(false).show_separator_line(false)
}

impl App {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        bar(Panel::top("top bar"), 36.0).show(ui, |ui| {
            ui.add_space(5.0);
            ui.spacing_mut().interact_size.y = 26.0;
            MenuBar::new().ui(ui, |ui| {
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

    fn command_icon(&mut self, ui: &mut Ui, icon: &str, command: Command, selected: bool) {
        let shortcut = command.shortcut_text(ui.ctx());
        let label = format!("{} ({shortcut})", command.about().title.trim_end_matches('…'));
        let button = ui.add_enabled_ui(self.can_run(command), |ui| icon_button(ui, icon, &label, selected));
        if button.inner.clicked() {
            self.actions.push(Action::Run(command));
        }
    }

    fn menu(&mut self, ui: &mut Ui, menu: Menu) {
        ui.set_min_width(230.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().button_padding.x = 8.0;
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

    fn tab_strip(&mut self, ui: &mut Ui) {
        let mut closed = None;
        let in_front = self.tab().map(|tab| tab.work.id);
        let front_changed = std::mem::replace(&mut self.scrolled_to, in_front) != in_front;
        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal().show(ui, |ui| {
            for (index, tab) in self.tabs.iter().enumerate() {
                let (body, close) = tab_button(ui, &tab.work, self.front == Some(index));
                if front_changed && self.front == Some(index) {
                    body.scroll_to_me(None);
                }
                if close.clicked() || body.middle_clicked() {
                    closed = Some(index);
                } else if body.clicked() {
                    self.front = Some(index);
                }
            }
            self.command_icon(ui, icon::PLUS, Command::New, false);
        });
        if let Some(index) = closed {
            self.close_tab(index);
        }
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        bar(Panel::bottom("status bar"), 26.0).show(ui, |ui| {
            ui.style_mut().override_font_id = Some(FontId::proportional(11.5));
            from_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 14.0;
                self.problem_count(ui);
                if let Some(error) = self.recovery.failure() {
                    let folder = self.folders.recovery.display();
                    ui.colored_label(theme::WARNING, format!("{} Unsaved work has no backup", icon::WARNING))
                        .on_hover_text(format!("Cannot write in {folder}: {error}"));
                }
                if let Some(tab) = self.tab() {
                    ui.weak(counted(tab.work.body().nodes.len(), "node"));
                }
                if let Some(export) = &self.export {
                    ui.visuals_mut().extreme_bg_color = theme::CONTROL;
                    if ui.small_button("Cancel export").clicked() {
                        export.cancel();
                    }
                    ui.add(
                        ProgressBar::new(export.progress())
                            .desired_width(160.0)
                            .desired_height(6.0)
                            .fill(theme::ACCENT),
                    );
                    ui.label("Exporting");
                } else if self.workers.held {
                    let held = RichText::new(format!("{} Previews held", icon::PAUSE)).color(theme::WARNING);
                    self.workers.held =
                        !ui.add(Button::new(held).frame(false)).on_hover_text("Resume").clicked();
                } else if self.workers.is_slow() {
                    ui.colored_label(theme::ACCENT, "Rendering…");
                }
                if self.front.is_some() {
                    from_left(ui, |ui| {
                        ui.spacing_mut().item_spacing.x = 5.0;
                        for (input, effect) in HINTS {
                            ui.label(input);
                            ui.weak(effect);
                            ui.add_space(10.0);
                        }
                    });
                }
            });
        });
    }

    fn problem_count(&mut self, ui: &mut Ui) {
        let Some(problems) = self.tab().map(|tab| tab.work.diagnostics()) else { return };
        let (icon, color, text) = match (problems.errors().count(), problems.len()) {
            (0, 0) => (icon::CHECK, theme::TEXT_WEAK, "No problems".to_owned()),
            (0, warnings) => (icon::WARNING, theme::WARNING, counted(warnings, "warning")),
            (errors, _) => (icon::X_CIRCLE, theme::ERROR, counted(errors, "error")),
        };
        let response = ui.add(Button::new(RichText::new(format!("{icon} {text}")).color(color)).frame(false));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &text));
        if response.clicked() {
            self.actions.push(Action::Run(Command::ShowProblems));
        }
    }
}

/// A tab, and its close button, which is a dot while there is unsaved work.
fn tab_button(ui: &mut Ui, work: &Work, in_front: bool) -> (Response, Response) {
    let color = if in_front { theme::TEXT_STRONG } else { theme::TEXT_WEAK };
    let galley =
        ui.painter().layout_no_wrap(work.name.clone(), FontId::proportional(theme::TEXT_SIZE), color);
    let (rect, body) = ui.allocate_exact_size(vec2(galley.size().x.min(220.0) + 40.0, 26.0), Sense::click());
    let label = if work.is_unsaved() { format!("{} (unsaved)", work.name) } else { work.name.clone() };
    body.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, in_front, &label));
    let corner = Rect::from_center_size(pos2(rect.right() - 14.0, rect.center().y), vec2(18.0, 18.0));
    let close = ui.interact(corner, work.id.with("close"), Sense::click());
    close.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Close {}", work.name)));

    let hovered = body.hovered() || close.hovered();
    let fill = if in_front {
        theme::CONTROL
    } else if hovered {
        theme::PANEL
    } else {
        Color32::TRANSPARENT
    };
    let painter = ui.painter();
    painter.rect_filled(rect, CornerRadius::same(6), fill);
    let text_at = pos2(rect.left() + 11.0, rect.center().y - galley.size().y / 2.0);
    painter.with_clip_rect(rect.with_max_x(corner.left())).galley(text_at, galley, color);
    if work.is_unsaved() && !close.hovered() {
        painter.circle_filled(corner.center(), 3.5, theme::ACCENT);
    } else if in_front || hovered {
        let color = if close.hovered() { theme::TEXT_STRONG } else { theme::TEXT_WEAK };
        painter.text(corner.center(), Align2::CENTER_CENTER, icon::X, FontId::proportional(12.0), color);
    }
    let place =
        work.path.as_ref().map_or("Not saved to a file yet".to_owned(), |path| path.display().to_string());
    (body.on_hover_text(place), close)
}
