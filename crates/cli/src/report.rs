//! How results and failures reach the terminal.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::CommandFactory;
use veinwork_export::Written;
use veinwork_graph::{Diagnostic, Diagnostics};

/// Some files failed, and each has been reported.
#[derive(Debug)]
struct Reported;

impl std::fmt::Display for Reported {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("some files failed")
    }
}

/// Text from a material, with the characters that would steer a terminal spelt out.
pub fn printable(text: impl std::fmt::Display) -> String {
    let spell = |c: char| match c.is_control() && !matches!(c, '\n' | '\t') {
        true => c.escape_default().to_string(),
        false => c.to_string(),
    };
    text.to_string().chars().map(spell).collect()
}

/// Prints a line to standard error, if anything is there to take it.
pub fn warn(text: impl std::fmt::Display) {
    writeln!(io::stderr(), "{}", printable(text)).ok();
}

/// Prints a failure to standard error.
pub fn failure(error: &anyhow::Error) {
    if error.is::<Diagnostics>() || error.is::<Diagnostic>() {
        warn(error);
    } else if !error.is::<Reported>() {
        warn(format_args!("error: {error:#}"));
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

/// Success, unless some failures have been reported.
pub fn outcome(failures: usize) -> anyhow::Result<()> {
    if failures == 0 { Ok(()) } else { Err(anyhow::Error::msg(Reported)) }
}

/// Prints the files that were written, and to standard error what should be known of them.
pub fn written(source: &Path, written: &Written, list_files: bool) -> anyhow::Result<()> {
    written.notes.iter().for_each(|note| warn(format_args!("{}: note: {note}", source.display())));
    written.files.iter().filter(|_| list_files).try_for_each(|file| say(file.display()))
}

/// Paths as JSON.
pub fn paths(paths: &[PathBuf]) -> serde_json::Value {
    paths.iter().map(|path| path.to_string_lossy()).collect()
}

/// Does a job for every file. One that fails is reported and does not stop the rest.
pub fn each_file(
    files: &[PathBuf],
    mut job: impl FnMut(&PathBuf) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    outcome(files.iter().filter_map(|file| job(file).err()).inspect(failure).count())
}
