//! What one worker thread renders with.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use eframe::egui;

#[derive(Default)]
pub struct SharedGpu;

pub struct Studio {
    pub context: egui::Context,
    pub cancelled: Arc<AtomicBool>,
}

impl Studio {
    pub fn new(context: egui::Context, _gpu: Arc<SharedGpu>) -> Self {
        Self { context, cancelled: Arc::default() }
    }

    pub fn compiled_shaders(&self) -> u64 {
        0
    }

    pub fn reset(&mut self) {}
}
