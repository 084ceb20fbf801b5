//! Filters the edge counts of all columns at once. This vectorises `model/constraints/walks.rs`.
//!
//! A walk goes from one end of a line to the tallest building. For each number of buildings that it
//! must still see, it keeps the possible running maxima. The walks from both ends meet at the
//! tallest building, and exactly one of them has passed the second tallest.

use std::array::from_fn;

use crate::model::domain::{Domain, bits, up_to};
use crate::solver::fast::lanes::{LANES, Lanes, Words};

#[derive(Clone, Copy, Default)]
pub struct Ends {
    /// For each count, at index count - 1, all ones in the lanes whose clue allows it.
    allowed: [Words; LANES],
    /// All ones in the lanes without a clue.
    free: Words,
    /// The greatest count that is allowed by a clue.
    most: usize,
}

impl Ends {
    /// The clues at one end of all the columns. `counts` has the counts that each column allows.
    pub fn new(counts: [Domain; LANES], side: usize) -> Self {
        let mut ends = Self::default();
        for (lane, counts) in counts.into_iter().enumerate() {
            ends.free.0[lane] = if counts == up_to(side) { !0 } else { 0 };
            for bit in bits(counts).filter(|_| counts != up_to(side)) {
                (ends.allowed[bit].0[lane], ends.most) = (!0, ends.most.max(bit + 1));
            }
        }
        ends
    }
}

