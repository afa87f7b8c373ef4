//! The Time view: play, pause and scrub.

use eframe::egui::{DragValue, Slider, Ui};

use crate::tab::Work;
use crate::theme::icon;
use crate::widgets::{from_right, icon_button, name_field, toolbar};

/// The slider's least length for a material that does not loop.
const OPEN_SECONDS: f64 = 10.0;

/// The time that a tab's views show.
#[derive(Default)]
pub struct Clock {
    seconds: f64,
    playing: bool,
}

impl Clock {
    pub fn seconds(&self) -> f32 {
        self.seconds as f32
    }

    pub fn toggle(&mut self) {
        self.playing = !self.playing;
    }

    pub fn advance(&mut self, ui: &Ui, work: &Work) {
        if self.playing {
            // A frame after a long wait, such as the first, must not jump.
            self.seconds += f64::from(ui.input(|input| input.stable_dt).min(0.25));
            if work.document().period > 0.0 {
                self.seconds %= work.document().period;
            }
            ui.request_repaint();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, work: &Work) {
        let period = work.document().period;
        let end =
            if period > 0.0 { period } else { (self.seconds / OPEN_SECONDS).ceil().max(1.0) * OPEN_SECONDS };
        ui.add_space((ui.available_height() - 30.0).clamp(0.0, 16.0) / 2.0);
        toolbar(ui, |ui| {
            if icon_button(ui, icon::SKIP_BACK, "Rewind", false).clicked() {
                self.seconds = 0.0;
            }
            let (icon, label) = if self.playing { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
            if icon_button(ui, icon, label, self.playing).clicked() {
                self.toggle();
            }
            from_right(ui, |ui| {
                if period > 0.0 {
                    ui.weak(format!("{} {period} s", icon::REPEAT)).on_hover_text("The material's loop");
                }
                let number = DragValue::new(&mut self.seconds).speed(0.01).range(0.0..=1e6).fixed_decimals(2);
                name_field(&ui.add_sized([64.0, 22.0], number.suffix(" s")), "Seconds");
                ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(16.0);
                let slider = Slider::new(&mut self.seconds, 0.0..=end).show_value(false).smart_aim(false);
                let slider = ui.add(slider.clamping(eframe::egui::SliderClamping::Edits));
                name_field(&slider, "Scrub");
                self.playing &= !slider.is_pointer_button_down_on();
            });
        });
    }
}
