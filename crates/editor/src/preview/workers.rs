//! The threads that run jobs, and the order in which they do.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use eframe::egui::{Context, TextureId};
use eframe::egui_wgpu::RenderState;

use super::screen::Screen;
use super::studio::Studio;

/// The longest that other pictures wait for the 2D view's.
const PATIENCE: Duration = Duration::from_secs(1);

/// Each lane has a thread, so that a long compile in one does not hold up another.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    /// The 2D view. It is the quickest answer to an edit, so the next two let it go first.
    Flat,
    /// The 3D view.
    Lit,
    /// Thumbnails and cards.
    Small,
    /// Work that needs no GPU.
    Text,
}

/// Work for a lane, in one step or several.
pub trait Task: Send {
    fn due(&self) -> Instant;
    fn is_stale(&self) -> bool;
    /// Makes one result, and says whether a finer one is still to come.
    fn advance(&mut self, studio: &mut Studio) -> bool;
}

/// A task in a lane.
struct Queued {
    task: Box<dyn Task>,
    /// Dropped when it finishes or pauses, which lets other lanes go on.
    precedence: Vec<Sender<()>>,
    _unfinished: Arc<()>,
}

enum Message {
    Run(Queued),
    /// Start nothing until this is hung up.
    GiveWay(Receiver<()>),
}

/// What the threads count for the UI to read.
#[derive(Default)]
struct Counts {
    compiled_shaders: AtomicU64,
    lost_devices: AtomicU64,
}

/// The worker threads.
pub struct Workers {
    /// No new picture is asked for while this is set.
    pub held: bool,
    screen: Screen,
    dropped_pictures: Receiver<TextureId>,
    /// What this frame has asked for so far.
    asked: RefCell<Vec<(Lane, Box<dyn Task>)>>,
    lanes: Vec<Sender<Message>>,
    threads: Vec<JoinHandle<()>>,
    /// Every unfinished task holds a clone.
    unfinished: Arc<()>,
    busy_since: Cell<Option<Instant>>,
    counts: Arc<Counts>,
}

impl Workers {
    pub fn start(context: &Context, window: &RenderState) -> Self {
        let (screen, dropped_pictures) = Screen::new(context, window);
        let counts = Arc::<Counts>::default();
        let lane = |_| {
            let (sender, messages) = mpsc::channel();
            let (screen, counts) = (screen.clone(), counts.clone());
            (sender, thread::spawn(move || work(&messages, Studio::new(screen), &counts)))
        };
        let (lanes, threads) = [Lane::Flat, Lane::Lit, Lane::Small, Lane::Text].map(lane).into_iter().unzip();
        Self {
            held: false,
            screen,
            dropped_pictures,
            asked: RefCell::default(),
            lanes,
            threads,
            unfinished: Arc::new(()),
            busy_since: Cell::new(None),
            counts,
        }
    }

    pub(super) fn ask(&self, lane: Lane, task: impl Task + 'static) {
        self.asked.borrow_mut().push((lane, Box::new(task)));
    }

    /// Frees the pictures that earlier frames dropped. Call it at the start of each frame.
    pub fn tidy(&self) {
        self.dropped_pictures.try_iter().for_each(|picture| self.screen.free(picture));
    }

    /// Starts what has been asked for. Call it at the end of each frame.
    pub fn dispatch(&mut self) {
        let send = |lane: Lane, message| _ = self.lanes[lane as usize].send(message);
        let mut asked = self.asked.take();
        asked.sort_by_key(|(lane, _)| *lane as usize);
        for (lane, task) in asked {
            let give_way = |other| {
                let (precedence, over) = mpsc::channel();
                send(other, Message::GiveWay(over));
                precedence
            };
            let precedence =
                if lane == Lane::Flat { [Lane::Lit, Lane::Small].map(give_way).into() } else { Vec::new() };
            send(lane, Message::Run(Queued { task, precedence, _unfinished: self.unfinished.clone() }));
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
        left.inspect(|left| self.screen.wake(*left)).is_none()
    }

    pub fn compiled_shaders(&self) -> u64 {
        self.counts.compiled_shaders.load(Ordering::Relaxed)
    }

    /// Whether a device has been lost since this was last asked.
    pub fn has_lost_a_device(&self) -> bool {
        self.counts.lost_devices.swap(0, Ordering::Relaxed) > 0
    }
}

impl Drop for Workers {
    /// A driver can crash if the process ends while a thread is inside it.
    fn drop(&mut self) {
        self.lanes.clear();
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// What a lane has been sent.
#[derive(Default)]
struct Backlog {
    tasks: Vec<Queued>,
    give_way: Option<Receiver<()>>,
}

impl Backlog {
    fn take_in(&mut self, messages: impl Iterator<Item = Message>) {
        for message in messages {
            match message {
                Message::Run(queued) => self.tasks.push(queued),
                Message::GiveWay(over) => self.give_way = Some(over),
            }
        }
        self.tasks.retain(|queued| !queued.task.is_stale());
    }

    /// The task that is due first, and how long until then.
    fn next(&self) -> Option<(usize, Duration)> {
        let (index, first) = self.tasks.iter().enumerate().min_by_key(|(_, queued)| queued.task.due())?;
        Some((index, first.task.due().saturating_duration_since(Instant::now())))
    }
}

fn work(messages: &Receiver<Message>, mut studio: Studio, counts: &Counts) {
    let mut backlog = Backlog::default();
    loop {
        let received = messages.recv_timeout(backlog.next().map_or(Duration::MAX, |(_, wait)| wait));
        if matches!(received, Err(RecvTimeoutError::Disconnected)) {
            return;
        }
        let had_tasks = !backlog.tasks.is_empty() || matches!(received, Ok(Message::Run(_)));
        backlog.take_in(received.into_iter().chain(messages.try_iter()));
        // Only once for each step, so that a long drag does not starve this lane.
        if let Some(over) = backlog.give_way.take_if(|_| !backlog.tasks.is_empty()) {
            over.recv_timeout(PATIENCE).ok();
            backlog.take_in(messages.try_iter());
        }
        let due = backlog.next().filter(|(_, wait)| wait.is_zero());
        if let Some((index, _)) = due {
            let mut queued = backlog.tasks.remove(index);
            let is_unfinished = queued.task.advance(&mut studio);
            let tally = std::mem::take(&mut studio.tally);
            counts.compiled_shaders.fetch_add(tally.compiled_shaders, Ordering::Relaxed);
            counts.lost_devices.fetch_add(tally.lost_devices, Ordering::Relaxed);
            if queued.task.due() > Instant::now() {
                queued.precedence.clear();
            }
            backlog.tasks.extend(is_unfinished.then_some(queued));
        }
        // The window shows both results and whether there is work left.
        if due.is_some() || had_tasks && backlog.tasks.is_empty() {
            studio.screen.wake(Duration::ZERO);
        }
    }
}
