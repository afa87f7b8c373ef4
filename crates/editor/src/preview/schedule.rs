//! Runs jobs off the UI thread: coarse before fine, and never one that is stale.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use eframe::egui;
use veinwork_render::Cancel;

use super::studio::{Failure, Studio};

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

/// Each lane has a thread, so that a long compile in one does not hold up another.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    /// The 2D view.
    Flat,
    /// The 3D view.
    Lit,
    /// Thumbnails and cards.
    Small,
    /// Work that needs no GPU.
    Text,
}

/// The worker threads.
pub struct Workers {
    /// No new picture is asked for while this is set.
    pub held: bool,
    context: egui::Context,
    lanes: Vec<Sender<Box<dyn Task>>>,
    threads: Vec<JoinHandle<()>>,
    /// Every unfinished task holds a clone.
    unfinished: Arc<()>,
    busy_since: Cell<Option<Instant>>,
    compiled: Arc<AtomicU64>,
}

impl Workers {
    pub fn start(context: &egui::Context) -> Self {
        let compiled = Arc::<AtomicU64>::default();
        let lane = |_| {
            let (sender, tasks) = mpsc::channel();
            let (context, compiled) = (context.clone(), compiled.clone());
            (sender, thread::spawn(move || work(&tasks, Studio::new(context), &compiled)))
        };
        let (lanes, threads) = [Lane::Flat, Lane::Lit, Lane::Small, Lane::Text].map(lane).into_iter().unzip();
        let context = context.clone();
        Self {
            held: false,
            context,
            lanes,
            threads,
            unfinished: Arc::new(()),
            busy_since: Cell::new(None),
            compiled,
        }
    }

    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&self.unfinished) > 1
    }

    /// Whether work has gone on for long enough to be worth mentioning.
    pub fn is_slow(&self) -> bool {
        const NOTICEABLE: Duration = Duration::from_millis(400);
        self.busy_since.set(self.is_busy().then(|| self.busy_since.get().unwrap_or_else(Instant::now)));
        let Some(since) = self.busy_since.get() else { return false };
        let left = NOTICEABLE.checked_sub(since.elapsed());
        left.inspect(|left| self.context.request_repaint_after(*left)).is_none()
    }

    pub fn compiled_shaders(&self) -> u64 {
        self.compiled.load(Ordering::Relaxed)
    }
}

impl Drop for Workers {
    /// A driver can crash if the process ends while a thread is inside it.
    fn drop(&mut self) {
        self.lanes.clear();
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

fn work(incoming: &Receiver<Box<dyn Task>>, mut studio: Studio, compiled: &AtomicU64) {
    let mut tasks: Vec<Box<dyn Task>> = Vec::new();
    loop {
        let soonest = tasks.iter().map(|task| task.due().saturating_duration_since(Instant::now())).min();
        match incoming.recv_timeout(soonest.unwrap_or(Duration::MAX)) {
            Ok(task) => tasks.extend([task].into_iter().chain(incoming.try_iter())),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        tasks.retain(|task| !task.is_stale());
        let next = (0..tasks.len()).min_by_key(|&index| tasks[index].due());
        if let Some(index) = next.filter(|&index| tasks[index].due() <= Instant::now()) {
            let mut task = tasks.remove(index);
            let before = studio.compiled_shaders();
            let unfinished = task.advance(&mut studio);
            compiled.fetch_add(studio.compiled_shaders().saturating_sub(before), Ordering::Relaxed);
            if unfinished {
                tasks.push(task);
            } else {
                drop(task);
            }
            studio.context.request_repaint();
        } else if tasks.is_empty() {
            studio.context.request_repaint();
        }
    }
}

trait Task: Send {
    fn due(&self) -> Instant;
    fn is_stale(&self) -> bool;
    /// Makes one result, and says whether a finer one is still to come.
    fn advance(&mut self, studio: &mut Studio) -> bool;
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
    _unfinished: Arc<()>,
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
        let (started, compiled) = (Instant::now(), studio.compiled_shaders());
        let result = catch_unwind(AssertUnwindSafe(|| self.job.run(studio, self.coarseness)));
        let result = result.unwrap_or(Err(Failure::Panic));
        if result.as_ref().is_err_and(Failure::spoils_device) {
            studio.reset();
        }
        let refine = result.is_ok() && self.coarseness > 1;
        if result.is_ok() || !self.is_stale() {
            let is_typical = result.is_ok() && studio.compiled_shaders() == compiled;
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
    /// Takes in what has arrived, and asks for `job` unless it already has. Call it every frame.
    pub fn request(&mut self, workers: &Workers, job: J) {
        for (result, duration) in self.deliveries.1.try_iter() {
            // The view may ask for something else once it has seen this.
            workers.context.request_repaint();
            if duration.is_some() {
                self.durations = [duration, self.durations[0]];
            }
            self.failure = result.map(|output| self.latest = Some(output)).err();
        }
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
            _unfinished: workers.unfinished.clone(),
        };
        workers.lanes[J::LANE as usize].send(Box::new(order)).ok();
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
