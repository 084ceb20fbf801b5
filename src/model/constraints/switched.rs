//! The constraints of an optional clue, which a question may assume, deny or leave out. The clue's
//! switch is a selector variable with two values. These constraints read it and never narrow it.

use super::{Constraint, Failure, Loss, Propagator, Report};
use crate::model::Domain;

/// The value of a switch whose clue must hold.
pub const ON: Domain = 0b01;
/// The value of a switch whose clue must be broken.
pub const OFF: Domain = 0b10;

/// A constraint that is enforced only while the switch is on.
#[derive(Clone, Debug)]
pub struct Switched {
    constraint: Box<Constraint>,
    switch: usize,
}

impl Switched {
    pub fn new(constraint: Constraint, switch: usize) -> Self {
        Self { constraint: constraint.into(), switch }
    }
}

impl Propagator for Switched {
    fn scope(&self) -> Vec<usize> {
        [self.constraint.scope(), vec![self.switch]].concat()
    }

    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool {
        let [own @ .., ON] = domains else { return true };
        self.constraint.filter(own, scratch)
    }

    fn explain(&self, failure: &Failure, scratch: &mut Vec<u64>, report: &mut Report) {
        let last = failure.domains.len() - 1;
        report(last, !ON);
        let own =
            Failure { domains: &failure.domains[..last], root: &failure.root[..last], ..*failure };
        self.constraint.explain(&own, scratch, report);
    }

    fn favours_tall(&self) -> bool {
        self.constraint.favours_tall()
    }

    fn wakes(&self, loss: &Loss) -> bool {
        loss.domains[self.switch] == ON
    }
}

/// Requires that at least one of a clue's constraints is broken while the switch is off.
#[derive(Clone, Debug)]
pub struct Denial {
    /// The clue's constraints, each with the positions of its variables in `scope`.
    constraints: Vec<(Constraint, Vec<usize>)>,
    scope: Vec<usize>,
}

impl Denial {
    pub fn new(constraints: Vec<Constraint>, switch: usize) -> Self {
        let mut scope = Vec::from_iter(constraints.iter().flat_map(|each| each.scope()));
        scope.sort_unstable();
        scope.dedup();
        let placed = |constraint: Constraint| {
            let position = |variable| scope.partition_point(|&other| other < variable);
            let positions = constraint.scope().into_iter().map(position).collect();
            (constraint, positions)
        };
        let constraints = constraints.into_iter().map(placed).collect();
        scope.push(switch);
        Self { constraints, scope }
    }
}

impl Propagator for Denial {
    fn scope(&self) -> Vec<usize> {
        self.scope.clone()
    }

    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool {
        let mut own = Vec::new();
        let may_break = |(constraint, positions): &(Constraint, Vec<usize>)| {
            own.clear();
            own.extend(positions.iter().map(|&position| domains[position]));
            !constraint.is_entailed(&own, scratch)
        };
        domains.last() != Some(&OFF) || self.constraints.iter().any(may_break)
    }

    fn wakes(&self, loss: &Loss) -> bool {
        loss.domains[self.scope[self.scope.len() - 1]] == OFF
    }
}
