//! The `veinwork` command. It only parses arguments and reports.

mod commands;
mod device;
mod material;
mod options;
mod report;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use veinwork_graph::Library;

/// A node-graph procedural material editor.
///
/// With no command, opens the editor. The commands need no display.
#[derive(Parser)]
#[command(
    name = "veinwork",
    version,
    after_help = "Exit status: 0 for success, 1 for bad input or failure, 2 for wrong usage."
)]
struct Arguments {
    /// A material to open in the editor.
    file: Option<PathBuf>,
    /// A folder of your own node kinds. May be repeated.
    #[arg(long, global = true, value_name = "DIR")]
    library: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn main() -> ExitCode {
    // Mesa's layer for choosing a display's GPU prints errors where there is no desktop to ask.
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::failure(&error);
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    let mut library = Library::builtin();
    let own = dirs::config_dir().map(|folder| folder.join("veinwork/nodes")).filter(|folder| folder.is_dir());
    for folder in arguments.library.iter().chain(&own) {
        library.add_folder(folder)?;
    }
    match (arguments.command, arguments.file) {
        (Some(command), None) => {
            veinwork_render::hush_device_panics();
            command.run(&library)
        }
        (Some(_), Some(file)) => report::usage(format!("`{}` must come after the command", file.display())),
        // A bare word that names no file is far more likely a mistyped command than a new material.
        (None, Some(word)) if word.extension().is_none() && !word.exists() => {
            let (word, command) = (word.to_string_lossy(), Arguments::command());
            let help = veinwork_graph::suggest(&word, command.get_subcommands().map(clap::Command::get_name));
            report::usage(format!("`{word}` is neither a command nor a file; {help}"))
        }
        (None, file) => veinwork_editor::run(file, library).map_err(|error| anyhow::anyhow!("{error}")),
    }
}
