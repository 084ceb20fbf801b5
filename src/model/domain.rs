//! Sets of values as bit masks. In a cell's domain, bit `h - 1` stands for height `h`.
//!
//! The same helpers serve for sets of positions in a house.

pub type Domain = u64;

/// "`variable` takes one of `values`."
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal {
    pub variable: usize,
    pub values: Domain,
}

impl Literal {
    pub fn negated(self) -> Self {
        Self { values: !self.values, ..self }
    }
}

/// The set of `height` alone.
#[inline(always)]
pub fn only(height: usize) -> Domain {
    1 << (height - 1)
}

/// The heights from 1 to `tallest`, which is at least 1.
#[inline(always)]
pub fn up_to(tallest: usize) -> Domain {
    Domain::MAX >> (64 - tallest)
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

/// The lowest height in a set that is not empty.
#[inline(always)]
pub fn height(set: Domain) -> u8 {
    set.trailing_zeros() as u8 + 1
}
