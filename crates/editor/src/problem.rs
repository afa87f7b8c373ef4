//! Shows one problem, the same way in every panel and dialog.

use eframe::egui::{Label, RichText, Ui};
use veinwork_graph::{Diagnostic, Location};

use crate::theme::{self, icon};
use crate::words::{prose, sentence_case};

/// A problem and what would put it right; with the input that it is about if `name_input`.
pub fn show_problem(ui: &mut Ui, problem: &Diagnostic, name_input: bool) {
    let (glyph, color) = if problem.is_error() {
        (icon::WARNING_OCTAGON, theme::ERROR)
    } else {
        (icon::WARNING, theme::WARNING)
    };
    let message = match (&problem.keys[..], problem.within) {
        (_, Some((line, _))) if problem.node().is_none() => format!("line {line}: {}", problem.message),
        ([.., section, input], _) if name_input && matches!(section.as_str(), "values" | "links") => {
            format!("{}: {}", sentence_case(input), problem.message)
        }
        _ => problem.message.clone(),
    };
    ui.add(Label::new(RichText::new(format!("{glyph} {}", prose(&message))).color(color)).wrap());
    if let Some(help) = &problem.help {
        ui.add(Label::new(RichText::new(prose(help)).color(theme::TEXT_WEAK)).wrap());
    }
}

/// [`show_problem`] under the file or the node that it is about, for where neither is in sight.
pub fn show_placed_problem(ui: &mut Ui, problem: &Diagnostic) {
    let file = problem.location.as_ref().map(|Location { file, line_column }| {
        let line = line_column.map(|(line, column)| format!(", line {line}, column {column}"));
        format!("{}{}", file.display(), line.unwrap_or_default())
    });
    for place in file.into_iter().chain([prose(&problem.subject())]).filter(|place| !place.is_empty()) {
        ui.add(Label::new(RichText::new(place).color(theme::TEXT_STRONG)).wrap());
    }
    show_problem(ui, problem, false);
}
