//! A short message over the bottom of the window.

use std::time::{Duration, Instant};

use eframe::egui::{Align2, Area, Frame, Id, Label, Margin, Order, RichText, Sense, Ui, vec2};
use veinwork_graph::Diagnostic;

use crate::theme::{self, icon};
use crate::words::prose;

/// The latest message. It goes by itself, or when clicked.
#[derive(Default)]
pub struct Toast(Option<Message>);

struct Message {
    text: String,
    is_warning: bool,
    /// When it was first drawn.
    since: Option<Instant>,
}

impl Toast {
    pub fn inform(&mut self, text: String) {
        self.0 = Some(Message { text, is_warning: false, since: None });
    }

    pub fn warn(&mut self, text: String) {
        self.0 = Some(Message { text, is_warning: true, since: None });
    }

    pub fn refuse(&mut self, refusal: &Diagnostic) {
        let help = refusal.help.as_ref().map(|help| format!("\n{}", prose(help)));
        self.warn(prose(&refusal.message) + &help.unwrap_or_default());
    }

    pub fn show(&mut self, ui: &Ui) {
        let Some(Message { text, is_warning, since }) = &mut self.0 else { return };
        let reading_time = Duration::from_millis(2500 + 60 * text.len().min(200) as u64);
        let Some(left) = reading_time.checked_sub(since.get_or_insert_with(Instant::now).elapsed()) else {
            self.0 = None;
            return;
        };
        ui.request_repaint_after(left);
        let (icon, color) =
            if *is_warning { (icon::WARNING, theme::WARNING) } else { (icon::CHECK_CIRCLE, theme::SUCCESS) };
        let area = Area::new(Id::new(("toast", &*text))).order(Order::Tooltip).sense(Sense::click());
        let shown = area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -40.0)).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).fill(theme::RAISED).inner_margin(Margin::symmetric(14, 8)).show(
                ui,
                |ui| {
                    ui.set_max_width(560.0);
                    ui.horizontal(|ui| {
                        ui.label(RichText::new(icon).size(17.0).color(color));
                        ui.add(Label::new(text.as_str()).wrap());
                    });
                },
            );
        });
        if shown.response.clicked() {
            self.0 = None;
        }
    }
}
