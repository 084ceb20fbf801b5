//! A disjunction, filtered constructively (Van Hentenryck, Saraswat and Deville, 1998): each branch
//! is propagated on its own, and a value stays if some branch keeps it.

use super::{Constraint, Propagator};
use crate::model::Domain;

/// A constraint inside another, with the positions of its variables in the outer scope.
#[derive(Clone, Debug)]
pub struct Member {
    pub constraint: Constraint,
    positions: Vec<usize>,
}

impl Member {
    pub fn scope_of<'a>(constraints: impl IntoIterator<Item = &'a Constraint>) -> Vec<usize> {
        let mut scope = Vec::from_iter(constraints.into_iter().flat_map(|each| each.scope()));
        scope.sort_unstable();
        scope.dedup();
        scope
    }

    pub fn all(constraints: Vec<Constraint>, scope: &[usize]) -> Vec<Self> {
        let position = |variable| scope.partition_point(|&other| other < variable);
        let member = |constraint: Constraint| {
            let positions = constraint.scope().into_iter().map(position).collect();
            Self { constraint, positions }
        };
        constraints.into_iter().map(member).collect()
    }

    /// Copies the domains of this constraint's variables from those of the outer scope.
    pub fn read(&self, outer: &[Domain], own: &mut Vec<Domain>) {
        own.clear();
        own.extend(self.positions.iter().map(|&position| outer[position]));
    }
}

/// Requires that all the members of at least one branch hold.
#[derive(Clone, Debug)]
pub struct Any {
    branches: Vec<Vec<Member>>,
    scope: Vec<usize>,
}

impl Any {
    pub fn new(branches: Vec<Vec<Constraint>>) -> Self {
        let scope = Member::scope_of(branches.iter().flatten());
        Self { branches: branches.into_iter().map(|own| Member::all(own, &scope)).collect(), scope }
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
            // The members take turns until each has run since another one last removed a value.
            let mut unsettled = branch.len();
            for member in branch.iter().cycle() {
                member.read(&left, &mut own);
                if !member.constraint.filter(&mut own, scratch) {
                    continue 'branches;
                }
                for (&position, &domain) in member.positions.iter().zip(&own) {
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
