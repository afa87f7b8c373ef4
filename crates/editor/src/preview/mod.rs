//! Pictures and facts that worker threads make from a material.

mod analysis;
mod card;
mod display;
mod flat;
mod lit;
mod schedule;
mod screen;
mod studio;
mod thumbnails;
mod workers;

pub use analysis::{Analysis, AnalysisJob, CodeJob};
pub use card::CardJob;
pub use flat::{FlatJob, FlatPicture, Histogram, Piece, ProbeJob, Signal};
pub use lit::LitJob;
pub use schedule::{Job, Preview};
pub use thumbnails::ThumbnailJob;
use veinwork_codegen::{Plan, Request, Target, Values};
use veinwork_graph::{Diagnostics, Graph};
pub use workers::Workers;

/// A plan whose shaders stay the same while values change, and mostly when wires do.
fn live_plan(graph: &Graph, target: Target) -> Result<Plan, Diagnostics> {
    Plan::new(graph, &Request { target, values: Values::Staged })
}
