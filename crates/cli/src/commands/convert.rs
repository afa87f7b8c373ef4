use std::path::{PathBuf, absolute};

use veinwork_graph::{Document, Library, Syntax};

use crate::report;

/// Converts a material between RON and JSON, keeping everything, comments included.
///
/// Written to another folder, it keeps finding its images.
#[derive(clap::Args)]
pub struct Convert {
    /// A RON or JSON material.
    file: PathBuf,
    /// The .ron or .json file to write. Without it, the other syntax is printed.
    #[arg(short = 'o', long = "out", value_name = "PATH")]
    path: Option<PathBuf>,
}

impl Convert {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        let mut document = Document::load(&self.file)?;
        if let Some(path) = self.path {
            let [from, to] = [absolute(&self.file)?, absolute(&path)?].map(|file| file.with_file_name(""));
            document.rebase_images(&from, &to, library);
            return Ok(document.save(path)?);
        }
        let other = if Syntax::of(&self.file) == Syntax::Ron { Syntax::Json } else { Syntax::Ron };
        let text = document.to_readable_text(other).map_err(|error| error.in_file(&self.file, None))?;
        report::say(text.trim_end())
    }
}
