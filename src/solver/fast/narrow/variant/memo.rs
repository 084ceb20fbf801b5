//! A cache of the results of filtering, because a search meets the same domains again and again.

use crate::model::domain::bits;
use crate::model::{Constraint, Domain};
use crate::solver::fast::narrow::board::MAX_SIDE;

/// The most cells whose domains fit in a key. The last field of a key identifies the constraint.
const MOST_CELLS: usize = 13;
const LAST_FIELD: usize = MOST_CELLS * MAX_SIDE;

/// The most cells for which the heights that every solution uses are sought. More take too long.
const FEW_CELLS: usize = 4;

const FIRST_SLOTS: usize = 1 << 7;
const MOST_SLOTS: usize = 1 << 14;

/// The cache grows with use, so that a short search does not pay for a large table.
#[derive(Default)]
pub struct Memo {
    /// Pairs of a key, which is never 0, and its result. A result is 0 for a failure. Otherwise it
    /// holds the filtered domains and, in its last field, heights that every solution uses.
    entries: Vec<[u128; 2]>,
    misses: usize,
    domains: Vec<Domain>,
    scratch: Vec<u64>,
}

#[inline(always)]
fn packed(domains: &[u16], last: usize) -> u128 {
    let fields = domains.iter().rev().fold(0, |all, &domain| all << MAX_SIDE | u128::from(domain));
    fields | (last as u128) << LAST_FIELD
}

impl Memo {
    /// Narrows `domains`, and returns heights that every solution uses, or `None` if there is no
    /// solution. Constraints with the same relation pass the same `kind`.
    #[inline(always)]
    pub fn filter(
        &mut self,
        constraint: &Constraint,
        kind: usize,
        domains: &mut [u16],
    ) -> Option<u16> {
        if domains.len() > MOST_CELLS {
            return self.compute(constraint, domains);
        } else if self.misses >= 2 * self.entries.len() && self.entries.len() < MOST_SLOTS {
            self.entries = vec![[0; 2]; FIRST_SLOTS.max(4 * self.entries.len())];
        }
        let key = packed(domains, kind);
        let mixed = (key as u64 ^ ((key >> 64) as u64).wrapping_mul(0xd1b5_4a32_d192_ed03))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = (mixed >> (64 - self.entries.len().trailing_zeros())) as usize;
        let [known, mut result] = self.entries[slot];
        if known != key {
            let needed = self.compute(constraint, domains);
            self.entries[slot] = [key, needed.map_or(0, |needed| packed(domains, needed.into()))];
            self.misses += 1;
            return needed;
        }
        let needed = (result != 0).then_some((result >> LAST_FIELD) as u16);
        for domain in domains {
            (*domain, result) = (result as u16 % (1 << MAX_SIDE), result >> MAX_SIDE);
        }
        needed
    }

    #[inline(never)]
    fn compute(&mut self, constraint: &Constraint, domains: &mut [u16]) -> Option<u16> {
        self.holds_without(0, constraint, domains).then_some(())?;
        domains.iter_mut().zip(&self.domains).for_each(|(domain, &left)| *domain = left as u16);
        // A filter that has just filled the last cell may not have checked the result.
        if domains.iter().all(|domain| domain.is_power_of_two()) {
            return self.holds_without(0, constraint, domains).then_some(0);
        }
        let open =
            domains.iter().filter(|domain| !domain.is_power_of_two() && domains.len() <= FEW_CELLS);
        let (_, twice) =
            open.fold((0, 0), |(once, twice), domain| (once | domain, twice | once & domain));
        let mut needed = twice;
        for height in bits(twice.into()).map(|bit| 1 << bit) {
            if needed & height != 0 && self.holds_without(height, constraint, domains) {
                // Any other height that these solutions lack is not required either.
                needed &= self.domains.iter().fold(0, |all, domain| all | domain) as u16;
            }
        }
        Some(needed)
    }

    fn holds_without(&mut self, height: u16, constraint: &Constraint, domains: &[u16]) -> bool {
        self.domains.clear();
        self.domains.extend(domains.iter().map(|domain| Domain::from(domain & !height)));
        !self.domains.contains(&0) && constraint.filter(&mut self.domains, &mut self.scratch)
    }
}
