//! Finishes texture sets in the background, and reports each material once all of its sets are done.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;
use veinwork_export::{ExportError, RenderedSet, Written};

use crate::report;

/// The progress bar's length for one material.
const STEPS: f32 = 1000.0;

struct Outcome {
    material: PathBuf,
    written: Written,
    error: Option<anyhow::Error>,
}

pub struct Outcomes {
    all: Vec<Outcome>,
    /// How many of them have been printed.
    reported: usize,
    /// Oldest first, each with the index of its material.
    finishing: VecDeque<(usize, JoinHandle<Result<Written, ExportError>>)>,
    /// Shown only on a terminal.
    bar: ProgressBar,
    json: bool,
}

impl Outcomes {
    pub fn new(materials: usize, json: bool) -> anyhow::Result<Self> {
        let bar = ProgressBar::new(materials as u64 * STEPS as u64)
            .with_style(ProgressStyle::with_template("{msg:24!} {wide_bar} {percent:>3}% {eta:>4}")?)
            .with_finish(ProgressFinish::AndClear);
        Ok(Self { all: Vec::new(), reported: 0, finishing: VecDeque::new(), bar, json })
    }

    /// Starts on a material, to which the sets that are added from now on belong.
    pub fn begin(&mut self, material: &Path) {
        self.all.push(Outcome { material: material.to_owned(), written: Written::default(), error: None });
    }

    /// Moves the bar to a number of materials.
    pub fn show(&self, stem: &str, done: f32) {
        self.bar.set_message(stem.to_owned());
        self.bar.set_position((STEPS * done) as u64);
    }

    pub fn add(&mut self, set: RenderedSet) {
        self.finishing.push_back((self.all.len() - 1, thread::spawn(|| set.finish())));
    }

    /// Whether a set of the present material could not be written.
    pub fn has_failed(&self) -> bool {
        self.all.last().is_some_and(|outcome| outcome.error.is_some())
    }

    /// Waits until at most `left` sets are unfinished.
    pub fn wait(&mut self, left: usize) {
        while let Some((index, thread)) = {
            let must_wait = self.finishing.len() > left;
            self.finishing.pop_front_if(|(_, thread)| must_wait || thread.is_finished())
        } {
            let Outcome { material, written: all, error } = &mut self.all[index];
            match thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(mut written) => {
                    written.notes.retain(|note| !all.notes.contains(note));
                    all.notes.extend(written.notes);
                    all.files.extend(written.files);
                }
                Err(failure) => {
                    error.get_or_insert_with(|| anyhow::anyhow!("{}: {failure}", material.display()));
                }
            }
        }
    }

    /// Says how the rendering of the present material went.
    pub fn end(&mut self, rendered: anyhow::Result<()>) -> anyhow::Result<()> {
        let outcome = self.all.last_mut().expect("it was begun");
        outcome.error = outcome.error.take().or(rendered.err());
        self.report()
    }

    /// Waits for the rest, and returns how many materials failed.
    pub fn close(mut self) -> anyhow::Result<usize> {
        self.wait(0);
        self.report()?;
        self.bar.finish_and_clear();
        if self.json {
            let results = self.all.iter().map(|Outcome { material, written, error }| {
                json!({
                    "material": material.to_string_lossy(),
                    "ok": error.is_none(),
                    "files": report::paths(&written.files),
                    "notes": written.notes,
                    "error": error.as_ref().map(|error| format!("{error:#}")),
                })
            });
            report::say(results.collect::<serde_json::Value>())?;
        }
        Ok(self.all.iter().filter(|outcome| outcome.error.is_some()).count())
    }

    fn report(&mut self) -> anyhow::Result<()> {
        let done = self.finishing.front().map_or(self.all.len(), |oldest| oldest.0);
        for Outcome { material, written, error } in &self.all[self.reported..done] {
            self.bar.suspend(|| {
                error.iter().for_each(report::failure);
                report::written(material, written, !self.json)
            })?;
        }
        self.reported = done;
        Ok(())
    }
}
