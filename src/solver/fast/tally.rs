//! Counts how often each height occurs among several vectors of domains, lane by lane.

use super::lanes::Lanes;

/// The heights that occur at least once, twice and three times. The code is always inlined, so a
/// field that the caller does not read is not computed.
#[derive(Clone, Copy)]
pub struct Tally<L> {
    pub once: L,
    pub twice: L,
    pub thrice: L,
}

impl<L: Lanes> Tally<L> {
    #[inline(always)]
    pub fn of(sets: &[L]) -> Self {
        let (mut once, mut twice, mut thrice) = (L::zero(), L::zero(), L::zero());
        for &set in sets {
            (once, twice, thrice) = (once | set, twice | once & set, thrice | twice & set);
        }
        Self { once, twice, thrice }
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        let Self { once, twice, thrice } = *self;
        self.once = once | other.once;
        self.twice = twice | other.twice | once & other.once;
        self.thrice = thrice | other.thrice | twice & other.once | once & other.twice;
    }

    #[inline(always)]
    pub fn just_twice(self) -> L {
        self.twice.without(self.thrice)
    }
}
