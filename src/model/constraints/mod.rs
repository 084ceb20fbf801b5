//! The kinds of constraint, one to a file. Each is a pure function of the domains
//! in its scope, and knows nothing of a search.

mod all_different;
pub mod hall;
mod linear;
mod opaque;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod walks;

pub use all_different::AllDifferent;
pub use linear::{Addend, Linear, Totals};
pub use opaque::Opaque;
pub use table::Table;
pub use view::View;

use super::Domain;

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
    fn explain(&self, failure: &Failure, _scratch: &mut Vec<u64>, report: &mut Report) {
        failure.report_every_loss(report);
    }

    /// Whether filtering may now remove more. Only speed depends on it.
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
    fn report_every_loss(&self, report: &mut Report) {
        self.domains.iter().enumerate().for_each(|(position, domain)| report(position, !domain));
    }
}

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

constraints!(AllDifferent, Linear, Opaque, Table, View);
