//! The number of buildings that are seen from one place on the edge, in a line without parks.

use super::walks::Walks;
use super::{Failure, Loss, Propagator, Report, chain};
use crate::model::domain::{Domain, above_some, only, up_to};
use crate::puzzle::Place;

/// The number of visible buildings is in the domain of the variable `count`, which this constraint
/// reads and never narrows.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub place: Place,
    pub count: usize,
    side: usize,
    /// `first` is the nearest cell. `Loss::places[summits]` is where the line's tallest may stand.
    first: usize,
    summits: usize,
}

impl View {
    pub fn new(place: Place, side: usize, count: usize) -> Self {
        let (first, summits) = (place.cell(side, 0), (place.line(side) + 1) * side - 1);
        Self { place, count, side, first, summits }
    }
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
        Walks::new(self.side, counts, scratch).explain(line, failure, report);
    }

    fn favours_tall(&self) -> bool {
        true
    }

    fn weigh(&self, domains: &[Domain], beliefs: &mut [f32], message: &mut Vec<f32>) {
        message.resize(self.side * self.side, 1.0);
        chain::weigh(&self.scope()[..self.side], domains[self.count], domains, beliefs, message);
    }

    /// A view ignores the cells behind its tallest building. It also ignores the loss of a height
    /// that its first cell hides anyway, unless the cell has no such height left.
    #[inline(always)]
    fn wakes(&self, &Loss { position, removed, left, domains, places }: &Loss) -> bool {
        let (side, counts) = (self.side, domains[self.count]);
        if position == side {
            return true;
        }
        let summits = places[self.summits];
        let later = [summits >> position, summits << (64 - side + position)];
        let is_in_front = later[usize::from(self.place.from.looks_backwards())] != 0;
        let may_show = above_some(domains[self.first]);
        let matters = (removed & may_show != 0) | (left & !may_show == 0) | (position == 0);
        let is_counted = (counts != only(1)) & (counts != up_to(side));
        is_counted & ((removed & only(side) != 0) | is_in_front & matters)
    }
}
