//! The negation of any constraint, by forward checking: it removes values only from the last open
//! variable, and fails once the constraint is sure to hold.

use super::{Constraint, Propagator};
use crate::model::domain::{Domain, bits, is_single};

#[derive(Clone, Debug)]
pub struct Denial(pub Box<Constraint>);

impl Propagator for Denial {
    fn scope(&self) -> Vec<usize> {
        self.0.scope()
    }

    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool {
        let mut open = (0..domains.len()).filter(|&position| !is_single(domains[position]));
        let (Some(last), None) = (open.next(), open.next()) else {
            return !self.0.is_entailed(domains, scratch);
        };
        let mut left = 0;
        for bit in bits(domains[last]) {
            domains[last] = 1 << bit;
            left |= Domain::from(!self.0.is_entailed(domains, scratch)) << bit;
        }
        domains[last] = left;
        left != 0
    }
}
