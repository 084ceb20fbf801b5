//! A disjunction, filtered constructively (Van Hentenryck, Saraswat and Deville, 1998): each branch
//! is propagated on its own, and a value stays if some branch keeps it.

use std::collections::BTreeSet;

use super::{Constraint, Propagator};
use crate::model::Domain;

/// Requires that all the constraints of at least one branch hold.
#[derive(Clone, Debug)]
pub struct Any {
    /// Each constraint comes with the positions of its variables in `scope`.
    branches: Vec<Vec<(Constraint, Vec<usize>)>>,
    scope: Vec<usize>,
}

impl Any {
    pub fn new(branches: Vec<Vec<Constraint>>) -> Self {
        let scope = BTreeSet::from_iter(branches.iter().flatten().flat_map(|each| each.scope()));
        let scope = Vec::from_iter(scope);
        let placed = |constraint: Constraint| {
            let position = |variable| scope.partition_point(|&other| other < variable);
            let positions = constraint.scope().into_iter().map(position).collect();
            (constraint, positions)
        };
        let branches = branches.into_iter().map(|own| own.into_iter().map(placed).collect());
        Self { branches: branches.collect(), scope }
    }
}

impl Propagator for Any {
    fn scope(&self) -> Vec<usize> {
        self.scope.clone()
    }

    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool {
        let (mut kept, mut left, mut own) = (vec![0; domains.len()], Vec::new(), Vec::new());
        'branches: for branch in &self.branches {
            domains.clone_into(&mut left);
            // The constraints take turns until each has run since another one last removed a value.
            let mut unsettled = branch.len();
            for (constraint, positions) in branch.iter().cycle() {
                own.clear();
                own.extend(positions.iter().map(|&position| left[position]));
                if !constraint.filter(&mut own, scratch) {
                    continue 'branches;
                }
                for (&position, &domain) in positions.iter().zip(&own) {
                    if std::mem::replace(&mut left[position], domain) != domain {
                        unsettled = branch.len();
                    }
                }
                unsettled -= 1;
                if unsettled == 0 {
                    break;
                }
            }
            kept.iter_mut().zip(&left).for_each(|(all, domain)| *all |= domain);
            if kept == domains {
                break;
            }
        }
        domains.copy_from_slice(&kept);
        kept[0] != 0
    }
}
