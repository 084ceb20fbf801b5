//! A constraint that a question may assume, deny or leave out.

use super::{Constraint, Failure, Loss, Propagator, Report};
use crate::model::Domain;

/// The variable `switch` has two values, and is only read.
#[derive(Clone, Debug)]
pub struct Switched {
    constraint: Box<Constraint>,
    switch: usize,
}

impl Switched {
    /// The constraint holds.
    pub const ON: Domain = 0b01;
    /// It is broken.
    pub const OFF: Domain = 0b10;

    pub fn new(constraint: Constraint, switch: usize) -> Self {
        Self { constraint: Box::new(constraint), switch }
    }
}

impl Propagator for Switched {
    fn scope(&self) -> Vec<usize> {
        [self.constraint.scope(), vec![self.switch]].concat()
    }

    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool {
        match domains {
            [own @ .., Self::ON] => self.constraint.filter(own, scratch),
            [own @ .., Self::OFF] => !self.constraint.is_entailed(own, scratch),
            _ => true,
        }
    }

    fn explain(&self, failure: &Failure, scratch: &mut Vec<u64>, report: &mut Report) {
        let [domains @ .., Self::ON] = failure.domains else {
            return failure.explain_by_filtering(self, scratch, report);
        };
        report(domains.len(), !Self::ON);
        let own = Failure { domains, root: &failure.root[..domains.len()], ..*failure };
        self.constraint.explain(&own, scratch, report);
    }

    fn favours_tall(&self) -> bool {
        self.constraint.favours_tall()
    }

    fn wakes(&self, loss: &Loss) -> bool {
        loss.domains[self.switch] != Self::ON | Self::OFF
    }
}
