use std::path::PathBuf;

use anyhow::bail;
use veinwork_graph::{Library, MaterialFile, Syntax};

use crate::report;

/// Rewrites materials in canonical form, keeping their comments.
#[derive(clap::Args)]
pub struct Fmt {
    /// RON or JSON materials.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Changes nothing, and fails if a file is not canonical.
    #[arg(long)]
    check: bool,
    /// Also lays the nodes out afresh.
    #[arg(long)]
    arrange: bool,
}

impl Fmt {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        report::each_file(&self.files, |path| {
            let mut document = MaterialFile::open(path)?.into_document()?;
            if self.arrange {
                document.arrange(library);
            }
            if std::fs::read(path)? == document.to_text(Syntax::of(path)).as_bytes() {
                return Ok(());
            }
            if self.check {
                bail!("{} is not in canonical form", path.display());
            }
            Ok(document.save(path)?)
        })
    }
}
