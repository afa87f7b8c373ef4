//! One module for each command.

mod bake;
mod check;
mod export;
mod fmt;
mod info;
mod nodes;
mod preview;
mod render;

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
    Nodes(nodes::Nodes),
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
            Self::Nodes(command) => command.run(library),
        }
    }
}
