use std::path::PathBuf;

use veinwork_graph::{Library, MaterialFile};

use crate::report;

/// Reports every problem in materials. Needs no GPU.
#[derive(clap::Args)]
pub struct Check {
    /// RON or JSON materials.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        report::each_file(&self.files, |path| {
            let problems = veinwork_render::check_file(&MaterialFile::open(path)?, library);
            if problems.has_errors() {
                return Err(problems.into());
            }
            problems.iter().for_each(report::warn);
            report::say(format_args!("{}: ok", path.display()))
        })
    }
}
