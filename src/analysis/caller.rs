//! What a task tells its caller, and asks of it.

use crate::model::{Constraint, Domain, Model};
use crate::puzzle::{Clue, Grid};
use crate::solver::Consultation;
use crate::task::{Slot, pause};

#[derive(Clone, Copy)]
pub enum Progress {
    Searching,
    Solutions(u64),
    /// How many things are still to do, and what they are called.
    Left(usize, &'static str),
    Grids(u64),
}

/// A request to the caller. The reply to `Narrow` is the domains that are left, or `None` if the
/// constraint fails. The reply to `Confirm` is an empty vector for yes, and `None` for no.
pub enum Request {
    /// What is left of these domains after a constraint that only the caller can propagate?
    Narrow(Consultation),
    /// Does the caller accept this solution of the model?
    Confirm(Grid),
    /// Which clues of each of the generator's rules hold in this grid? The `u32` is a random seed.
    TrueClues(Grid, u32),
}

#[derive(Clone, Default)]
pub struct Caller {
    pub progress: Slot<Progress>,
    pub request: Slot<Request>,
    pub reply: Slot<Vec<Domain>>,
    pub clues: Slot<Vec<Vec<Clue>>>,
    /// Whether the caller has conditions outside the model, and so must confirm each solution.
    pub may_reject: bool,
}

impl Caller {
    pub async fn ask(&self, request: Request) -> Option<Vec<Domain>> {
        self.request.put(request);
        pause().await;
        self.reply.take()
    }

    /// Whether the caller accepts a solution of the model.
    pub async fn confirms(&self, grid: &Grid) -> bool {
        !self.may_reject || self.ask(Request::Confirm(grid.clone())).await.is_some()
    }

    pub async fn true_clues(&self, grid: &Grid, seed: u32) -> Vec<Vec<Clue>> {
        self.ask(Request::TrueClues(grid.clone(), seed)).await;
        self.clues.take().expect("the caller gives the clues, or ends the task")
    }

    /// Whether the caller must be consulted to tell which grids are solutions of `model`.
    pub fn has_a_say(&self, model: &Model) -> bool {
        let is_opaque = |constraint| matches!(constraint, &Constraint::Opaque(_));
        self.may_reject || model.constraints().iter().any(is_opaque)
    }
}
