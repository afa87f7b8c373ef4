//! How results and failures reach the terminal.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::CommandFactory;
use veinwork_graph::{Diagnostic, Diagnostics};

/// Some files failed, and each has been reported.
#[derive(Debug)]
struct Reported;

impl std::fmt::Display for Reported {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("some files failed")
    }
}

/// Prints a failure to standard error.
pub fn failure(error: &anyhow::Error) {
    if error.is::<Diagnostics>() || error.is::<Diagnostic>() {
        eprintln!("{error}");
    } else if !error.is::<Reported>() {
        eprintln!("error: {error:#}");
    }
}

/// Ends the process as clap does for wrong usage.
pub fn usage(message: impl std::fmt::Display) -> ! {
    crate::Arguments::command().error(clap::error::ErrorKind::InvalidValue, message).exit()
}

/// Prints a line to standard output. A reader that has gone, as `head` does, is no failure.
pub fn say(text: impl std::fmt::Display) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Does a job for every file. One that fails is reported and does not stop the rest.
pub fn each_file(
    files: &[PathBuf],
    mut job: impl FnMut(&PathBuf) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let failures = files.iter().filter_map(|file| job(file).err()).inspect(failure).count();
    if failures == 0 { Ok(()) } else { Err(anyhow::Error::msg(Reported)) }
}
