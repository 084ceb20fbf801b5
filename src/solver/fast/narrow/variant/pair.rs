//! A diagram on two cells, as a table with a lane for each height of one.

use std::array::from_fn;

use crate::model::Constraint;
use crate::model::domain::{Domain, bits};
use crate::solver::fast::lanes::{Lanes, Words};

/// For each of the two and each of its heights, those that the other may have.
#[derive(Clone, Copy, Default)]
pub struct Partners([Words; 2]);

impl Partners {
    pub fn of(constraint: &Constraint, heights: Domain) -> Self {
        let (mut partners, mut scratch) = (Self::default(), Vec::new());
        for first in bits(heights) {
            let mut domains = [1 << first, heights];
            let holds = constraint.filter(&mut domains, &mut scratch);
            for last in bits(if holds { domains[1] } else { 0 }) {
                partners.0[0].0[first] |= 1 << last;
                partners.0[1].0[last] |= 1 << first;
            }
        }
        partners
    }

    /// Returns the heights that every pair has, or `None` if none is left.
    #[inline(always)]
    pub fn filter<L: Lanes>(&self, [first, last]: &mut [u16; 2]) -> Option<u16> {
        let partners = L::load(&self.0[0]) & L::splat(*last);
        *last &= (L::load(&self.0[1]) & L::splat(*first)).occupied();
        *first &= partners.occupied();
        let held = L::load(&Words(from_fn(|lane| 1 << lane))) | partners & partners.rest().vacant();
        let needed =
            (held | L::outside(*first)).words().0.into_iter().fold(!0, |all, held| all & held);
        (*first != 0).then_some(needed & *first & *last)
    }
}