/// Filters all the columns, and returns whether it removed a height. An impossible line is emptied.
#[inline(always)]
pub fn filter<L: Lanes>(rows: &mut [L; LANES], side: usize, ends: &[Ends; 2]) -> bool {
    macro_rules! up_to_counts {
        ($($most:literal),*) => {
            match ends[0].most.max(ends[1].most) {
                0 => false,
                $(most if most <= $most + 1 => L::compiled(#[inline(always)] || both::<L, $most>(rows, side.min(LANES), ends)),)*
                _ => unreachable!("a count is at most 16"),
            }
        };
    }
    up_to_counts!(4, 5, 6, 8, 15)
}

#[inline(always)]
fn both<L: Lanes, const STATES: usize>(
    rows: &mut [L; LANES],
    side: usize,
    ends: &[Ends; 2],
) -> bool {
    let mut near = Walk::<L, STATES, false>::new(side, &ends[0]);
    let mut far = Walk::<L, STATES, true>::new(side, &ends[1]);
    near.go(rows);
    far.go(rows);
    let second = L::splat(1 << (side - 2));
    for position in 0..side {
        let (own, other) = (near.arrivals[position], far.arrivals[side - 1 - position]);
        near.arrivals[position] = own & partners(other, second);
        far.arrivals[side - 1 - position] = other & partners(own, second);
    }
    let (mut kept, mut removed) = ([L::zero(); LANES], L::zero());
    near.support(rows, &mut kept);
    far.support(rows, &mut kept);
    for position in 0..side {
        removed = removed | rows[position].without(kept[position]);
        rows[position] = rows[position] & kept[position];
    }
    !removed.is_zero()
}

/// The maxima with which a walk may reach the tallest building, given the other walk's `arrivals`.
/// Exactly one of the two walks must have passed `second`, the second tallest height.
#[inline(always)]
fn partners<L: Lanes>(arrivals: L, second: L) -> L {
    second.where_any(arrivals.without(second))
        | L::splat(!0).without(second).where_any(arrivals & second)
}

struct Walk<'a, L, const STATES: usize, const IS_BACKWARDS: bool> {
    side: usize,
    ends: &'a Ends,
    /// The possible running maxima, by distance and by the number still to see before the tallest.
    maxima: [[L; STATES]; LANES],
    /// For each distance from the end, the running maxima possible if the tallest stands there.
    /// Nothing precedes distance 0, so there the tallest height's bit means that it may come first.
    arrivals: [L; LANES],
}

impl<'a, L: Lanes, const STATES: usize, const IS_BACKWARDS: bool>
    Walk<'a, L, STATES, IS_BACKWARDS>
{
    #[inline(always)]
    fn new(side: usize, ends: &'a Ends) -> Self {
        Self { side, ends, maxima: [[L::zero(); STATES]; LANES], arrivals: [L::zero(); LANES] }
    }

    #[inline(always)]
    fn row(&self, distance: usize) -> usize {
        (if IS_BACKWARDS { self.side - 1 - distance } else { distance }) % LANES
    }

    /// Masks of the tallest height, the lower heights, and the lower heights in clueless lanes.
    #[inline(always)]
    fn heights(&self) -> (L, L, L) {
        let lower = L::splat((1 << (self.side - 1)) - 1);
        (L::splat(1 << (self.side - 1)), lower, lower & L::load(&self.ends.free))
    }

    /// The forward pass, which fills `maxima` and `arrivals`.
    #[inline(always)]
    fn go(&mut self, rows: &[L; LANES]) {
        let (tallest, lower, free) = self.heights();
        // `floors` bounds the running maximum from below. It is at least any height that no later
        // cell can hold, and after n cells, at least the nth lowest of the heights that they allow.
        let (mut floors, mut unplaced, mut passed) = ([L::zero(); LANES], lower, L::zero());
        for distance in (0..self.side).rev() {
            floors[distance] = lower.without(unplaced.below()) & L::splat(!0 << distance);
            unplaced = unplaced.without(rows[self.row(distance)]);
        }
        for distance in 0..self.side.saturating_sub(4) {
            passed = passed | rows[self.row(distance)];
            let mut highest = passed;
            for _ in 0..distance {
                highest = highest.rest();
            }
            floors[distance] = floors[distance] & (highest | highest.above());
        }
        let first = rows[self.row(0)];
        let mut maxima: [L; STATES] = from_fn(
            #[inline(always)]
            |left| first & floors[0] & L::load(&self.ends.allowed[left + 1]),
        );
        self.arrivals[0] =
            first & tallest & (L::load(&self.ends.allowed[0]) | L::load(&self.ends.free));
        for distance in 1..self.side {
            self.maxima[distance - 1] = maxima;
            let row = rows[self.row(distance)];
            self.arrivals[distance] = (maxima[0] | free).where_any(row & tallest);
            let (hiding, mut shown) = (row.above(), L::zero());
            for left in (0..STATES).rev() {
                let before = maxima[left];
                maxima[left] = (before & hiding | shown) & floors[distance];
                shown = before.above() & row;
            }
        }
    }

    /// The backward pass: adds to `kept` each height that some complete walk uses.
    #[inline(always)]
    fn support(&self, rows: &[L; LANES], kept: &mut [L; LANES]) {
        let (tallest, _, free) = self.heights();
        let (mut useful, mut arrives_later) = ([L::zero(); STATES], L::zero());
        for distance in (1..self.side).rev() {
            let (row, before, arrivals) =
                (rows[self.row(distance)], &self.maxima[distance - 1], self.arrivals[distance]);
            let (hiding, mut onward) = (row.above(), useful[0]);
            let (mut staying, mut shown) =
                (before[0] & hiding & onward, tallest.where_any(arrivals));
            useful[0] = staying | arrivals;
            for left in 1..STATES {
                let showing = before[left].above() & row & onward;
                onward = useful[left];
                let stays = before[left] & hiding & onward;
                useful[left] = stays | before[left] & showing.below();
                (shown, staying) = (shown | showing, staying | stays);
            }
            let own = &mut kept[self.row(distance)];
            *own = *own | shown | staying.below() | free.where_any(arrives_later);
            arrives_later = arrives_later | arrivals;
        }
        let mut first = self.arrivals[0] | free.where_any(arrives_later);
        for (useful, allowed) in useful.into_iter().zip(&self.ends.allowed[1..]) {
            first = first | useful & L::load(allowed);
        }
        kept[self.row(0)] = kept[self.row(0)] | first;
    }
}
