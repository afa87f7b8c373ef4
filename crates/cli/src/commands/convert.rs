use std::path::PathBuf;

use anyhow::ensure;
use veinwork_graph::{Document, Syntax};

use crate::report;

/// Converts a material between RON and JSON, keeping everything, comments included.
#[derive(clap::Args)]
pub struct Convert {
    /// A RON or JSON material.
    file: PathBuf,
    /// The .ron or .json file to write. Without it, the other syntax is printed.
    #[arg(short = 'o', long = "out", value_name = "PATH")]
    path: Option<PathBuf>,
}

impl Convert {
    pub fn run(self) -> anyhow::Result<()> {
        let document = Document::load(&self.file)?;
        let syntax = match (&self.path, Syntax::of(&self.file)) {
            (Some(path), _) => Syntax::of(path),
            (None, Syntax::Ron) => Syntax::Json,
            (None, Syntax::Json) => Syntax::Ron,
        };
        ensure!(
            syntax == Syntax::Ron
                || Document::from_json(&document.to_json()).is_ok_and(|read| read == document),
            "{} holds what JSON cannot spell, such as NaN or an infinite number",
            self.file.display()
        );
        match self.path {
            Some(path) => Ok(document.save(path)?),
            None => report::say(document.to_text(syntax).trim_end()),
        }
    }
}
