//! Two numbers side by side, such as a size or a range.

use eframe::egui::Ui;
use veinwork_graph::Pair;

use super::{Slider, switch};
use crate::inspector::{Page, Row};

impl Page<'_> {
    /// A row with a switch and, while that is on, two numbers, which start as `first`.
    pub(in crate::inspector) fn optional_pair(
        &mut self,
        ui: &mut Ui,
        (name, help): (&str, &str),
        parts: [&str; 2],
        pair: &mut Option<Pair>,
        first: Pair,
    ) {
        let mut ui = Row::new(ui, name, help).wide();
        if let Some(on) = switch(&mut ui, name, pair.is_some()) {
            *pair = on.then_some(first);
        }
        if let Some(pair) = pair {
            self.pair(&mut ui, name, parts, pair);
        }
    }

    pub(in crate::inspector) fn pair(
        &mut self,
        ui: &mut Ui,
        name: &str,
        parts: [&str; 2],
        Pair(first, second): &mut Pair,
    ) {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        for (number, part) in [first, second].into_iter().zip(parts) {
            let slider = Slider {
                label: &format!("{name} {part}"),
                prefix: if part.len() == 1 { part } else { "" },
                ..Slider::default()
            };
            *number = slider.show(ui, *number, width, self.actions).unwrap_or(*number);
        }
    }
}
