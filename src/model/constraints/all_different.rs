//! Cells that differ, though they need not be in one house.

use super::{Failure, Loss, Propagator, Report, hall};
use crate::model::domain::Domain;

/// At most 64 cells.
#[derive(Clone, Debug)]
pub struct AllDifferent(pub Vec<usize>);

impl Propagator for AllDifferent {
    fn scope(&self) -> Vec<usize> {
        self.0.clone()
    }

    fn filter(&self, domains: &mut [Domain], _: &mut Vec<u64>) -> bool {
        hall::filter(domains);
        domains[0] != 0
    }

    fn explain(&self, failure: &Failure, _: &mut Vec<u64>, report: &mut Report) {
        hall::explain(failure.domains, report);
    }

    /// A Hall set that matters has fewer heights than there are cells.
    fn wakes(&self, loss: &Loss) -> bool {
        (loss.left.count_ones() as usize) < self.0.len()
    }
}
