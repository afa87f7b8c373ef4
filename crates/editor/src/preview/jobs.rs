//! The jobs that views ask for. They render nothing until the renderer is connected.
#![allow(dead_code)]

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{Pos2, Rect, TextureHandle};
use veinwork_graph::{Diagnostic, Diagnostics, Document};
use veinwork_render::lit::LitSettings;

use super::schedule::{Job, Lane};
use super::studio::Studio;
use crate::panel::Notes;
use crate::tab::Subject;

#[derive(Default)]
pub struct Analysis {
    pub notes: HashMap<String, Notes>,
    pub diagnostics: Diagnostics,
    pub animated: bool,
}
impl Analysis {
    pub fn time(&self, seconds: f32) -> f32 {
        if self.animated { seconds } else { 0.0 }
    }
}
#[derive(PartialEq)]
pub struct AnalysisJob(pub Arc<Subject>);
#[derive(PartialEq)]
pub struct CodeJob(pub Arc<Subject>);
#[derive(PartialEq)]
pub struct LitJob {
    pub subject: Arc<Subject>,
    pub settings: LitSettings,
    pub size: [u32; 2],
    pub time: f32,
}
#[derive(PartialEq)]
pub struct CardJob;
impl CardJob {
    pub fn new(_: &Arc<Subject>, _: LitSettings, _: u32) -> Self {
        Self
    }
    pub fn of_example(_: &Arc<Subject>, _: u32) -> Self {
        Self
    }
}
pub fn settings_for(_: &Document) -> LitSettings {
    LitSettings::default()
}
#[derive(Clone, PartialEq)]
pub struct Signal {
    pub output: Option<String>,
    pub channel: Option<String>,
}
pub fn channels() -> impl Iterator<Item = String> {
    std::iter::empty()
}
#[derive(PartialEq)]
pub struct Piece {
    pub region: Rect,
    pub size: [u32; 2],
}
#[derive(PartialEq)]
pub struct FlatJob {
    pub subject: Arc<Subject>,
    pub signal: Signal,
    pub pieces: Vec<Piece>,
    pub tile_pixels: u32,
    pub time: f32,
}
pub struct Shown {
    pub region: Rect,
    pub texture: TextureHandle,
}
pub struct FlatPicture {
    pub pieces: Vec<Shown>,
}
pub struct Histogram {
    pub counts: [[u32; 64]; 3],
    pub least: f32,
    pub greatest: f32,
}
impl FlatPicture {
    pub fn histogram(&self) -> Option<&Histogram> {
        None
    }
    pub fn value_at(&self, _: Pos2) -> Option<Vec<f32>> {
        None
    }
}
macro_rules! unconnected {
    ($($job:ty => $output:ty),*) => {$(impl Job for $job {
        type Output = $output;
        const LANE: Lane = Lane::Views;
        fn run(&self, _: &mut Studio, _: u32) -> Result<$output, Diagnostics> {
            Err(Diagnostic::error("the renderer is not connected").into())
        }
    })*};
}
unconnected!(AnalysisJob => Arc<Analysis>, CodeJob => String, LitJob => TextureHandle, CardJob => TextureHandle, FlatJob => FlatPicture);
