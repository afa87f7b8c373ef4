//! The Problems view.

use eframe::egui::{CursorIcon, Frame, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, WidgetType};
use veinwork_graph::{Diagnostic, Diagnostics};

use crate::problem::show_placed_problem;
use crate::theme;
use crate::widgets::placeholder;

/// More than anyone reads; a broken file can have thousands.
const LISTED: usize = 200;

/// Lists errors, then warnings, and returns the one that was clicked.
pub fn problems<'a>(ui: &mut Ui, problems: &'a Diagnostics) -> Option<&'a Diagnostic> {
    if problems.is_empty() {
        placeholder(ui, ui.max_rect(), "Nothing is wrong with this material.");
        return None;
    }
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).content_margin(6).show(ui, |ui| {
        let warnings = problems.iter().filter(|problem| !problem.is_error());
        for problem in problems.errors().chain(warnings).take(LISTED) {
            let row =
                ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| entry(ui, problem)).response;
            let label = format!("{}: {}", problem.subject(), problem.message);
            row.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
            if row.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                clicked = Some(problem);
            }
        }
        if problems.len() > LISTED {
            ui.weak(format!("and {} more", problems.len() - LISTED));
        }
    });
    clicked
}

fn entry(ui: &mut Ui, problem: &Diagnostic) {
    let fill = if ui.response().hovered() { theme::CONTROL } else { theme::RAISED };
    Frame::new().fill(fill).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        show_placed_problem(ui, problem);
    });
}
