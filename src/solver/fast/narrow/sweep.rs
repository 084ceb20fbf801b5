//! The sweep: exact filtering of eight lines at once, for both edge clues and all-different
//! together. It is dynamic programming over the subsets of the heights.
//!
//! A walk reads a line from one end up to the tallest building. Its state is the number of
//! buildings seen and the *set* of heights passed: the size of the set is the position, and its
//! maximum decides whether the next building is visible. Two walks from opposite ends make a valid
//! line if their sets are complements and both counts match the clues.
//!
//! A lane holds one line, with one byte for each end. For each of the 256 sets, that byte is a mask
//! of the possible counts. Each visible building shifts it up, and bit 7 means that the tallest
//! building would now complete the clue. A forward pass finds the reachable states, and a backward
//! pass keeps the steps that lead on to a whole line.
//!
//! A vector holds two sets: its lower half has a set without height 1, and its upper half has the
//! same set with height 1, which is therefore one step further from the end.

use super::board::MAX_SIDE;
use crate::model::domain::bits;
use crate::solver::fast::lanes::{LANES, Lanes, Words};

pub const LINES: usize = LANES / 2;

/// The domains of [`LINES`] lines, with one vector for each position. The other lanes are zero.
pub type Batch = [Words; MAX_SIDE];

/// The states of all the sets that agree in their heights above 5. Loops within a block unroll.
type Block = [Words; 16];

/// A mask for each step of a walk, indexed by the distance from the end and then by height - 1.
type Steps<L> = [[L; 8]; MAX_SIDE];

const COMPLETE: u16 = 0x8080;
const UPPER_HALF: u16 = 0xff00;

/// The state before the first step, from the counts that each end allows. A count of 9 does not fit
/// in a byte, so the sweep misses the arrangements 1..9 and 9..1. The caller puts them back.
pub fn start(counts: [u16; 2]) -> u16 {
    u16::from_le_bytes(counts.map(|counts| (counts as u8).reverse_bits()))
}

#[derive(Default)]
pub struct Sweep {
    reached: [Block; 8],
    useful: [Block; 8],
}

macro_rules! unrolled {
    ($index:ident in [$($value:literal),*] $body:block) => {
        $({ let $index: usize = $value; $body })*
    };
}

macro_rules! ascending {
    ($low:ident, $body:block) => {
        unrolled!($low in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] $body)
    };
}

/// Visits a block's sets by falling size, so that sets which use the same steps are adjacent.
macro_rules! descending {
    ($low:ident, $body:block) => {
        unrolled!($low in [15, 14, 13, 11, 7, 12, 10, 9, 6, 5, 3, 8, 4, 2, 1, 0] $body)
    };
}

#[inline(always)]
fn size(set: usize) -> usize {
    (set & 15).count_ones() as usize
}

impl Sweep {
    /// Keeps in `batch` the heights that some arrangement of their line uses, which may be none.
    #[inline(always)]
    pub fn filter<L: Lanes>(&mut self, batch: &mut Batch, starts: &Words, side: usize) {
        let tallest = L::splat(1 << (side - 1));
        let mut allowed = [[L::zero(); 8]; MAX_SIDE];
        let mut summits = [L::zero(); MAX_SIDE];
        let (mut further_near, mut further_far) = (L::zero(), L::zero());
        for distance in (0..side).rev() {
            let (near, far) = (L::load(&batch[distance]), L::load(&batch[side - 1 - distance]));
            let near = near | std::mem::replace(&mut further_near, near.exchanged::<8>());
            let far = far | std::mem::replace(&mut further_far, far.exchanged::<8>());
            let lower = near.without(tallest) | far.without(tallest).bytes_swapped();
            for (height, step) in allowed[distance].iter_mut().enumerate() {
                let bit = L::splat(0x0101 << height);
                *step = (lower & bit).bytes_equal(bit);
            }
            allowed[distance][0] = allowed[distance][0] & L::outside(UPPER_HALF);
            summits[distance] = L::splat(0x0080).where_any(near & tallest)
                | L::splat(0x8000).where_any(far & tallest);
        }

        let all = (1 << (side - 2)) - 1;
        self.forward::<L, true>(0, L::load(starts), &allowed);
        for high in 1..=all >> 4 {
            self.forward::<L, false>(high, L::zero(), &allowed);
        }
        let mut used = [[L::zero(); 8]; MAX_SIDE];
        let mut used_summits = [L::zero(); MAX_SIDE];
        for high in (1..=all >> 4).rev() {
            let onward = self.join(high, all, &summits, &mut used_summits);
            self.backward::<L, false>(high, all, onward, &allowed, &mut used);
        }
        let onward = self.join(0, all, &summits, &mut used_summits);
        self.backward::<L, true>(0, all, onward, &allowed, &mut used);

        let (mut kept, mut kept_summits) = ([L::zero(); MAX_SIDE], [L::zero(); MAX_SIDE]);
        let (mut further, mut further_summits) = (L::zero(), L::zero());
        for distance in 0..side {
            let mut heights = L::zero();
            used[distance][0] = used[distance][0] & L::outside(UPPER_HALF);
            for (height, step) in used[distance].iter().enumerate() {
                heights = heights | L::splat(0x0101 << height).without(step.bytes_equal(L::zero()));
            }
            kept[distance] = heights | further;
            kept_summits[distance] = used_summits[distance] | further_summits;
            further = heights.exchanged::<8>();
            further_summits = used_summits[distance].exchanged::<8>();
        }
        for position in 0..side {
            let lower = kept[position] & L::splat(0xff) | kept[side - 1 - position] >> 8;
            let summit = tallest.where_any(kept_summits[position] & L::splat(COMPLETE & 0xff));
            batch[position] =
                (L::load(&batch[position]) & (lower.without(tallest) | summit)).words();
        }
    }

