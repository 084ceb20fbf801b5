//! The negation of any constraints, by forward checking: it removes values only from the last open
//! variable, and fails once the constraints are sure to hold.

use super::{Constraint, Member, Propagator};
use crate::model::domain::{Domain, bits, is_single};

/// Requires that at least one of the members is broken.
#[derive(Clone, Debug)]
pub struct Denial {
    members: Vec<Member>,
    scope: Vec<usize>,
}

impl Denial {
    pub fn new(constraints: Vec<Constraint>) -> Self {
        let scope = Member::scope_of(&constraints);
        Self { members: Member::all(constraints, &scope), scope }
    }
}

impl Propagator for Denial {
    fn scope(&self) -> Vec<usize> {
        self.scope.clone()
    }

    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool {
        let mut own = Vec::new();
        let mut may_break = |domains: &[Domain]| {
            self.members.iter().any(|member| {
                member.read(domains, &mut own);
                !member.constraint.is_entailed(&own, scratch)
            })
        };
        let mut open = (0..domains.len()).filter(|&position| !is_single(domains[position]));
        let (Some(last), None) = (open.next(), open.next()) else { return may_break(domains) };
        let before = domains[last];
        let is_left = |&bit: &usize| {
            domains[last] = 1 << bit;
            may_break(domains)
        };
        let values = bits(before).filter(is_left).fold(0, |all, bit| all | 1 << bit);
        domains[last] = values;
        values != 0
    }
}
