//! A decision diagram on two cells, compiled into a table with one vector lane for each height.

use std::array::from_fn;

use crate::model::Constraint;
use crate::model::domain::{Domain, bits};
use crate::solver::fast::lanes::{Lanes, Words};

/// For each of the two cells and each of its heights, the heights that the other cell may have.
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

    /// Narrows both domains. Returns the heights that every remaining pair uses, or `None` if no
    /// pair is left.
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
