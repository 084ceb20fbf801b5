//! The conflict-driven loop, and enumeration without blocking clauses, after
//! Gebser, Kaufmann, Neumann and Schaub, "Conflict-driven answer set
//! enumeration" (2007).
//!
//! Once all below a decision is searched, its opposite is assumed one level up.
//! Nothing explains that assumption, so no backjump or restart may undo it:
//! the levels up to `floor` are left only as plain backtracking would.

use super::analyze::Analysis;
use super::branch::Brancher;
use super::model::Model;
use super::trail::{Conflict, Literal, Reason};
use crate::solver::{Problem, Run, Step, Tuning};

/// Bounds on the learnt clauses, which keep memory flat and pauses frequent.
const MOST_CLAUSES: usize = 20_000;
const MOST_LITERALS: usize = 2_000_000;

pub struct Search {
    problem: Problem,
    model: Model,
    analysis: Analysis,
    brancher: Brancher,
    floor: usize,
    /// The opposites of the decisions up to this level were split off.
    given_away: usize,
    is_on_solution: bool,
    is_done: bool,
    /// Restarts divide the search into rounds, counted from 1.
    round: u64,
    conflicts_in_round: u64,
    clause_limit: usize,
}

/// 1, 1, 2, 1, 1, 2, 4, ...: the restart lengths of Luby, Sinclair and Zuckerman.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

impl Search {
    /// No domain of `problem` may be empty.
    pub(in crate::solver) fn new(problem: Problem, tuning: Tuning) -> Self {
        Self {
            model: Model::new(&problem),
            analysis: Analysis::new(problem.shape.cells()),
            brancher: Brancher::new(&problem, problem.shape.side() >= tuning.smallest_orderly_side),
            problem,
            floor: 0,
            given_away: 0,
            is_on_solution: false,
            is_done: false,
            round: 1,
            conflicts_in_round: 0,
            clause_limit: tuning.clause_limit,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.is_done || self.is_on_solution && self.model.trail.level() == self.given_away
    }

    /// Pauses after about `fuel` steps of propagation.
    pub(in crate::solver) fn advance(&mut self, mut fuel: isize, run: &mut Run) -> Step {
        if std::mem::take(&mut self.is_on_solution) {
            self.leave(self.model.trail.level());
        }
        while !self.is_done {
            if let Err(conflict) = self.model.propagate(&mut fuel) {
                run.statistics.conflicts += 1;
                self.resolve(conflict);
            } else if fuel <= 0 {
                return Step::Paused;
            } else if self.conflicts_in_round >= run.tuning.restart_unit * luby(self.round) {
                self.restart();
            } else if let Some(literal) =
                self.brancher.choose(&self.model.trail, self.round, run.shuffle.as_mut())
            {
                run.statistics.nodes += 1;
                fuel -= self.model.trail.domains.len() as isize / 2;
                self.model.trail.decide(literal);
            } else {
                for (height, domain) in
                    run.grid.heights_mut().iter_mut().zip(&self.model.trail.domains)
                {
                    *height = domain.trailing_zeros() as u8 + 1;
                }
                self.is_on_solution = true;
                return Step::Found;
            }
        }
        Step::Exhausted
    }

    pub fn split_off(&mut self) -> Option<Problem> {
        let trail = &self.model.trail;
        if self.is_done || trail.level() == self.given_away {
            return None;
        }
        self.given_away += 1;
        self.floor = self.floor.max(self.given_away);
        let mut part = self.problem.clone();
        let (before, after) = trail.changes.split_at(trail.start_of(self.given_away));
        for Literal { cell, heights } in before.iter().map(|change| change.inference.literal) {
            part.restrict(cell, heights);
        }
        let decision = after[0].inference.literal;
        part.restrict(decision.cell, !decision.heights);
        Some(part)
    }

    fn resolve(&mut self, conflict: Conflict) {
        let level = self.analysis.start(conflict, &mut self.model);
        if level <= self.floor {
            return self.leave(level);
        }
        self.conflicts_in_round += 1;
        self.model.backtrack(level);
        let lesson = self.analysis.learn(&mut self.model);
        self.brancher.blame(self.analysis.blamed());
        self.model.backtrack(lesson.level.max(self.floor));

        let Model { clauses, trail, .. } = &mut self.model;
        if clauses.len() >= self.clause_limit || clauses.total_literals() >= MOST_LITERALS {
            clauses.reduce(trail);
            self.clause_limit = MOST_CLAUSES.min(self.clause_limit + self.clause_limit / 16);
        }
        let clause = self.analysis.clause();
        trail.assume(clause[0], clauses.learn(clause, lesson.glue));
    }

    /// Goes on with the opposite of the decision of `level`, all below which
    /// has been searched.
    fn leave(&mut self, level: usize) {
        if level <= self.given_away {
            self.is_done = true;
            return;
        }
        let trail = &self.model.trail;
        let decision = trail.changes[trail.start_of(level)].inference.literal;
        self.floor = level - 1;
        self.model.backtrack(self.floor);
        self.model.trail.assume(Literal { heights: !decision.heights, ..decision }, Reason::Choice);
    }

    fn restart(&mut self) {
        self.conflicts_in_round = 0;
        self.round += 1;
        self.model.backtrack(self.floor);
    }
}
