//! The heights that each cell has in some solution. In SAT terms, this computes the backbone.
//!
//! Each search asks for a solution that gives one cell a height not yet seen there. A solution
//! shows new heights in other cells too, and a refutation becomes a fact for the later searches.
//!
//! Threads race on this work, each from another cell. They share the heights that they have seen.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;

use super::workers::race;
use super::{Caller, Progress, Search};
use crate::model::{Checker, Domain, Houses, Literal, Model};
use crate::puzzle::{Grid, Heights};
use crate::solver::Solver;
use crate::task::pause;

/// How many solutions are listed first. If the puzzle has fewer, no cell needs a search of its own.
const FEW_SOLUTIONS: usize = 20;

/// How many recent solutions are kept, to make new ones from them by Kempe exchanges.
const RECENT_SOLUTIONS: usize = 8;

/// The most threads in a race. More would mostly repeat each other's work.
const MOST_RACERS: usize = 8;

#[derive(Clone)]
struct Witnesses {
    heights: Heights,
    /// For each cell, the heights that it has in the solutions that any thread has found.
    seen: Arc<[AtomicU64]>,
    recent: VecDeque<Grid>,
}

/// The candidates of each cell, or `None` if there is no solution.
type Candidates = Option<Vec<Domain>>;

pub async fn candidates(model: Model, threads: usize, caller: &Caller) -> Result<Candidates> {
    let racers = if caller.has_a_say(&model) { 1 } else { threads.min(MOST_RACERS) };
    let seen = (0..model.cells()).map(|_| AtomicU64::new(0)).collect();
    let witnesses = Witnesses { heights: model.heights(), seen, recent: VecDeque::new() };
    let racer = |rank| {
        let (model, caller, witnesses) = (model.clone(), caller.clone(), witnesses.clone());
        let first = rank * model.cells() / racers;
        async move {
            let solver = if rank == 0 { Solver::new(model, None) } else { Solver::learning(model) };
            witness_all(Search::of(solver, &caller), witnesses, first).await
        }
    };
    race(racers, racer).await
}

/// Finds the candidates of every cell, starting at `first` and wrapping around.
async fn witness_all(mut search: Search, mut witnesses: Witnesses, first: usize) -> Candidates {
    for found in 0..FEW_SOLUTIONS {
        if !search.next().await {
            return (found > 0).then(|| witnesses.all_seen().collect());
        }
        witnesses.add(search.solver.grid().clone());
    }

    let (model, cells) = (search.solver.model(), witnesses.seen.len());
    let mut checker = (!search.caller.has_a_say(model)).then(|| Checker::new(model.clone()));
    let mut domains = search.propagate(&[]).await?;
    for (done, cell) in (first..cells).chain(0..first).enumerate() {
        if first == 0 {
            search.caller.progress.put(Progress::Left(cells - done, "cells"));
        }
        while let unseen @ 1.. = domains[cell] & !witnesses.seen[cell].load(Relaxed) {
            let wanted = Literal { variable: cell, values: unseen };
            if checker.as_mut().is_some_and(|checker| witnesses.add_neighbour(wanted, checker)) {
                pause().await;
                continue;
            }
            search.assume(&[wanted]).await;
            search.solver.prefer(witnesses.all_seen().map(|seen| !seen).collect());
            if search.next().await {
                witnesses.add(search.solver.grid().clone());
            } else {
                search.solver.require(wanted.negated());
                domains = search.propagate(&[]).await?;
            }
        }
    }
    Some(witnesses.all_seen().collect())
}

impl Witnesses {
    fn all_seen(&self) -> impl Iterator<Item = Domain> {
        self.seen.iter().map(|seen| seen.load(Relaxed))
    }

    fn add(&mut self, solution: Grid) {
        for (seen, height) in self.seen.iter().zip(self.heights.domains(&solution)) {
            if seen.load(Relaxed) & height == 0 {
                seen.fetch_or(height, Relaxed);
            }
        }
        self.recent.truncate(RECENT_SOLUTIONS - 1);
        self.recent.push_front(solution);
    }

    /// Looks for a solution with `wanted` by a Kempe exchange on a recent one, without a search.
    fn add_neighbour(&mut self, wanted: Literal, checker: &mut Checker) -> bool {
        let houses = checker.model().houses().clone();
        let mut neighbours = self.recent.iter().flat_map(|grid| {
            let with = |height| kempe_exchange(grid, &houses, wanted.variable, height);
            self.heights.of(wanted.values).filter_map(with)
        });
        let found = neighbours.find(|grid| checker.is_solution(grid));
        found.map(|grid| self.add(grid)).is_some()
    }
}

/// Gives `cell` this `height`, by exchanging its old and new heights along their Kempe chain: the
/// cells that hold either height and are linked to `cell` by houses. The houses stay valid. `None`
/// if either height is a park and houses have several parks.
fn kempe_exchange(grid: &Grid, houses: &Houses, cell: usize, height: u8) -> Option<Grid> {
    if houses.parks() > 1 && height.min(grid.heights()[cell]) == 0 {
        return None;
    }
    let (before, mut after) = (grid.heights(), grid.clone());
    let (own, mut chain) = (before[cell], vec![cell]);
    after.heights_mut()[cell] = height;
    while let Some(cell) = chain.pop() {
        let taken = own ^ height ^ before[cell];
        for incidence in houses.of(cell) {
            let mut cells = houses.cells(incidence.house()).iter().map(|&cell| usize::from(cell));
            if let Some(holder) = cells.find(|&other| before[other] == taken)
                && std::mem::replace(&mut after.heights_mut()[holder], before[cell]) == taken
            {
                chain.push(holder);
            }
        }
    }
    Some(after)
}
