//! The kinds of constraint, one to a file. Each is a pure function of the domains
//! in its scope, and knows nothing of a search.

mod all_different;
mod any;
mod cage;
mod chain;
mod combination;
mod denial;
pub mod hall;
mod linear;
mod opaque;
mod regular;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod walks;

pub use all_different::AllDifferent;
pub use any::Any;
pub use cage::Cage;
pub use combination::Combination;
pub use denial::Denial;
pub use linear::{Addend, Linear, Totals, slope};
pub use opaque::Opaque;
pub use regular::Regular;
pub use table::Table;
pub use view::View;

use super::Domain;
use super::domain::is_single;

/// Domains are passed in the order of the scope, and none is empty.
pub trait Propagator {
    /// The constraint's variables, without repeats. A position is an index into this list.
    fn scope(&self) -> Vec<usize>;

    /// Removes values that are in no solution. Returns false if it finds that there is no solution.
    /// Once all its cells are filled, the result must be exact.
    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool;

    /// Explains a failure by reporting positions and values that they have lost. Those losses alone
    /// must rule out every solution, whatever other values are restored. Reporting every loss is
    /// always correct, but fewer losses give a stronger learnt clause.
    ///
    /// The default explanation restores each position in turn to its root domain, and reports
    /// the position's losses only if the filter then stops failing.
    fn explain(&self, failure: &Failure, scratch: &mut Vec<u64>, report: &mut Report) {
        let (mut widest, mut trial) = (failure.domains.to_vec(), Vec::new());
        for (position, &root) in failure.root.iter().enumerate() {
            if Some(position) != failure.target && widest[position] != root {
                trial.clone_from(&widest);
                trial[position] = root;
                match self.filter(&mut trial, scratch) {
                    true => report(position, !widest[position]),
                    false => widest[position] = root,
                }
            }
        }
    }

    /// Returns true only if the constraint holds however its cells are filled. Once they are all
    /// filled, the result must be exact.
    fn is_entailed(&self, domains: &[Domain], scratch: &mut Vec<u64>) -> bool {
        domains.iter().all(|&domain| is_single(domain))
            && self.filter(&mut domains.to_vec(), scratch)
    }

    /// The constraint as a sum, if it is one. Only speed depends on it.
    fn as_sum(&self) -> Option<WeightedSum> {
        None
    }

    /// Whether the search should branch on tall buildings first. Only speed depends on it.
    fn favours_tall(&self) -> bool {
        false
    }

    /// One step of belief propagation: recomputes this constraint's `message`, and replaces the old
    /// message by it as a factor of `beliefs`. `beliefs` is indexed by cell and height, and
    /// `domains` by variable. Only speed depends on it.
    fn weigh(&self, _domains: &[Domain], _beliefs: &mut [f32], _message: &mut Vec<f32>) {}

    /// Whether a loss calls for filtering again. A wrong `false` lets a broken constraint through.
    /// So if the cells get filled, as the houses allow, only by losses for which this returns
    /// `false`, the last filtering must already have guaranteed that the constraint holds.
    fn wakes(&self, _loss: &Loss) -> bool {
        true
    }
}

/// Domains in which a constraint has no solution.
pub struct Failure<'a> {
    pub domains: &'a [Domain],
    /// The domains at the root of the search, which bound what an explanation may restore.
    pub root: &'a [Domain],
    /// Set when a removal is to be explained: the position whose domain holds just the removed
    /// values. No value is restored to this position.
    pub target: Option<usize>,
}

impl Failure<'_> {
    fn report_every_loss(&self, report: &mut Report) {
        self.domains.iter().enumerate().for_each(|(position, domain)| report(position, !domain));
    }
}

/// The addends and the allowed totals of a sum. Each variable of the scope has one addend, which
/// lists the bits that the variable may take, each with the amount that it adds.
pub type WeightedSum = (Vec<Vec<(usize, i64)>>, std::ops::RangeInclusive<i64>);

pub type Report<'a> = dyn FnMut(usize, Domain) + 'a;

/// The variable at `position` of the scope has lost `removed`, and has `left`.
pub struct Loss<'a> {
    pub position: usize,
    pub removed: Domain,
    pub left: Domain,
    /// The domains of all the model's variables.
    pub domains: &'a [Domain],
    /// For each house and then each height, the bit set of the house's cells that may hold it.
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
            /// This is called far more often than the other methods, so it avoids dynamic dispatch.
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

constraints!(AllDifferent, Any, Cage, Combination, Denial, Linear, Opaque, Regular, Table, View);
