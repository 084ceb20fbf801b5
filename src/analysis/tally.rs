//! Counts solutions on one thread or several. A worker whose queue is empty splits the oldest open
//! branch off its search, and rayon hands that branch to an idle worker.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon_core::Scope;

use super::workers::{Cancel, Workers};
use crate::solver::{Solver, Status};

/// A batch is this many calls of `Solver::advance`, between two looks at the clock or at other
/// threads. A call that ends in a pause is long, and counts as an eighth of a batch.
const STEPS_PER_BATCH: usize = 256;

pub struct Tally {
    found: AtomicU64,
    /// The count at which to stop.
    enough: u64,
}

impl Tally {
    pub fn new(enough: u64) -> Arc<Self> {
        Arc::new(Self { found: AtomicU64::new(0), enough })
    }

    pub fn found(&self) -> u64 {
        self.found.load(Relaxed).min(self.enough)
    }

    /// Counts for one batch. Returns false once the search is exhausted or `enough` are found.
    pub fn batch(&self, solver: &mut Solver) -> bool {
        let (mut found, mut cost) = (0_u64, 0);
        let wanted = self.enough - self.found();
        let mut status = Status::Paused;
        while status != Status::Exhausted && found < wanted && cost < STEPS_PER_BATCH {
            status = solver.advance();
            if status == Status::Found {
                found = found.saturating_add(solver.batch());
            }
            cost += if status == Status::Paused { STEPS_PER_BATCH / 8 } else { 1 };
        }
        let _ = self.found.fetch_update(Relaxed, Relaxed, |sum| Some(sum.saturating_add(found)));
        status != Status::Exhausted && self.found() < self.enough
    }
}

/// The function that counts a batch: [`Tally::batch`], except in the test of a panic.
type CountOn = fn(&Tally, &mut Solver) -> bool;

pub fn share_out(
    solver: Solver,
    threads: usize,
    tally: &Arc<Tally>,
    batch: CountOn,
) -> anyhow::Result<Workers> {
    let tally = tally.clone();
    Workers::start(threads, move |scope, cancel| work(solver, tally, batch, scope, cancel))
}

fn work(mut solver: Solver, tally: Arc<Tally>, batch: CountOn, scope: &Scope, cancel: Cancel) {
    cancel.repeat(|| {
        let has_more = batch(&tally, &mut solver);
        if has_more
            && rayon_core::current_thread_has_pending_tasks() == Some(false)
            && let Some(part) = solver.split_off()
        {
            let (tally, cancel) = (tally.clone(), cancel.clone());
            scope.spawn(move |scope| work(Solver::unread(part), tally, batch, scope, cancel));
        }
        has_more
    });
}

#[cfg(test)]
mod tests;
