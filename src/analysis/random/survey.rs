//! A first look at the solutions: counts them if they are few, and else tunes the random dives.

use super::Magnitude;
use super::dive::Diver;
use crate::analysis::{Caller, Search};
use crate::model::Model;
use crate::solver::Solver;
use crate::task::pause;

pub struct Survey {
    pub diver: Diver,
    counter: Search,
    /// The solutions counted so far, which is a lower bound.
    pub found: u64,
    pub has_counted_all: bool,
}

impl Survey {
    /// Counts briefly. If that does not finish, spends a quarter of `nodes` on training, and then
    /// counts for up to half of `nodes` if the solutions seem few enough.
    pub async fn new(model: &Model, seed: u64, nodes: u64, caller: &Caller) -> Self {
        let counter = match caller.has_a_say(model) {
            true => Search::new(model.clone(), None, caller),
            false => Search::of(Solver::unread(model.clone()), caller),
        };
        let diver = Diver::new(model.clone(), seed, caller);
        let mut survey = Self { diver, counter, found: 0, has_counted_all: false };
        survey.count_up_to(nodes / 64).await;
        if !survey.has_counted_all {
            for share in [32, 32, 16, 8] {
                survey.diver.train(nodes / share).await;
            }
            if survey.may_have_fewer_than(nodes as f64 / 2.0) {
                survey.count_up_to(nodes / 2).await;
            }
        }
        survey
    }

    /// Continues the count until it is complete, or its search has used `nodes` in all.
    pub async fn count_up_to(&mut self, nodes: u64) {
        let mut steps = 0_u64;
        while let Some(left) = nodes.checked_sub(self.counter.solver.statistics().nodes) {
            steps += 1;
            match self.counter.next_within(left).await {
                Some(true) => self.found = self.found.saturating_add(self.counter.solver.batch()),
                verdict => return self.has_counted_all = verdict.is_some(),
            }
            if steps.is_multiple_of(64) {
                pause().await;
            }
        }
    }

    pub fn may_have_fewer_than(&self, solutions: f64) -> bool {
        self.diver.mean().over(Magnitude::new(1.0)).max(self.found as f64) < solutions
    }
}
