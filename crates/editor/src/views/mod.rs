//! The dockable views of a material, apart from the canvas and the inspector.

mod clock;
mod code;
mod flat;
mod lit;
mod problems;
mod staging;
mod thumbnails;
mod variations;
mod viewport;

use eframe::egui::{Align2, Rect, Ui};
pub use problems::problems;
pub use staging::Staging;

use crate::preview::{AnalysisJob, Preview, Workers};
use crate::tab::Work;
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
    analysis: Preview<AnalysisJob>,
}

impl Views {
    /// Does what is needed whichever views are in sight. Says whether the material has just become animated.
    pub fn update(&mut self, ui: &Ui, work: &mut Work, workers: &Workers) -> bool {
        let was_animated = work.analysis().animated;
        self.analysis.request(workers, AnalysisJob(work.subject().clone()));
        if let Some(analysis) = self.analysis.latest() {
            work.set_analysis(analysis);
        }
        self.clock.advance(ui, work);
        work.analysis().animated && !was_animated
    }
}

/// Says over a picture why it is not up to date.
fn show_failure(ui: &mut Ui, picture: Rect, failure: Option<String>) {
    if let Some(reason) = failure {
        widgets::overlay(ui, picture, Align2::LEFT_TOP, &widgets::prose(&reason), theme::ERROR);
    }
}
