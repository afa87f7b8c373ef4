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
            let file = MaterialFile::open(path)?;
            let checked = file.check(library);
            let (graph, mut problems) = (&checked.graph, checked.diagnostics);
            // The compiler sees defaults in place of what is broken, so only its errors hold then.
            let is_whole = !problems.has_errors();
            problems.extend(
                veinwork_codegen::check(graph).0.into_iter().filter(|problem| is_whole || problem.is_error()),
            );
            problems.extend(veinwork_render::check_images(graph));
            let problems = file.locate(problems, library);
            if problems.has_errors() {
                return Err(problems.into());
            }
            problems.iter().for_each(|warning| eprintln!("{warning}"));
            report::say(format_args!("{}: ok", path.display()))
        })
    }
}
