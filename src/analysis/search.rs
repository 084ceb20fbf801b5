//! A solver within a task: it pauses, consults the caller, and can stop after a number of nodes.

use super::caller::{Caller, Request};
use crate::model::{Domain, Literal, Model};
use crate::solver::{Solver, Status};
use crate::task::pause;

pub struct Search {
    pub solver: Solver,
    pub caller: Caller,
    questions: u64,
}

impl Search {
    pub fn new(model: Model, seed: Option<u64>, caller: &Caller) -> Self {
        Self::of(Solver::new(model, seed), caller)
    }

    pub fn of(solver: Solver, caller: &Caller) -> Self {
        Self { solver, caller: caller.clone(), questions: 0 }
    }

    /// Starts a new search, for the solutions in which the `assumptions` hold.
    pub async fn assume(&mut self, assumptions: &[Literal]) {
        pause().await;
        self.questions += 1;
        self.solver.assume(assumptions);
    }

    /// Whether there is another solution, which is then the solver's grid.
    pub async fn next(&mut self) -> bool {
        self.next_within(u64::MAX).await == Some(true)
    }

    /// As [`Self::next`], but gives up with `None` at the first pause after `nodes` more nodes.
    pub async fn next_within(&mut self, nodes: u64) -> Option<bool> {
        let limit = self.solver.statistics().nodes.saturating_add(nodes);
        loop {
            match self.solver.advance() {
                Status::Found if self.caller.confirms(self.solver.grid()).await => {
                    return Some(true);
                }
                // Here `Found` is a solution that the caller rejected. The limit applies then too.
                Status::Found | Status::Paused if self.solver.statistics().nodes > limit => {
                    return None;
                }
                Status::Found => {}
                Status::Exhausted => return Some(false),
                Status::Paused => pause().await,
                Status::Consult => self.consult().await,
            }
        }
    }

    async fn consult(&mut self) {
        let request = Request::Narrow(self.solver.consultation());
        let narrowed = self.caller.ask::<Vec<Domain>>(request).await;
        self.solver.narrow(narrowed.as_deref());
    }

    /// Propagates the assumptions to a fixpoint. Returns false on a conflict.
    pub async fn settle(&mut self) -> bool {
        loop {
            match self.solver.propagate() {
                Status::Found => return true,
                Status::Exhausted => return false,
                Status::Paused => pause().await,
                Status::Consult => self.consult().await,
            }
        }
    }

    /// The domains of the cells after propagating `assumptions`, or `None` on a conflict.
    pub async fn propagate(&mut self, assumptions: &[Literal]) -> Option<Vec<Domain>> {
        self.assume(assumptions).await;
        self.settle().await.then_some(())?;
        let mut domains = vec![0; self.solver.model().cells()];
        self.solver.read_domains(&mut domains);
        Some(domains)
    }

    /// The nodes so far, plus a small charge per call of [`Self::assume`], for one call at least.
    pub fn effort(&self) -> u64 {
        let set_up = 1 + self.solver.model().cells() as u64 / 50;
        self.solver.statistics().nodes + self.questions.max(1) * set_up
    }
}
