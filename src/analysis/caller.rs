//! What a task tells its caller, and asks of it.

use std::any::Any;
use std::sync::Arc;

use crate::model::{Constraint, Model};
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

/// A request to the caller, who gives no reply if the answer is no.
pub enum Request {
    /// Which user constraints are there? The reply is a `Store`.
    Store,
    /// What is left of these domains after a constraint that only the caller can propagate? The
    /// reply is a `Vec<Domain>`, unless the constraint fails.
    Narrow(Consultation),
    /// Does the caller accept this solution of the model? The reply is `()`.
    Confirm(Grid),
    /// Which clues of each of the generator's rules hold in this grid? The `u32` is a random seed.
    /// The reply is a `Vec<Vec<Clue>>`.
    TrueClues(Grid, u32),
}

#[derive(Clone, Default)]
pub struct Caller {
    pub progress: Arc<Slot<Progress>>,
    pub request: Arc<Slot<Request>>,
    pub reply: Arc<Slot<Box<dyn Any + Send>>>,
    /// Whether the caller has conditions outside the model, and so must confirm each solution.
    pub may_reject: bool,
}

impl Caller {
    pub async fn ask<Reply: Any>(&self, request: Request) -> Option<Reply> {
        self.request.put(request);
        pause().await;
        Some(*self.reply.take()?.downcast().expect("a reply has the type that its request names"))
    }

    /// Whether the caller accepts a solution of the model.
    pub async fn confirms(&self, grid: &Grid) -> bool {
        !self.may_reject || self.ask(Request::Confirm(grid.clone())).await == Some(())
    }

    pub async fn true_clues(&self, grid: &Grid, seed: u32) -> Vec<Vec<Clue>> {
        let reply = self.ask(Request::TrueClues(grid.clone(), seed)).await;
        reply.expect("the caller gives the clues, or ends the task")
    }

    /// Whether the caller must be consulted to tell which grids are solutions of `model`.
    pub fn has_a_say(&self, model: &Model) -> bool {
        let is_opaque = |constraint| matches!(constraint, &Constraint::Opaque(_));
        self.may_reject || model.constraints().iter().any(is_opaque)
    }
}
