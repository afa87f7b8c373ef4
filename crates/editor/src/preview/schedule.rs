//! What a view asks of the workers: coarse before fine, and never a job that is stale.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use veinwork_render::Cancel;

use super::studio::{Failure, Studio};
use super::workers::{Lane, Task, Workers};

/// Work that takes longer than this is drafted first, or waits until the user pauses.
const QUICK: Duration = Duration::from_millis(30);
const PAUSE: Duration = Duration::from_millis(150);
const COARSEST: u32 = 8;

/// Something that a view wants computed. Equal jobs have equal results.
pub trait Job: PartialEq + Send + Sync + 'static {
    type Output: Send;
    /// Which thread runs it.
    const LANE: Lane;
    /// Whether a coarse result is worth showing while the fine one is made.
    const REFINES: bool = false;

    /// Makes the result at `1 / coarseness` of its resolution.
    fn run(&self, studio: &mut Studio, coarseness: u32) -> Result<Self::Output, Failure>;
}

/// A result and, unless it had shaders to compile, how long one at full resolution would take.
type Delivery<J> = (Result<<J as Job>::Output, Failure>, Option<Duration>);

struct Order<J: Job> {
    job: Arc<J>,
    coarseness: u32,
    due: Instant,
    /// Whether it is dropped halfway once stale. Quick work is not, or a drag would show nothing.
    interruptible: bool,
    stale: Cancel,
    deliveries: Sender<Delivery<J>>,
}

impl<J: Job> Task for Order<J> {
    fn due(&self) -> Instant {
        self.due
    }

    fn is_stale(&self) -> bool {
        self.stale.is_set()
    }

    fn advance(&mut self, studio: &mut Studio) -> bool {
        studio.cancel = if self.interruptible { self.stale.clone() } else { Cancel::default() };
        let started = Instant::now();
        let result = studio.attempt(|studio| self.job.run(studio, self.coarseness));
        let refine = result.is_ok() && self.coarseness > 1;
        if result.is_ok() || !self.is_stale() {
            let is_typical = result.is_ok() && studio.tally.compiled_shaders == 0;
            let duration = is_typical.then(|| started.elapsed() * self.coarseness.pow(2));
            self.deliveries.send((result, duration)).ok();
        }
        self.coarseness = (self.coarseness / 4).max(1);
        self.due = (self.due + PAUSE * u32::from(!self.interruptible)).max(Instant::now());
        self.interruptible = true;
        refine
    }
}

/// A view's standing request, and the last good result of it or of those before.
pub struct Preview<J: Job> {
    asked: Option<(Arc<J>, Cancel)>,
    deliveries: (Sender<Delivery<J>>, Receiver<Delivery<J>>),
    latest: Option<J::Output>,
    failure: Option<Failure>,
    /// How long the last two results suggest that a full one takes.
    durations: [Option<Duration>; 2],
}

impl<J: Job> Default for Preview<J> {
    fn default() -> Self {
        Self { asked: None, deliveries: mpsc::channel(), latest: None, failure: None, durations: [None; 2] }
    }
}

impl<J: Job> Preview<J> {
    /// Takes in what has arrived, and returns the last good result.
    pub fn receive(&mut self) -> Option<&J::Output> {
        for (result, duration) in self.deliveries.1.try_iter() {
            if duration.is_some() {
                self.durations = [duration, self.durations[0]];
            }
            self.failure = result.map(|output| self.latest = Some(output)).err();
        }
        self.latest()
    }

    /// Takes in what has arrived, and asks for `job` unless it already has. Call it every frame.
    pub fn request(&mut self, workers: &Workers, job: J) {
        self.receive();
        let held = workers.held && J::LANE != Lane::Text;
        if held || self.asked.as_ref().is_some_and(|(asked, _)| **asked == job) {
            return;
        }
        self.withdraw();
        // The lesser of the two, so that one hiccup does not blur the next picture.
        let expected = self.durations.into_iter().flatten().min();
        let coarseness = match expected {
            _ if !J::REFINES => 1,
            Some(full) => {
                [1, 2, 4].into_iter().find(|step| full <= QUICK * (step * step)).unwrap_or(COARSEST)
            }
            None => 4,
        };
        let waits = !J::REFINES && expected.is_some_and(|full| full > QUICK * 3);
        let (job, stale) = self.asked.insert((Arc::new(job), Cancel::default())).clone();
        let order = Order {
            job,
            coarseness,
            due: Instant::now() + PAUSE * u32::from(waits),
            interruptible: waits,
            stale,
            deliveries: self.deliveries.0.clone(),
        };
        workers.ask(J::LANE, order);
    }

    /// The job last asked for.
    pub fn asked(&self) -> Option<&J> {
        self.asked.as_ref().map(|(job, _)| &**job)
    }

    /// The last good result.
    pub fn latest(&self) -> Option<&J::Output> {
        self.latest.as_ref()
    }

    /// Why the last job had no result.
    pub fn failure(&self) -> Option<String> {
        self.failure.as_ref().map(Failure::summary)
    }

    /// Drops the work asked for, and keeps the last result.
    pub fn withdraw(&mut self) {
        if let Some((_, stale)) = self.asked.take() {
            stale.set(true);
        }
    }
}

impl<J: Job> Drop for Preview<J> {
    fn drop(&mut self) {
        self.withdraw();
    }
}
