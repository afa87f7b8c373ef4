use veinwork_graph::{Library, json_schema};

use crate::report;

/// Prints the JSON Schema of a material, with the ports of every kind in the library.
#[derive(clap::Args)]
pub struct Schema {}

impl Schema {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        library.problems().for_each(report::warn);
        report::say(format_args!("{:#}", json_schema(library)))
    }
}
