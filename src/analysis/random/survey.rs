//! A first look at the solutions: counts them if they are few, and else tunes the random dives.

use super::Magnitude;
use super::dive::Diver;
use super::moments::Moments;
use crate::analysis::{Caller, Search};
use crate::model::Model;
use crate::puzzle::Grid;
use crate::solver::Solver;
use crate::task::pause;

/// Counts the solutions, and can stop and resume.
pub struct Counter {
    search: Search,
    /// The solutions counted so far, which is a lower bound.
    pub found: u64,
    pub is_done: bool,
}

impl Counter {
    /// Continues the count until it is complete, or the search has used `nodes` in all.
    pub async fn count_up_to(&mut self, nodes: u64) {
        let mut steps = 0_u64;
        while let Some(left) = nodes.checked_sub(self.search.solver.statistics().nodes) {
            steps += 1;
            match self.search.next_within(left).await {
                Some(true) => self.found = self.found.saturating_add(self.search.solver.batch()),
                verdict => return self.is_done = verdict.is_some(),
            }
            if steps.is_multiple_of(64) {
                pause().await;
            }
        }
    }
}

pub struct Survey {
    pub counter: Counter,
    pub diver: Diver,
    /// The unit of all weights, once a dive has ended in a solution.
    pub unit: Option<Magnitude>,
    /// The statistics of the dives since the last round of training began.
    pub moments: Moments,
}

impl Survey {
    /// Counts briefly. If that does not finish, spends a quarter of `nodes` on training, and then
    /// counts for up to half of `nodes` if the solutions seem few enough.
    pub async fn new(model: &Model, seed: u64, nodes: u64, caller: &Caller) -> Self {
        let solver = match caller.has_a_say(model) {
            true => Solver::new(model.clone(), None),
            false => Solver::unread(model.clone()),
        };
        let counter = Counter { search: Search::of(solver, caller), found: 0, is_done: false };
        let diver = Diver::new(model.clone(), seed, caller);
        let mut survey = Self { counter, diver, unit: None, moments: Moments::default() };
        survey.counter.count_up_to(nodes / 64).await;
        if !survey.counter.is_done {
            for share in [32, 32, 16, 8] {
                survey.moments = survey.diver.train(nodes / share, &mut survey.unit).await;
            }
            if survey.may_have_fewer_than(nodes as f64 / 2.0) {
                survey.counter.count_up_to(nodes / 2).await;
            }
        }
        survey
    }

    /// Makes one more dive. Returns its solution, if any, and its weight as a multiple of `unit`.
    pub async fn dive(&mut self) -> Option<(Grid, f64)> {
        let end = self.diver.dive().await;
        let end = end.map(|(grid, weight)| (grid, weight.over(*self.unit.get_or_insert(weight))));
        self.moments.add(end.as_ref().map_or(0.0, |&(_, weight)| weight));
        end
    }

    pub fn may_have_fewer_than(&self, solutions: f64) -> bool {
        let guess = |unit: Magnitude| unit.times(self.moments.mean()).over(Magnitude::new(1.0));
        self.unit.map_or(0.0, guess).max(self.counter.found as f64) < solutions
    }
}
