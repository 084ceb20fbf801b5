//! A cache of the results of filtering, because a search meets the same domains again and again.

use crate::model::{Constraint, Domain};
use crate::solver::fast::narrow::board::MAX_SIDE;

/// The most cells whose domains fit in a key. The last field of a key identifies the constraint.
const MOST_CELLS: usize = 13;
const LAST_FIELD: usize = MOST_CELLS * MAX_SIDE;

const FIRST_SLOTS: usize = 1 << 7;
const MOST_SLOTS: usize = 1 << 14;

/// The cache grows with use, so that a short search does not pay for a large table.
#[derive(Default)]
pub struct Memo {
    /// Pairs of a key, which is never 0, and the filtered domains, which are 0 for a failure.
    entries: Vec<[u128; 2]>,
    misses: usize,
    domains: Vec<Domain>,
    scratch: Vec<u64>,
}

#[inline(always)]
fn packed(domains: &[u16]) -> u128 {
    domains.iter().rev().fold(0, |all, &domain| all << MAX_SIDE | u128::from(domain))
}

impl Memo {
    /// Narrows `domains`. Returns false if there is no solution. Constraints with the same relation
    /// pass the same `kind`.
    #[inline(always)]
    pub fn filter(&mut self, constraint: &Constraint, kind: usize, domains: &mut [u16]) -> bool {
        if domains.len() > MOST_CELLS {
            return self.compute(constraint, domains);
        } else if self.misses >= 2 * self.entries.len() && self.entries.len() < MOST_SLOTS {
            self.entries = vec![[0; 2]; FIRST_SLOTS.max(4 * self.entries.len())];
        }
        let key = packed(domains) | (kind as u128) << LAST_FIELD;
        let mixed = (key as u64 ^ ((key >> 64) as u64).wrapping_mul(0xd1b5_4a32_d192_ed03))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = (mixed >> (64 - self.entries.len().trailing_zeros())) as usize;
        let [known, result] = self.entries[slot];
        if known != key {
            let holds = self.compute(constraint, domains);
            self.entries[slot] = [key, if holds { packed(domains) } else { 0 }];
            self.misses += 1;
            return holds;
        }
        for (domain, field) in domains.iter_mut().zip(0..) {
            *domain = (result >> (field * MAX_SIDE)) as u16 % (1 << MAX_SIDE);
        }
        result != 0
    }

    #[inline(never)]
    fn compute(&mut self, constraint: &Constraint, domains: &mut [u16]) -> bool {
        let Self { domains: wide, scratch, .. } = self;
        wide.clear();
        wide.extend(domains.iter().map(|&domain| Domain::from(domain)));
        // A filter that has just filled the last cell may not have checked the result.
        let holds = constraint.filter(wide, scratch)
            && (wide.iter().any(|domain| !domain.is_power_of_two())
                || constraint.filter(wide, scratch));
        domains.iter_mut().zip(wide).for_each(|(domain, left)| *domain = *left as u16);
        holds
    }
}
