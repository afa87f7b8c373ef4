//! Completions and manual pages, both made from the definition of the arguments.

use std::path::PathBuf;

use clap::CommandFactory;
use veinwork_export::ExportError;

use crate::{Arguments, report};

/// Prints a shell's completion script.
#[derive(clap::Args)]
pub struct Completions {
    /// The shell.
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "veinwork", &mut script);
        report::say(String::from_utf8(script)?.trim_end())
    }
}

/// Writes a man page for Veinwork and one for each command.
#[derive(clap::Args)]
pub struct Manual {
    /// The folder to write them to, such as ~/.local/share/man/man1.
    #[arg(short = 'o', long = "out", value_name = "DIR")]
    folder: PathBuf,
}

impl Manual {
    pub fn run(self) -> anyhow::Result<()> {
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(Arguments::command(), &self.folder))
            .map_err(|error| ExportError::Write { path: self.folder, reason: error }.into())
    }
}