    /// The forward pass for block `high` of `reached`. `LOWEST` says that `high` is 0. In any other
    /// block a height above 5 has been passed, so the heights up to 5 are hidden.
    #[inline(always)]
    fn forward<L: Lanes, const LOWEST: bool>(&mut self, high: usize, start: L, allowed: &Steps<L>) {
        let mut counts = [L::zero(); 16];
        counts[0] = start;
        let base = size(high);
        if !LOWEST {
            let top = (high & 7 | 1).ilog2() as usize;
            let (from, steps) = (&self.reached[(high ^ 1 << top) & 7], &allowed[base - 1..][..5]);
            ascending!(low, {
                counts[low] = L::load(&from[low]).bytes_doubled() & steps[size(low)][5 + top];
            });
            for height in bits((high ^ 1 << top) as u64) {
                let from = &self.reached[(high ^ 1 << height) & 7];
                ascending!(low, {
                    counts[low] =
                        counts[low] | L::load(&from[low]) & steps[size(low)][5 + height % 3];
                });
            }
        }
        let steps = &allowed[base..][..5];
        ascending!(low, {
            unrolled!(height in [0, 1, 2, 3] {
                if low >> height & 1 == 1 {
                    let from = counts[low ^ 1 << height];
                    let from = if LOWEST && low >> height == 1 { from.bytes_doubled() } else { from };
                    counts[low] = counts[low] | from & steps[size(low) - 1][1 + height];
                }
            });
            let from = if LOWEST && low == 0 { counts[low].bytes_doubled() } else { counts[low] };
            counts[low] = counts[low] | (from & steps[size(low)][0]).exchanged::<8>();
            self.reached[high & 7][low] = counts[low].words();
        });
    }

    /// The states of block `high` from which the tallest building and a walk
    /// from the other end complete the line.
    #[inline(always)]
    fn join<L: Lanes>(
        &self,
        high: usize,
        all: usize,
        summits: &[L; MAX_SIDE],
        used: &mut [L; MAX_SIDE],
    ) -> [L; 16] {
        let (here, opposite) = (&self.reached[high & 7], &self.reached[(high ^ all >> 4) & 7]);
        let (summits, used) = (&summits[size(high)..][..5], &mut used[size(high)..][..5]);
        let mut onward = [L::zero(); 16];
        descending!(low, {
            let rest = L::load(&opposite[(low ^ all) & 15]).exchanged::<8>();
            onward[low] = rest.bytes_swapped() & summits[size(low)];
            used[size(low)] = used[size(low)] | onward[low] & L::load(&here[low]);
        });
        onward
    }

    /// The backward pass for block `high` of `useful`. Marks in `used` the steps of whole lines.
    #[inline(always)]
    fn backward<L: Lanes, const LOWEST: bool>(
        &mut self,
        high: usize,
        all: usize,
        mut onward: [L; 16],
        allowed: &Steps<L>,
        used: &mut Steps<L>,
    ) {
        let here = &self.reached[high & 7];
        let (steps, used) = (&allowed[size(high)..][..5], &mut used[size(high)..][..5]);
        // This is a macro because a closure would not be inlined, and so not be vectorised.
        macro_rules! step {
            ($low:expr, $height:expr, $next:expr) => {{
                let (distance, next) = (size($low), $next);
                onward[$low] = onward[$low] | next & steps[distance][$height];
                used[distance][$height] = used[distance][$height] | next & L::load(&here[$low]);
            }};
        }
        for height in bits((all >> 4 & !high) as u64) {
            let next = &self.useful[(high | 1 << height) & 7];
            if high >> height == 0 {
                descending!(low, { step!(low, 5 + height % 3, L::load(&next[low]) >> 1) });
            } else {
                descending!(low, { step!(low, 5 + height % 3, L::load(&next[low])) });
            }
        }
        descending!(low, {
            unrolled!(height in [0, 1, 2, 3] {
                if low >> height & 1 == 0 {
                    let next = onward[low | 1 << height];
                    let next = if LOWEST && low >> height == 0 { next >> 1 } else { next };
                    step!(low, 1 + height, next);
                }
            });
            let next = (onward[low] & L::load(&here[low])).exchanged::<8>();
            step!(low, 0, if LOWEST && low == 0 { next >> 1 } else { next });
            // Only the reached states are kept. After a step those have bit 0 clear, so shifting a
            // whole lane down cannot carry a bit into the byte of the line's other end.
            onward[low] = onward[low] & L::load(&here[low]);
            self.useful[high & 7][low] = onward[low].words();
        });
    }
}

#[cfg(test)]
mod tests;
