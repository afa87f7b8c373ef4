//! Exports on a thread of its own, with progress and a way to stop.
#![allow(dead_code)]

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use veinwork_graph::Diagnostics;

use crate::preview::Workers;
use crate::tab::Subject;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ExportSettings {
    pub folder: String,
    pub name: String,
}

pub struct Export;

impl Export {
    pub fn start(_: Arc<Subject>, _: ExportSettings, _: f32, _: &Workers) -> Self {
        Self
    }
    pub fn cancel(&self) {}
    pub fn progress(&self) -> f32 {
        0.0
    }
    pub fn outcome(&self) -> Option<Result<String, Diagnostics>> {
        Some(Err(veinwork_graph::Diagnostic::error("the exporter is not connected").into()))
    }
}
