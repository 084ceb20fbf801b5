//! The negation of a clue. It removes no values, and fails once the clue is sure to hold.

use super::{Constraint, Propagator};
use crate::model::Domain;

/// Requires that at least one of a clue's constraints is broken.
#[derive(Clone, Debug)]
pub struct Denial {
    /// The clue's constraints, each with the positions of its variables in `scope`.
    constraints: Vec<(Constraint, Vec<usize>)>,
    scope: Vec<usize>,
}

impl Denial {
    pub fn new(constraints: Vec<Constraint>) -> Self {
        let mut scope = Vec::from_iter(constraints.iter().flat_map(|each| each.scope()));
        scope.sort_unstable();
        scope.dedup();
        let placed = |constraint: Constraint| {
            let position = |variable| scope.partition_point(|&other| other < variable);
            let positions = constraint.scope().into_iter().map(position).collect();
            (constraint, positions)
        };
        Self { constraints: constraints.into_iter().map(placed).collect(), scope }
    }
}

impl Propagator for Denial {
    fn scope(&self) -> Vec<usize> {
        self.scope.clone()
    }

    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool {
        let mut own = Vec::new();
        self.constraints.iter().any(|(constraint, positions)| {
            own.clear();
            own.extend(positions.iter().map(|&position| domains[position]));
            !constraint.is_entailed(&own, scratch)
        })
    }
}
