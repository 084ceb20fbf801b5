//! The number of buildings that are seen from one place on the edge.

use super::walks::Walks;
use super::{Failure, Loss, Propagator, Report};
use crate::model::domain::{Domain, above_some, only, up_to};
use crate::puzzle::Place;

/// The count is among the values of the variable `count`, which is only read.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub place: Place,
    pub side: usize,
    pub count: usize,
}

impl Propagator for View {
    fn scope(&self) -> Vec<usize> {
        self.place.cells(self.side).chain([self.count]).collect()
    }

    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool {
        let counts = domains[self.side];
        counts == up_to(self.side)
            || Walks::new(self.side, counts, scratch).filter(&mut domains[..self.side])
    }

    fn explain(&self, failure: &Failure, scratch: &mut Vec<u64>, report: &mut Report) {
        let (line, counts) = (&failure.domains[..self.side], failure.domains[self.side]);
        report(self.side, !counts);
        Walks::new(self.side, counts, scratch).explain(line, failure.root, failure.target, report);
    }

    /// A view ignores the cells behind its tallest building, and the loss of
    /// heights that its first cell hides anyway. Neither changes what is seen.
    #[inline(always)]
    fn wakes(&self, &Loss { position, removed, left, domains, places }: &Loss) -> bool {
        let (side, counts) = (self.side, domains[self.count]);
        if position == side {
            return true;
        }
        let summits = places[(self.place.line(side) + 1) * side - 1];
        let is_in_front = match self.place.from.looks_backwards() {
            false => summits >> position != 0,
            true => summits << (64 - side + position) != 0,
        };
        let may_show = above_some(domains[self.place.cell(side, 0)]);
        let matters = (removed & may_show != 0) | (left & !may_show == 0) | (position == 0);
        let is_counted = (counts != only(1)) & (counts != up_to(side));
        is_counted & ((removed & only(side) != 0) | is_in_front & matters)
    }
}
