//! The kinds of constraint, one to a file. Each is a pure function of the domains
//! in its scope, and knows nothing of a search.

mod all_different;
mod cage;
mod chain;
mod combination;
pub mod hall;
mod linear;
mod opaque;
mod regular;
pub mod switched;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod walks;

pub use all_different::AllDifferent;
pub use cage::Cage;
pub use combination::Combination;
pub use linear::{Addend, Linear, Totals};
pub use opaque::Opaque;
pub use regular::Regular;
pub use switched::{Denial, Switched};
pub use table::Table;
pub use view::View;

use super::Domain;
use super::domain::is_single;

/// Domains are passed in the order of the scope, and none is empty.
pub trait Propagator {
    /// No variable comes twice.
    fn scope(&self) -> Vec<usize>;

    /// Removes values that are in no solution, or returns false if there is none.
    /// With all its cells filled, it must decide.
    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool;

    /// Reports positions with values that they have lost, so that no solution is
    /// left whatever else they regain. Naming every loss is right, and the fewer
    /// are named the more is learnt.
    fn explain(&self, failure: &Failure, scratch: &mut Vec<u64>, report: &mut Report) {
        failure.explain_by_filtering(self, scratch, report);
    }

    /// True only if it holds however its cells are filled. With all filled, it must decide.
    fn is_entailed(&self, domains: &[Domain], scratch: &mut Vec<u64>) -> bool {
        domains.iter().all(|&domain| is_single(domain))
            && self.filter(&mut domains.to_vec(), scratch)
    }

    /// The constraint as a sum, if it is one. Only speed depends on it.
    fn as_sum(&self) -> Option<WeightedSum> {
        None
    }

    /// Whether tall buildings decide more than low ones. Only speed depends on it.
    fn favours_tall(&self) -> bool {
        false
    }

    /// Renews its `message` in belief propagation, and the factor that this is in `beliefs`,
    /// which are by cell and height. `domains` are by variable. Only speed depends on it.
    fn weigh(&self, _domains: &[Domain], _beliefs: &mut [f32], _message: &mut Vec<f32>) {}

    /// Whether to filter again. A wrong `false` lets a broken constraint through: a filling
    /// that the houses allow, and that no loss on the way to it wakes it for, must hold.
    fn wakes(&self, _loss: &Loss) -> bool {
        true
    }
}

/// Domains in which a constraint has no solution.
pub struct Failure<'a> {
    pub domains: &'a [Domain],
    /// What they could regain at most.
    pub root: &'a [Domain],
    /// The position that holds values which the filter removed, if it is their
    /// removal that is to be explained. It regains nothing.
    pub target: Option<usize>,
}

impl Failure<'_> {
    /// Each position in turn regains all that it has lost, if the filter still fails then.
    fn explain_by_filtering(
        &self,
        constraint: &(impl Propagator + ?Sized),
        scratch: &mut Vec<u64>,
        report: &mut Report,
    ) {
        let (mut widest, mut trial) = (self.domains.to_vec(), Vec::new());
        for (position, &root) in self.root.iter().enumerate() {
            if Some(position) != self.target && widest[position] != root {
                trial.clone_from(&widest);
                trial[position] = root;
                match constraint.filter(&mut trial, scratch) {
                    true => report(position, !widest[position]),
                    false => widest[position] = root,
                }
            }
        }
    }

    fn report_every_loss(&self, report: &mut Report) {
        self.domains.iter().enumerate().for_each(|(position, domain)| report(position, !domain));
    }
}

/// For each variable of a scope, the bits it may take and the amount each adds. Then the totals.
pub type WeightedSum = (Vec<Vec<(usize, i64)>>, std::ops::RangeInclusive<i64>);

pub type Report<'a> = dyn FnMut(usize, Domain) + 'a;

/// The variable at `position` of the scope has lost `removed`, and has `left`.
pub struct Loss<'a> {
    pub position: usize,
    pub removed: Domain,
    pub left: Domain,
    /// By variable.
    pub domains: &'a [Domain],
    /// For each house and then each height, the positions that it may take.
    pub places: &'a [u64],
}

fn zeroed(scratch: &mut Vec<u64>, length: usize) -> &mut [u64] {
    scratch.resize(scratch.len().max(length), 0);
    scratch[..length].fill(0);
    &mut scratch[..length]
}

macro_rules! constraints {
    ($($kind:ident),*) => {
        #[derive(Clone, Debug)]
        pub enum Constraint {
            $($kind($kind)),*
        }

        impl std::ops::Deref for Constraint {
            type Target = dyn Propagator;

            #[inline(always)]
            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$kind(constraint) => constraint),*
                }
            }
        }

        impl Constraint {
            /// Called far more often than the rest, so it avoids the table of methods.
            #[inline(always)]
            pub fn wakes(&self, loss: &Loss) -> bool {
                match self {
                    $(Self::$kind(constraint) => constraint.wakes(loss)),*
                }
            }
        }

        $(impl From<$kind> for Constraint {
            fn from(constraint: $kind) -> Self {
                Self::$kind(constraint)
            }
        })*
    };
}

constraints!(
    AllDifferent,
    Cage,
    Combination,
    Denial,
    Linear,
    Opaque,
    Regular,
    Switched,
    Table,
    View
);
