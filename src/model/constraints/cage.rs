//! Cells that differ, and add up to a total.
//!
//! The filter tries each set of heights with that total as an all-different constraint, which is
//! exact. If there are too many such sets, it filters the all-different and the sum separately.

use super::{Linear, Propagator, hall};
use crate::model::domain::{Domain, bits, is_single};
use crate::model::sums::sets::{self, sum};
use crate::model::{Equation, Houses};

/// The most sets of heights, whole or partial, that one call of the filter may look at.
const BUDGET: usize = 300;

#[derive(Clone, Debug)]
pub struct Cage {
    sum: Linear,
    /// The total in bit indices, that is, with the lowest height counted as 0.
    total: i64,
    /// Whether the houses alone already force all the cage's cells to differ.
    are_apart: bool,
}

impl Cage {
    pub fn new(equation: &Equation, houses: &Houses) -> Self {
        Self {
            sum: equation.linear(houses.heights()),
            total: equation.sum_of_bits(houses.heights()),
            are_apart: houses.keep_all_apart(&equation.added),
        }
    }
}

impl Propagator for Cage {
    fn scope(&self) -> Vec<usize> {
        self.sum.scope()
    }

    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool {
        let pool = domains.iter().fold(0, |all, domain| all | domain);
        let placed =
            domains.iter().filter(|&&domain| is_single(domain)).fold(0, |all, one| all | one);
        let (count, total) = (domains.len() - bits(placed).count(), self.total - sum(bits(placed)));
        let (supported, trial) =
            super::zeroed(scratch, 2 * domains.len()).split_at_mut(domains.len());
        let mut support = |heights: Domain| {
            let (mut is_new, mut is_possible) = (false, true);
            for ((trial, domain), known) in trial.iter_mut().zip(&*domains).zip(&*supported) {
                *trial = domain & heights;
                is_new |= *trial & !known != 0;
                is_possible &= *trial != 0;
            }
            if is_new && is_possible {
                hall::filter(trial);
                supported.iter_mut().zip(&*trial).for_each(|(known, new)| *known |= new);
            }
            Some(())
        };
        if sets::for_each(placed, pool & !placed, count, total, &mut { BUDGET }, &mut support)
            .is_some()
        {
            domains.copy_from_slice(supported);
            return domains[0] != 0;
        }
        hall::filter(domains);
        domains[0] != 0 && self.sum.filter(domains, scratch)
    }

    fn is_entailed(&self, domains: &[Domain], _: &mut Vec<u64>) -> bool {
        let pool = domains.iter().fold(0, |all, domain| all | domain);
        (self.are_apart || domains.iter().all(|&domain| is_single(domain)))
            && bits(pool).count() == domains.len()
            && sum(bits(pool)) == self.total
    }
}
