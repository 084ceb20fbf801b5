//! A constraint on two cells, compiled into a table with one vector lane for each height.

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
            let mut lasts = |allowed| {
                let mut domains = [1 << first, allowed];
                if constraint.filter(&mut domains, &mut scratch) { domains[1] } else { 0 }
            };
            // Only a diagram is sure to filter exactly before both cells are filled.
            let exact = match matches!(constraint, Constraint::Regular(_)) {
                true => lasts(heights),
                false => bits(heights).map(|last| lasts(1 << last)).sum(),
            };
            for last in bits(exact) {
                tables[0].0[first] |= 1 << last;
                tables[1].0[last] |= 1 << first;
            }
        }
        Self::new(tables, heights)
    }

    /// The pairs that both relations allow. `other` may have its two cells the other way round.
    pub fn and(self, other: Self, is_swapped: bool, heights: Domain) -> Self {
        Self::new(from_fn(|at| self.tables[at] & other.tables[at ^ is_swapped as usize]), heights)
    }

    fn new(tables: [Words; 2], heights: Domain) -> Self {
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
