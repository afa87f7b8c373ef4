//! How kinds, values and problems are put into words.

use eframe::egui::{Label, RichText, Ui};
use veinwork_graph::{Diagnostic, Input, Kind, Literal, Location, Node, PortType};

use crate::theme::{self, icon};
use crate::widgets::{prose, sentence_case};

/// A kind's title, or else its name as one.
pub fn title_of(kind: &Kind) -> String {
    if kind.declaration.title.is_empty() { sentence_case(&kind.name) } else { kind.title().to_owned() }
}

/// The choice that decides what a kind does, such as Math's operation.
pub fn variant_input(kind: &Kind) -> Option<(&str, &Input)> {
    let mut inputs = kind.declaration.inputs.iter().map(|(name, input)| (name.as_str(), input));
    inputs.find(|(name, input)| input.ty == PortType::Choice && matches!(*name, "op" | "mode" | "operation"))
}

/// What a node has chosen for that input.
pub fn variant<'a>(kind: &'a Kind, node: &'a Node) -> Option<&'a str> {
    let (name, input) = variant_input(kind).filter(|(name, _)| !node.links.contains_key(*name))?;
    node.values.get(name).or(input.default.as_ref())?.as_text()
}

/// A value in a few characters; nothing for one that has no short form.
pub fn summary(literal: &Literal) -> String {
    match literal {
        Literal::Bool(on) => if *on { "on" } else { "off" }.to_owned(),
        Literal::Number(number) => short_number(*number),
        Literal::Text(text) => text.replace('_', " "),
        Literal::List(items) => {
            let numbers: Option<Vec<_>> =
                items.iter().map(|item| item.as_number().map(short_number)).collect();
            numbers.unwrap_or_default().join(", ")
        }
    }
}

/// A number to four significant digits, or all of its whole ones.
pub fn short_number(number: f64) -> String {
    let magnitude = number.abs().log10().floor();
    match magnitude {
        _ if number == 0.0 => "0".to_owned(),
        -5.0..3.0 => format!("{number:.*}", (3.0 - magnitude) as usize)
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned(),
        3.0..10.0 => format!("{number:.0}"),
        _ => format!("{number:.2e}"),
    }
}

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
