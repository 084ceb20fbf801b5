//! Counts on several threads.
//!
//! A worker that has nothing waiting in its queue splits the oldest open branch
//! off its search, for rayon to hand to an idle one.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use crate::solver::{Solver, Step};

/// The time between two pauses of a count.
pub const SLICE: Duration = Duration::from_millis(2);

/// The solver's steps between two looks at the clock or at other threads.
/// One that ends in a pause is long, and counts as many.
const STEPS_PER_BATCH: usize = 256;

pub struct Tally {
    found: AtomicU64,
    /// The count at which to stop.
    enough: u64,
    is_cancelled: AtomicBool,
}

impl Tally {
    pub fn new(enough: u64) -> Arc<Self> {
        Arc::new(Self { found: AtomicU64::new(0), enough, is_cancelled: AtomicBool::new(false) })
    }

    /// The solutions so far, and never more than enough.
    pub fn found(&self) -> u64 {
        self.found.load(Relaxed).min(self.enough)
    }

    /// Counts a little further. Returns whether there is more to do.
    pub fn batch(&self, solver: &mut Solver) -> bool {
        let (mut found, mut cost) = (0_u64, 0);
        let wanted = self.enough - self.found();
        let mut step = Step::Paused;
        while step != Step::Exhausted && found < wanted && cost < STEPS_PER_BATCH {
            step = solver.advance();
            if step == Step::Found {
                found = found.saturating_add(solver.batch());
            }
            cost += if step == Step::Paused { STEPS_PER_BATCH / 8 } else { 1 };
        }
        let _ = self.found.fetch_update(Relaxed, Relaxed, |sum| Some(sum.saturating_add(found)));
        step != Step::Exhausted && self.found() < self.enough
    }

    fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

/// [`Tally::batch`], except in the test of a panic.
type CountOn = fn(&Tally, &mut Solver) -> bool;

/// The counts that a thread has begun. A thread can be made to exit without
/// dropping anything, and its workers must not then count for ever.
struct OwnCounts(Vec<Weak<Tally>>);

thread_local! {
    static OWN_COUNTS: RefCell<OwnCounts> = const { RefCell::new(OwnCounts(Vec::new())) };
}

impl Drop for OwnCounts {
    fn drop(&mut self) {
        self.0.iter().filter_map(Weak::upgrade).for_each(|tally| tally.cancel());
    }
}

/// Dropping them stops the threads, and waits until they are gone.
pub struct Workers {
    pool: Option<rayon_core::ThreadPool>,
    threads: Vec<JoinHandle<()>>,
    finished: Receiver<()>,
    tally: Arc<Tally>,
}

impl Workers {
    pub fn start(
        solver: Solver,
        threads: usize,
        tally: &Arc<Tally>,
        batch: CountOn,
    ) -> Result<Self> {
        // More would only delay an interrupt.
        let threads = threads.min(4 * std::thread::available_parallelism().map_or(1, usize::from));
        OWN_COUNTS.with_borrow_mut(|OwnCounts(counts)| {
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
                let builder = std::thread::Builder::new().name("skysudoku".into());
                workers.threads.push(builder.spawn(|| thread.run())?);
                Ok(())
            })
            .build()
            .context("could not start the counting threads")?;
        let tally = tally.clone();
        pool.spawn(move || {
            rayon_core::scope(|scope| work(solver, &tally, batch, scope));
            let _ = finish.send(());
        });
        workers.pool = Some(pool);
        Ok(workers)
    }

    /// Waits for a slice at most. Returns whether the count is done.
    pub fn wait(&mut self) -> Result<bool> {
        let is_done = match self.finished.recv_timeout(SLICE) {
            Ok(()) => true,
            Err(RecvTimeoutError::Timeout) => false,
            Err(RecvTimeoutError::Disconnected) => return Err(anyhow!("a counting thread failed")),
        };
        let was_cut_short = is_done && self.tally.is_cancelled.load(Relaxed);
        ensure!(!was_cut_short, "the thread that began this count has ended");
        Ok(is_done)
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.tally.cancel();
        self.pool = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

/// The scope passes a panic on only once all its workers have ended.
struct CancelOnPanic<'a>(&'a Tally);

impl Drop for CancelOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.cancel();
        }
    }
}

fn work<'a>(mut solver: Solver, tally: &'a Tally, batch: CountOn, scope: &rayon_core::Scope<'a>) {
    let _guard = CancelOnPanic(tally);
    while !tally.is_cancelled.load(Relaxed) && batch(tally, &mut solver) {
        if rayon_core::current_thread_has_pending_tasks() == Some(false)
            && let Some(part) = solver.split_off()
        {
            scope.spawn(move |scope| work(Solver::unread(part), tally, batch, scope));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Model;
    use crate::puzzle::Shape;

    /// The other workers have all the Sudoku grids to count.
    #[test]
    fn a_panic_in_one_thread_stops_the_others() {
        static BATCHES: AtomicU64 = AtomicU64::new(0);
        let faulty: CountOn = |tally, solver| {
            assert_ne!(BATCHES.fetch_add(1, Relaxed), 20, "a planted fault");
            tally.batch(solver)
        };
        let solver = Solver::unread(Model::blank(&Shape::boxed(3, 3).unwrap()));
        let mut workers = Workers::start(solver, 3, &Tally::new(u64::MAX), faulty).unwrap();
        let error = (0..10_000).find_map(|_| workers.wait().err()).expect("they count on");
        assert_eq!(error.to_string(), "a counting thread failed");
    }
}
