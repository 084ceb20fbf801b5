//! How many solutions there are.

use std::time::Instant;

use anyhow::Result;

use super::race::race;
use super::tally::{Tally, share_out};
use super::workers::SLICE;
use super::{Caller, Progress, Search, Symmetry};
use crate::model::Model;
use crate::puzzle::Grid;
use crate::solver::Solver;
use crate::task::pause;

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
    let (tally, mut solver) = (Tally::new(families), Solver::unread(model));
    let report = || caller.progress.put(Progress::Solutions(tally.found().saturating_mul(family)));
    let mut start = Instant::now();
    while tally.batch(&mut solver) {
        if start.elapsed() < SLICE {
            continue;
        } else if threads > 1 {
            let mut workers = share_out(solver, threads, &tally, Tally::batch)?;
            while !workers.wait()? {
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

/// The solution, if there is exactly one.
pub async fn unique(model: Model, threads: usize, caller: &Caller) -> Result<Option<Grid>> {
    // If two heights are interchangeable, exchanging them in one solution gives a second.
    if Symmetry::may_be_in(&model, caller) {
        return Ok(None);
    }
    let work = |mut search: Search, _, _| async move {
        let first = search.next().await.then(|| search.solver.grid().clone())?;
        (!search.next().await).then_some(first)
    };
    race(model, threads, caller, work).await
}
