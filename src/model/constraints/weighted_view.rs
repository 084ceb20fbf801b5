//! The buildings that are seen from one place on the edge, each with a weight, add up to a
//! total. The line may have parks.
//!
//! A walk along the line passes through states (tallest so far, weight so far). For each
//! of the first, the second is kept as a set. A backward pass finds the states from which
//! a walk can end on the total, and a forward pass the heights that step into one.
//!
//! Of all-different, a walk knows only that it meets the tallest building, and that so
//! many cells cannot all be low.

use super::{Failure, Propagator, Report, zeroed};
use crate::model::Houses;
use crate::model::domain::{Domain, only};
use crate::puzzle::{Heights, Place};

#[derive(Clone, Copy, Debug)]
pub enum Weight {
    One,
    Height,
}

#[derive(Clone, Copy, Debug)]
pub struct WeightedView {
    place: Place,
    side: usize,
    heights: Heights,
    weight: Weight,
    total: usize,
}

/// A set of weights, in `W` words.
type Sums<const W: usize> = [u64; W];

#[inline(always)]
fn union<const W: usize>(a: Sums<W>, b: Sums<W>, is_wanted: bool) -> Sums<W> {
    std::array::from_fn(|word| a[word] | if is_wanted { b[word] } else { 0 })
}

#[inline(always)]
fn meet<const W: usize>(a: Sums<W>, b: Sums<W>) -> bool {
    (0..W).any(|word| a[word] & b[word] != 0)
}

/// Each weight and 1 to 64 more.
#[inline(always)]
fn plus<const W: usize>(sums: Sums<W>, weight: usize) -> Sums<W> {
    let carry = |word: usize| word.checked_sub(1).map_or(0, |lower| sums[lower] >> (64 - weight));
    std::array::from_fn(|word| sums[word] << 1 << (weight - 1) | carry(word))
}

#[inline(always)]
fn minus<const W: usize>(sums: Sums<W>, weight: usize) -> Sums<W> {
    let carry = |word: usize| sums.get(word + 1).map_or(0, |higher| higher << (64 - weight));
    std::array::from_fn(|word| sums[word] >> 1 >> (weight - 1) | carry(word))
}

/// Calls a method with enough words for the weight of all the buildings.
macro_rules! sized {
    ($view:ident.$method:ident($($argument:expr),*)) => {
        match $view.heaviest() {
            ..64 => $view.$method::<1>($($argument),*),
            ..192 => $view.$method::<3>($($argument),*),
            ..576 => $view.$method::<9>($($argument),*),
            _ => $view.$method::<33>($($argument),*),
        }
    };
}

impl WeightedView {
    pub fn new(place: Place, weight: Weight, total: u32, houses: &Houses) -> Self {
        Self {
            place,
            side: houses.side(),
            heights: houses.heights(),
            weight,
            total: total as usize,
        }
    }

    fn tallest(&self) -> usize {
        self.heights.tallest.into()
    }

    #[inline(always)]
    fn weight_of(&self, height: usize) -> usize {
        match self.weight {
            Weight::One => 1,
            Weight::Height => height,
        }
    }

    fn heaviest(&self) -> usize {
        self.tallest() * (1 + self.weight_of(self.tallest())) / 2
    }

    /// The set of a building's height.
    #[inline(always)]
    fn building(&self, height: usize) -> Domain {
        1 << (height - usize::from(self.heights.lowest))
    }

    /// What leaves `tallest` the tallest so far: lower buildings and a park.
    #[inline(always)]
    fn hidden_by(&self, tallest: usize) -> Domain {
        if tallest == 0 { (self.heights.lowest == 0).into() } else { self.building(tallest) - 1 }
    }

    /// The least that the tallest so far can be, after the cell at `position`.
    #[inline(always)]
    fn floor(&self, position: usize) -> usize {
        (position + 1).saturating_sub(self.side - self.tallest())
    }

