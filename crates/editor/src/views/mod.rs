//! The dockable views of a material, apart from the canvas and the inspector.

mod clock;
mod code;
mod flat;
mod histogram;
mod lit;
mod problems;
mod signals;
mod staging;
mod thumbnails;
mod trial;
mod variations;
mod viewport;

use eframe::egui::{Align2, Rect, Ui};
pub use problems::problems;
pub use staging::Staging;

use crate::preview::{AnalysisJob, Job, Preview, Workers};
use crate::tab::Work;
use crate::words::prose;
use crate::{theme, widgets};

/// What one tab's views remember.
#[derive(Default)]
pub struct Views {
    pub flat: flat::FlatView,
    pub lit: lit::LitView,
    pub variations: variations::Variations,
    pub code: code::CodeView,
    pub clock: clock::Clock,
    pub thumbnails: thumbnails::Thumbnails,
    pub trial: trial::TrialView,
    analysis: Preview<AnalysisJob>,
}

impl Views {
    /// Does what is needed whichever views are in sight.
    pub fn update(&mut self, ui: &Ui, work: &mut Work, workers: &Workers) {
        self.analysis.request(workers, AnalysisJob(work.subject().clone()));
        if let Some(analysis) = self.analysis.latest() {
            work.set_analysis(analysis);
        }
        self.clock.advance(ui, work);
    }
}

/// Says over a view why its picture is not up to date, or that the first is on its way.
fn show_state<J: Job>(ui: &mut Ui, view: Rect, picture: &Preview<J>) {
    match picture.failure() {
        Some(reason) => widgets::overlay(ui, view, Align2::LEFT_TOP, &prose(&reason), theme::ERROR),
        None if picture.latest().is_none() => widgets::placeholder(ui, view, "Preparing…"),
        None => {}
    }
}
