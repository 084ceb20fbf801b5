//! Counts solutions, on several threads once the job has proved large enough.
//!
//! A worker that has nothing waiting in its queue splits the oldest open branch
//! off its search, for rayon to hand to an idle one.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

use crate::solver::{Problem, Solutions, Step};

/// The length of a step, and what a job must outlast to be given threads.
const SLICE: Duration = Duration::from_millis(2);

/// The solver's steps between two looks at the clock or at other threads.
/// One that ends in a pause is long, and counts as many.
const STEPS_PER_BATCH: usize = 256;

pub struct Count {
    /// `None` once the workers have it, or the count is complete.
    solutions: Option<Solutions>,
    workers: Option<Workers>,
    threads: usize,
    tally: Arc<Tally>,
}

struct Tally {
    found: AtomicU64,
    /// The count at which to stop.
    enough: u64,
    is_cancelled: AtomicBool,
}

impl Tally {
    /// Counts a little further. Returns whether there is more to do.
    fn batch(&self, solutions: &mut Solutions) -> bool {
        let (mut found, mut cost) = (0_u64, 0);
        let wanted = self.enough.saturating_sub(self.found.load(Relaxed));
        let mut step = Step::Paused;
        while step != Step::Exhausted && found < wanted && cost < STEPS_PER_BATCH {
            step = solutions.advance();
            if step == Step::Found {
                found = found.saturating_add(solutions.batch());
            }
            cost += if step == Step::Paused { STEPS_PER_BATCH / 8 } else { 1 };
        }
        let add = |total: u64| total.saturating_add(found);
        let (Ok(before) | Err(before)) =
            self.found.fetch_update(Relaxed, Relaxed, |total| Some(add(total)));
        let total = add(before);
        step != Step::Exhausted && total < self.enough && !self.is_cancelled.load(Relaxed)
    }
}

impl Count {
    /// Stops once `enough` solutions are found.
    pub fn new(problem: Problem, enough: u64, threads: usize) -> Self {
        let tally = Arc::new(Tally {
            found: AtomicU64::new(0),
            enough,
            is_cancelled: AtomicBool::new(false),
        });
        Self { solutions: Some(Solutions::unread(problem)), workers: None, threads, tally }
    }

    /// The solutions so far, and never more than enough.
    pub fn found(&self) -> u64 {
        self.tally.found.load(Relaxed).min(self.tally.enough)
    }

    /// Works or waits for a few milliseconds. Returns whether the count is done.
    pub fn advance(&mut self) -> Result<bool> {
        if let Some(workers) = &self.workers {
            ensure!(
                !self.tally.is_cancelled.load(Relaxed),
                "the thread that began this count has ended"
            );
            return match workers.finished.recv_timeout(SLICE) {
                Ok(()) => Ok(true),
                Err(RecvTimeoutError::Timeout) => Ok(false),
                Err(RecvTimeoutError::Disconnected) => Err(anyhow!("a counting thread failed")),
            };
        }
        let Some(mut solutions) = self.solutions.take() else {
            return Ok(true);
        };
        let start = Instant::now();
        while start.elapsed() < SLICE {
            if !self.tally.batch(&mut solutions) {
                return Ok(true);
            }
        }
        if self.threads > 1 {
            self.workers = Some(Workers::start(solutions, self.threads, &self.tally)?);
        } else {
            self.solutions = Some(solutions);
        }
        Ok(false)
    }
}

/// The counts that a thread has begun. A thread can be made to exit without
/// dropping anything, and its workers must not then count for ever.
struct Begun(Vec<Weak<Tally>>);

thread_local! {
    static BEGUN: RefCell<Begun> = const { RefCell::new(Begun(Vec::new())) };
}

impl Drop for Begun {
    fn drop(&mut self) {
        self.0
            .iter()
            .filter_map(Weak::upgrade)
            .for_each(|tally| tally.is_cancelled.store(true, Relaxed));
    }
}

/// Dropping them stops the threads, and waits until they are gone.
struct Workers {
    pool: Option<rayon_core::ThreadPool>,
    threads: Vec<JoinHandle<()>>,
    finished: Receiver<()>,
    tally: Arc<Tally>,
}

impl Workers {
    fn start(solutions: Solutions, threads: usize, tally: &Arc<Tally>) -> Result<Self> {
        // More would only delay an interrupt.
        let threads = threads.min(4 * std::thread::available_parallelism().map_or(1, usize::from));
        BEGUN.with_borrow_mut(|Begun(counts)| {
            counts.retain(|count| count.strong_count() > 0);
            counts.push(Arc::downgrade(tally));
        });
        let (finish, finished) = channel();
        let mut workers = Self { pool: None, threads: Vec::new(), finished, tally: tally.clone() };
        let pool = rayon_core::ThreadPoolBuilder::new()
            .num_threads(threads)
            // Without a handler a panic aborts. With it, `finish` is just dropped.
            .panic_handler(drop)
            .spawn_handler(|thread| {
                workers.threads.push(
                    std::thread::Builder::new().name("skysudoku".into()).spawn(|| thread.run())?,
                );
                Ok(())
            })
            .build()
            .context("could not start the counting threads")?;
        let tally = tally.clone();
        pool.spawn(move || {
            rayon_core::scope(|scope| work(solutions, &tally, scope));
            let _ = finish.send(());
        });
        workers.pool = Some(pool);
        Ok(workers)
    }
}

fn work<'scope>(mut solutions: Solutions, tally: &'scope Tally, scope: &rayon_core::Scope<'scope>) {
    while !tally.is_cancelled.load(Relaxed) && tally.batch(&mut solutions) {
        if rayon_core::current_thread_has_pending_tasks() == Some(false)
            && let Some(part) = solutions.split_off()
        {
            scope.spawn(move |scope| work(Solutions::unread(part), tally, scope));
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.tally.is_cancelled.store(true, Relaxed);
        self.pool = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}
