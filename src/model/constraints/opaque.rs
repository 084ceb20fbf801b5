//! A constraint that only the solver's caller can propagate.
//!
//! The search pauses to consult the caller. Whatever the caller removes is explained by all the
//! values that the constraint's cells had lost.

use super::{Failure, Loss, Propagator, Report};
use crate::model::Domain;

#[derive(Clone, Debug, Default)]
pub struct Opaque {
    pub cells: Vec<usize>,
    /// The numbers of the constraint's other variables, which exist only in Prolog.
    pub auxiliaries: Vec<usize>,
    /// Whether the caller's answer can be trusted only once the cells are filled.
    pub needs_heights: bool,
}

impl Propagator for Opaque {
    fn scope(&self) -> Vec<usize> {
        self.cells.clone()
    }

    fn filter(&self, _: &mut [Domain], _: &mut Vec<u64>) -> bool {
        true
    }

    fn explain(&self, failure: &Failure, _: &mut Vec<u64>, report: &mut Report) {
        failure.report_every_loss(report);
    }

    fn wakes(&self, _: &Loss) -> bool {
        false
    }
}
