//! Cells that differ, though they need not be in one house.

use super::{Failure, Loss, Propagator, Report, hall};
use crate::model::domain::Domain;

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

    fn is_entailed(&self, domains: &[Domain], _: &mut Vec<u64>) -> bool {
        let disjoint =
            |seen: Domain, domain: &Domain| (seen & domain == 0).then_some(seen | domain);
        domains.iter().try_fold(0, disjoint).is_some()
    }

    /// A Hall set can prune only if it has fewer heights than the constraint has cells.
    fn wakes(&self, loss: &Loss) -> bool {
        (loss.left.count_ones() as usize) < self.0.len()
    }
}