    /// Takes `states` past a cell.
    #[inline(always)]
    fn step<const W: usize>(&self, states: &mut [Sums<W>], domain: Domain, position: usize) {
        let mut lower = [0; W];
        for (tallest, sums) in states.iter_mut().enumerate() {
            let mut next = union([0; W], *sums, domain & self.hidden_by(tallest) != 0);
            if tallest > 0 {
                let shown = plus(lower, self.weight_of(tallest));
                next = union(next, shown, domain & self.building(tallest) != 0);
            }
            lower = union(lower, *sums, true);
            *sums = union([0; W], next, tallest >= self.floor(position));
        }
    }

    /// Walks along `line`. At each position `choose` gets the heights that would lead from
    /// the states reached to the total, and gives those to go on with.
    fn walk<const W: usize>(
        &self,
        line: &[Domain],
        scratch: &mut Vec<u64>,
        mut choose: impl FnMut(usize, Domain) -> Domain,
    ) {
        let width = self.tallest() + 1;
        let states = zeroed(scratch, (self.side + 1) * width * W).as_chunks_mut::<W>().0;
        let (reached, ending) = states.split_at_mut(width);
        if self.total <= self.heaviest() {
            ending[self.side * width - 1][self.total / 64] = only(self.total % 64 + 1);
        }
        for position in (1..self.side).rev() {
            let (before, after) = ending[(position - 1) * width..].split_at_mut(width);
            let (domain, mut higher) = (line[position], [0; W]);
            for tallest in (self.floor(position - 1)..width).rev() {
                before[tallest] =
                    union(higher, after[tallest], domain & self.hidden_by(tallest) != 0);
                if tallest > 0 {
                    let shown = minus(after[tallest], self.weight_of(tallest));
                    higher = union(higher, shown, domain & self.building(tallest) != 0);
                }
            }
        }

        reached[0][0] = 1;
        for (position, ending) in ending.chunks_exact(width).enumerate() {
            let (mut leading, mut lower) = (0, [0; W]);
            for (tallest, (&sums, &ends)) in reached.iter().zip(ending).enumerate() {
                leading |= if meet(sums, ends) { self.hidden_by(tallest) } else { 0 };
                let shows = tallest > 0 && meet(plus(lower, self.weight_of(tallest)), ends);
                leading |= if shows { self.building(tallest) } else { 0 };
                lower = union(lower, sums, true);
            }
            self.step(reached, choose(position, leading), position);
        }
    }

    /// Whether some walk ends on another weight than the total.
    fn can_miss<const W: usize>(&self, line: &[Domain], scratch: &mut Vec<u64>) -> bool {
        let reached = zeroed(scratch, (self.tallest() + 1) * W).as_chunks_mut::<W>().0;
        reached[0][0] = 1;
        line.iter()
            .enumerate()
            .for_each(|(position, &domain)| self.step(reached, domain, position));
        let own = |word: usize| u64::from(word == self.total / 64) << (self.total % 64);
        meet(reached[self.tallest()], std::array::from_fn(|word| !own(word)))
    }
}

impl Propagator for WeightedView {
    fn scope(&self) -> Vec<usize> {
        self.place.cells(self.side).collect()
    }

    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool {
        let mut left = [0; crate::puzzle::MAX_SIDE];
        sized!(self.walk(domains, scratch, |position, leading| {
            left[position] = domains[position] & leading;
            left[position]
        }));
        domains.copy_from_slice(&left[..self.side]);
        domains[0] != 0
    }

    /// Each cell in turn regains all but the heights that would lead to the total.
    fn explain(&self, failure: &Failure, scratch: &mut Vec<u64>, report: &mut Report) {
        sized!(self.walk(failure.domains, scratch, |position, leading| {
            if Some(position) == failure.target {
                return failure.domains[position];
            }
            report(position, leading);
            failure.root[position] & !leading
        }));
    }

    fn is_entailed(&self, domains: &[Domain], scratch: &mut Vec<u64>) -> bool {
        !sized!(self.can_miss(domains, scratch))
    }

    fn favours_tall(&self) -> bool {
        true
    }
}
