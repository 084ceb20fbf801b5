//! How many solutions there are.
//!
//! A long count is shared among threads. A worker whose queue is empty splits the oldest open
//! branch off its search, and rayon hands that branch to an idle worker.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;

use super::workers::{Pool, SLICE, Workers};
use super::{Caller, Progress, Search, Symmetry};
use crate::model::Model;
use crate::puzzle::Grid;
use crate::solver::{Solver, Status};
use crate::task::pause;

/// A batch is this many calls of `Solver::advance`, between two looks at the clock or at other
/// threads. A call that ends in a pause is long, and counts as an eighth of a batch.
const STEPS_PER_BATCH: usize = 256;

/// Returns numbers whose product is the count. Counting stops once the product reaches `enough`.
/// Threads start after one [`SLICE`], unless the caller must be consulted.
pub async fn count(
    mut model: Model,
    enough: u64,
    threads: usize,
    caller: &Caller,
) -> Result<Vec<u64>> {
    let mut factors = Vec::new();
    if Symmetry::may_be_in(&model, caller) {
        let symmetry = Symmetry::break_in(&mut model, caller).await;
        factors.extend(symmetry.factors().into_iter().map(u64::from));
    }
    let family = factors.iter().fold(1, |product: u64, &factor| product.saturating_mul(factor));
    let families = if enough == u64::MAX { enough } else { enough.div_ceil(family) };
    if caller.has_a_say(&model) {
        let (mut search, mut found) = (Search::new(model, None, caller), 0);
        while found < families && search.next().await {
            found += 1;
            caller.progress.put(Progress::Solutions(found));
            pause().await;
        }
        return Ok([factors, vec![found]].concat());
    }
    let tally = Arc::new(Tally { found: AtomicU64::new(0), enough: families });
    let report = || caller.progress.put(Progress::Solutions(tally.found().saturating_mul(family)));
    let (mut solver, mut start) = (Solver::unread(model), Instant::now());
    while tally.batch(&mut solver) {
        if start.elapsed() < SLICE {
            continue;
        } else if threads > 1 {
            let workers = Workers::start(threads, |pool| {
                let tally = tally.clone();
                pool.spawn(move |pool| tally.share_out(solver, pool))
            })?;
            while workers.wait(SLICE)?.is_pending() {
                report();
                pause().await;
            }
            break;
        }
        report();
        pause().await;
        start = Instant::now();
    }
    Ok([factors, vec![tally.found()]].concat())
}

/// The solution, if there is exactly one. One thread finds it, because a second gains nothing.
pub async fn unique(model: Model, caller: &Caller) -> Option<Grid> {
    // If two heights are interchangeable, exchanging them in one solution gives a second.
    if Symmetry::may_be_in(&model, caller) {
        return None;
    }
    let mut search = Search::new(model, None, caller);
    let first = search.next().await.then(|| search.solver.grid().clone());
    if first.is_some() && search.next().await { None } else { first }
}

/// The solutions that all the threads have counted.
struct Tally {
    found: AtomicU64,
    /// The count at which to stop.
    enough: u64,
}

impl Tally {
    fn found(&self) -> u64 {
        self.found.load(Relaxed).min(self.enough)
    }

    /// Counts for one batch. Returns false once the search is exhausted or `enough` are found.
    fn batch(&self, solver: &mut Solver) -> bool {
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

    /// Counts on a thread of `pool`, and keeps a branch in that thread's queue for idle workers.
    fn share_out(self: Arc<Self>, mut solver: Solver, pool: &Arc<Pool<()>>) {
        while !pool.is_cancelled.load(Relaxed) && self.batch(&mut solver) {
            if rayon_core::current_thread_has_pending_tasks() == Some(false)
                && let Some(part) = solver.split_off()
            {
                let tally = self.clone();
                pool.spawn(move |pool| tally.share_out(Solver::unread(part), pool));
            }
        }
    }
}

#[cfg(test)]
mod tests;
