//! The heights that each cell has in some solution: what is not in the backbone of
//! heights that are ruled out.
//!
//! Each question asks for a solution with a height that one cell has not been seen
//! with. A solution shows new heights in other cells too, and a refutation becomes a
//! fact for the later questions.

use std::collections::VecDeque;

use super::{Host, Progress, Search, kempe};
use crate::model::{Checker, Domain, Literal, Model};
use crate::puzzle::{Grid, Heights};
use crate::task::pause;

/// With no more solutions than this, listing them is quicker than asking.
const FEW_SOLUTIONS: usize = 20;

/// The solutions that are kept for their neighbours.
const RECENT_SOLUTIONS: usize = 8;

struct Witnesses {
    heights: Heights,
    /// By cell.
    seen: Vec<Domain>,
    recent: VecDeque<Grid>,
}

/// By cell, or `None` if there is no solution.
pub async fn candidates(model: Model, host: &Host) -> Option<Vec<Domain>> {
    let (cells, heights) = (model.cells(), model.heights());
    let mut witnesses = Witnesses { heights, seen: vec![0; cells], recent: VecDeque::new() };
    let mut search = Search::new(model, None, host);
    for found in 0..FEW_SOLUTIONS {
        if !search.next().await {
            return (found > 0).then_some(witnesses.seen);
        }
        witnesses.add(search.solver.grid().clone());
    }

    let model = search.solver.model();
    let mut checker = (!host.has_a_say(model)).then(|| Checker::new(model.clone()));
    let mut domains = search.propagate(&[]).await?;
    for cell in 0..cells {
        host.progress.put(Progress::Left(cells - cell, "cells"));
        while let unseen @ 1.. = domains[cell] & !witnesses.seen[cell] {
            let wanted = Literal { variable: cell, values: unseen };
            if checker.as_mut().is_some_and(|checker| witnesses.add_neighbour(wanted, checker)) {
                pause().await;
                continue;
            }
            search.assume(&[wanted]).await;
            search.solver.prefer(witnesses.seen.iter().map(|seen| !seen).collect());
            if search.next().await {
                witnesses.add(search.solver.grid().clone());
            } else {
                search.solver.require(wanted.negated());
                domains = search.propagate(&[]).await?;
            }
        }
    }
    Some(witnesses.seen)
}

impl Witnesses {
    fn add(&mut self, solution: Grid) {
        let cells = self.seen.iter_mut().zip(self.heights.domains(&solution));
        cells.for_each(|(seen, height)| *seen |= height);
        self.recent.truncate(RECENT_SOLUTIONS - 1);
        self.recent.push_front(solution);
    }

    /// Looks for a solution with `wanted` next to a recent one, which takes no search.
    fn add_neighbour(&mut self, wanted: Literal, checker: &mut Checker) -> bool {
        let houses = checker.model().houses().clone();
        let mut neighbours = self.recent.iter().flat_map(|grid| {
            let with = |height| kempe::exchange(grid, &houses, wanted.variable, height);
            self.heights.of(wanted.values).filter_map(with)
        });
        let found = neighbours.find(|grid| checker.is_solution(grid));
        found.map(|grid| self.add(grid)).is_some()
    }
}
