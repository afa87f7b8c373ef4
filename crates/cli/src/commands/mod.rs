//! One module for each command.

mod bake;
mod check;
mod convert;
mod export;
mod fmt;
mod info;
mod nodes;
mod preview;
mod render;
mod schema;
mod shell;

use veinwork_graph::Library;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Check),
    Info(info::Info),
    Render(render::Render),
    Bake(bake::Bake),
    Preview(preview::Preview),
    Export(export::Export),
    Fmt(fmt::Fmt),
    Convert(convert::Convert),
    Nodes(nodes::Nodes),
    Schema(schema::Schema),
    Completions(shell::Completions),
    Manual(shell::Manual),
}

impl Command {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        match self {
            Self::Check(command) => command.run(library),
            Self::Info(command) => command.run(library),
            Self::Render(command) => command.run(library),
            Self::Bake(command) => command.run(library),
            Self::Preview(command) => command.run(library),
            Self::Export(command) => command.run(library),
            Self::Fmt(command) => command.run(library),
            Self::Convert(command) => command.run(library),
            Self::Nodes(command) => command.run(library),
            Self::Schema(command) => command.run(library),
            Self::Completions(command) => command.run(),
            Self::Manual(command) => command.run(),
        }
    }
}
