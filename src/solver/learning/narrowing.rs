//! Propagation alone, without a search.

use super::model::Model;
use crate::solver::heights::Heights;
use crate::solver::{Problem, Step, Tuning};

pub struct Narrowing(Model);

impl Narrowing {
    /// `None` if the clues clash directly.
    pub fn new(problem: &Problem) -> Option<Self> {
        (!problem.is_refuted()).then(|| Self(Model::new(problem)))
    }

    /// [`Step::Found`] at the fixpoint, and [`Step::Exhausted`] on a conflict.
    pub fn advance(&mut self) -> Step {
        let mut fuel = Tuning::default().fuel;
        match self.0.propagate(&mut fuel) {
            Err(_) => Step::Exhausted,
            Ok(()) if fuel <= 0 => Step::Paused,
            Ok(()) => Step::Found,
        }
    }

    /// Every solution lies within these.
    pub fn domains(&self) -> &[Heights] {
        &self.0.trail.domains
    }
}
