//! A decision diagram on two cells, compiled into a table with one vector lane for each height.

use std::array::from_fn;

use super::filters::SMALL;
use crate::model::Constraint;
use crate::model::domain::{Domain, bits};
use crate::solver::fast::lanes::{Lanes, Words};

#[derive(Clone, Copy)]
pub struct Partners {
    /// For each of the two cells and each of its heights, the heights that the other cell may have.
    tables: [Words; 2],
    /// Whether each height has a partner in every domain that is not [`SMALL`].
    pub is_lax: bool,
}

impl Partners {
    pub fn of(constraint: &Constraint, heights: Domain) -> Self {
        let (mut tables, mut scratch) = ([Words::default(); 2], Vec::new());
        for first in bits(heights) {
            let mut domains = [1 << first, heights];
            let holds = constraint.filter(&mut domains, &mut scratch);
            for last in bits(if holds { domains[1] } else { 0 }) {
                tables[0].0[first] |= 1 << last;
                tables[1].0[last] |= 1 << first;
            }
        }
        let has_enough = |table: &Words| {
            bits(heights).all(|bit| (heights as u16 & !table.0[bit]).count_ones() <= SMALL)
        };
        Self { is_lax: tables.iter().all(has_enough), tables }
    }

    /// Narrows both domains. Returns the heights that every remaining pair uses, or `None` if no
    /// pair is left.
    #[inline(always)]
    pub fn filter<L: Lanes>(&self, [first, last]: &mut [u16; 2]) -> Option<u16> {
        let partners = L::load(&self.tables[0]) & L::splat(*last);
        *last &= (L::load(&self.tables[1]) & L::splat(*first)).occupied();
        *first &= partners.occupied();
        let held = L::load(&Words(from_fn(|lane| 1 << lane))) | partners & partners.rest().vacant();
        let needed =
            (held | L::outside(*first)).words().0.into_iter().fold(!0, |all, held| all & held);
        (*first != 0).then_some(needed & *first & *last)
    }
}
