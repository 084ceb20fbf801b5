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
use crate::solver::{Problem, Run, Step, knob};

pub struct Search {
    model: Model,
    analysis: Analysis,
    brancher: Brancher,
    floor: usize,
    is_on_solution: bool,
    is_done: bool,
    /// The length of the trail when Hall sets were last looked for.
    hall_checked: Option<usize>,
    since_restart: u64,
    restarts: u64,
    clause_limit: usize,
}

const WORK_PER_PAUSE: usize = 10_000;

fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

impl Search {
    pub fn new(problem: &Problem) -> Self {
        Self {
            model: Model::new(problem),
            analysis: Analysis::new(problem.shape.cells()),
            brancher: Brancher::new(problem),
            floor: 0,
            is_on_solution: false,
            is_done: false,
            hall_checked: None,
            since_restart: 0,
            restarts: 1,
            clause_limit: knob(30, 2000.0) as usize,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.is_done || self.is_on_solution && self.model.trail.level() == 0
    }

    pub fn advance(&mut self, run: &mut Run) -> Step {
        if std::mem::take(&mut self.is_on_solution) {
            self.leave(self.model.trail.level());
        }
        self.model.work = 0;
        while !self.is_done {
            if self.model.work > WORK_PER_PAUSE {
                return Step::Paused;
            }
            if let Err(conflict) = self.propagate() {
                run.statistics.conflicts += 1;
                self.resolve(conflict);
            } else if self.since_restart >= knob(31, 100.0) as u64 * luby(self.restarts) {
                self.restart();
            } else if let Some(literal) = self.brancher.choose(&self.model, run.shuffle.as_mut()) {
                run.statistics.nodes += 1;
                self.model.work += self.model.trail.domains.len() / 16;
                self.model.trail.decide(literal);
            } else {
                for (height, domain) in run.grid.heights_mut().iter_mut().zip(&self.model.trail.domains) {
                    *height = domain.trailing_zeros() as u8 + 1;
                }
                self.is_on_solution = true;
                return Step::Found;
            }
        }
        Step::Exhausted
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        self.model.propagate()?;
        while self.model.trail.level() == 0 && self.hall_checked != Some(self.model.trail.changes.len()) {
            self.hall_checked = Some(self.model.trail.changes.len());
            self.model.houses.remove_hall_sets(&mut self.model.trail)?;
            self.model.propagate()?;
        }
        Ok(())
    }

    fn resolve(&mut self, conflict: Conflict) {
        let level = match self.model.trail.level() {
            0 => 0,
            _ => self.analysis.start(conflict, &mut self.model),
        };
        if level <= self.floor {
            return self.leave(level);
        }
        self.since_restart += 1;
        self.brancher.remember(&self.model.trail.domains);
        self.model.backtrack(level);
        let lesson = self.analysis.learn(&mut self.model);
        self.brancher.blame(&self.analysis);
        self.model.backtrack(lesson.level.max(self.floor));
        if self.model.clauses.len() >= self.clause_limit {
            self.model.clauses.reduce(&mut self.model.trail);
            self.clause_limit += knob(32, 100.0) as usize;
        }
        let reason = self.model.clauses.learn(&self.analysis.clause, lesson.glue);
        self.model.trail.assume(self.analysis.clause[0], reason);
    }

    /// Goes on with the opposite of the decision of `level`, all below which
    /// has been searched.
    fn leave(&mut self, level: usize) {
        if level == 0 {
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
        self.since_restart = 0;
        self.restarts += 1;
        self.model.backtrack(self.floor);
    }
}
