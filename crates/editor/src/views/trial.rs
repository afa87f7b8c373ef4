//! The picture of the node that the search would add.

use std::sync::Arc;

use eframe::egui::epaint::RectShape;
use eframe::egui::{Color32, Painter};
use veinwork_codegen::Channel;

use crate::canvas::Trial;
use crate::preview::{FlatJob, Piece, Preview, Signal, Workers};
use crate::tab::{Subject, Work};
use crate::theme;
use crate::widgets::WHOLE;

/// Each trial has a preview of its own, so that it never shows the picture of the one before.
#[derive(Default)]
pub struct TrialView(Option<(Arc<Trial>, Arc<Subject>, Preview<FlatJob>)>);

impl TrialView {
    pub fn show(&mut self, wanted: Option<(&Arc<Trial>, &Painter)>, work: &Work, workers: &Workers) {
        self.0.take_if(|(shown, ..)| wanted.is_none_or(|(trial, _)| !Arc::ptr_eq(shown, trial)));
        let Some((trial, slot)) = wanted else { return };
        let (_, subject, picture) = self.0.get_or_insert_with(|| {
            let subject = Subject::new(&trial.document, work.folder(), &work.subject().library);
            (trial.clone(), Arc::new(subject), Preview::default())
        });
        let signal = match trial.is_material {
            true => Signal::Channel(Some(trial.output.clone()), Channel::BaseColor),
            false => Signal::Field(trial.output.clone()),
        };
        let tile_pixels = (slot.clip_rect().width() * slot.pixels_per_point()).max(1.0) as u32;
        let pieces = vec![Piece { region: WHOLE, size: [tile_pixels; 2] }];
        picture.request(
            workers,
            FlatJob { subject: subject.clone(), signal, pieces, tile_pixels, time: 0.0, histogram: false },
        );
        for piece in picture.latest().iter().flat_map(|picture| &picture.pieces) {
            let shape = RectShape::filled(slot.clip_rect(), theme::RADIUS, Color32::WHITE);
            slot.add(shape.with_texture(piece.texture.id, WHOLE));
        }
    }
}
