//! Sets of values as bit masks. In a cell's domain, bit 0 stands for the lowest height.
//!
//! The same helpers serve for sets of positions in a house.

use crate::puzzle::{Grid, Heights};

pub type Domain = u64;

/// "`variable` takes one of `values`."
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal {
    pub variable: usize,
    pub values: Domain,
}

impl Literal {
    pub const FALSE: Self = Self { variable: 0, values: 0 };
    pub const TRUE: Self = Self { variable: 0, values: !0 };

    pub fn negated(self) -> Self {
        Self { values: !self.values, ..self }
    }
}

/// For each variable, the literal that restricts it to its domain.
pub fn literals(domains: &[Domain]) -> impl Iterator<Item = Literal> {
    domains.iter().enumerate().map(|(variable, &values)| Literal { variable, values })
}

/// Gives each park of a house its own value, so that an all-different filter can treat the house.
#[derive(Clone, Copy)]
pub struct Parks {
    /// The number of parks in a house, not counting the first.
    extra: usize,
}

impl Parks {
    pub fn new(parks: usize) -> Self {
        Self { extra: parks.saturating_sub(1) }
    }

    #[inline(always)]
    pub fn tell_apart(self, domains: &mut [Domain]) {
        if self.extra > 0 {
            let spread = |domain: Domain| domain << self.extra | ((domain & 1) * up_to(self.extra));
            domains.iter_mut().for_each(|domain| *domain = spread(*domain));
        }
    }

    /// Undoes `tell_apart`. Parks are interchangeable, so `set` has all of them or none.
    #[inline(always)]
    pub fn merged(self, set: Domain) -> Domain {
        set >> self.extra
    }
}

impl Heights {
    pub fn all(self) -> Domain {
        up_to(self.range().len())
    }

    /// The set of `height` alone, which is empty if it is out of range.
    #[inline(always)]
    pub fn only(self, height: impl TryInto<u8>) -> Domain {
        let height = height.try_into().ok().filter(|height| self.range().contains(height));
        height.map_or(0, |height| 1 << (height - self.lowest))
    }

    /// The heights in `set`, lowest first.
    #[inline(always)]
    pub fn of(self, set: Domain) -> impl Iterator<Item = u8> {
        bits(set).map(move |bit| bit as u8 + self.lowest)
    }

    /// The lowest height in a set that is not empty.
    #[inline(always)]
    pub fn first(self, set: Domain) -> u8 {
        set.trailing_zeros() as u8 + self.lowest
    }

    /// The grid for `domains`, each of which holds a single height.
    pub fn grid(self, domains: &[Domain]) -> Grid {
        let mut grid = Grid::flat(domains.len().isqrt());
        grid.heights_mut().iter_mut().zip(domains).for_each(|(cell, &set)| *cell = self.first(set));
        grid
    }

    /// The domain of each cell of a filled grid.
    pub fn domains(self, grid: &Grid) -> impl Iterator<Item = Domain> {
        grid.heights().iter().map(move |&height| 1 << (height - self.lowest))
    }
}

/// The set of the `nth` value alone, counted from 1.
#[inline(always)]
pub fn only(nth: usize) -> Domain {
    1 << (nth - 1)
}

/// The set of the first `count` values. `count` must be at least 1.
#[inline(always)]
pub fn up_to(count: usize) -> Domain {
    Domain::MAX >> (64 - count)
}

/// Whether `set` has one member at most.
#[inline(always)]
pub fn is_single(set: Domain) -> bool {
    set & set.wrapping_sub(1) == 0
}

/// The tallest member of a set that is not empty, as a set.
#[inline(always)]
pub fn tallest(set: Domain) -> Domain {
    1 << set.ilog2()
}

/// Every height that is taller than some member of `set`.
#[inline(always)]
pub fn above_some(set: Domain) -> Domain {
    set ^ set.wrapping_neg()
}

/// Every height that is lower than some member of `set`.
#[inline(always)]
pub fn below_some(set: Domain) -> Domain {
    tallest(set | 1) - 1
}

/// The indices of the bits in `set`, lowest first.
#[inline(always)]
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        index
    })
}

/// A random member of a set that is not empty, as a set.
pub fn any_of(set: Domain, random: &mut fastrand::Rng) -> Domain {
    let skipped = random.u32(..set.count_ones());
    let rest = (0..skipped).fold(set, |rest, _| rest & (rest - 1));
    rest & rest.wrapping_neg()
}
