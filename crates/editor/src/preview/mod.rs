//! Pictures and facts that worker threads make from a material.

mod jobs;
mod schedule;
mod studio;

pub use jobs::*;
pub use schedule::{Preview, Workers};
