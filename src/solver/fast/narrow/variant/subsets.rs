//! Exact filtering of cells that differ and hold one of a family of sets, such as those with a
//! given sum. It works by dynamic programming over the subsets of nine heights.
//!
//! A vector represents a family of subsets of the lower eight heights: four heights select the bit,
//! and the other four select the lane. Whether a subset also has the ninth height follows from the
//! number of cells so far.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::model::domain::bits;
use crate::solver::fast::lanes::{LANES, Lanes, Words};
use crate::solver::fast::narrow::board::MAX_SIDE;

/// The most sums that a fixed number of distinct heights can have. In a set of sums, bit 0 stands
/// for the least possible one.
const MOST_SUMS: usize = 21;

#[derive(Default)]
struct Tables {
    /// For each of the lower eight heights, the subsets that contain it.
    having: [Words; 8],
    /// For each size, the subsets with that many of the lower eight heights.
    sized: [Words; MAX_SIDE + 1],
    /// For each number of cells and each sum, the subsets with that size and sum.
    summing: [[Words; MOST_SUMS]; MAX_SIDE + 1],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut tables = Tables::default();
    for heights in 0..1_usize << MAX_SIDE {
        let (lower, count) = (heights % 256, heights.count_ones() as usize);
        let add = |family: &mut Words| insert(family, heights as u16);
        bits(lower as u64).for_each(|bit| add(&mut tables.having[bit]));
        add(&mut tables.sized[lower.count_ones() as usize]);
        add(&mut tables.summing[count][bits(heights as u64).sum::<usize>() - least_sum(count)]);
    }
    tables
});

#[inline(always)]
pub fn insert(family: &mut Words, heights: u16) {
    family.0[usize::from(heights) / LANES % LANES] |= 1 << (usize::from(heights) % LANES);
}

/// The family of the sets of `size` heights whose bit indices add up to `sum`.
pub fn with_sum(size: usize, sum: usize) -> Words {
    TABLES.summing[size][sum - least_sum(size)]
}

/// The least sum of the bit indices of `count` distinct heights.
#[inline(always)]
pub fn least_sum(count: usize) -> usize {
    count * count.wrapping_sub(1) / 2
}

/// Adds the height `BIT` to each of `subsets`. None of them may contain it yet.
#[inline(always)]
fn with<L: Lanes, const BIT: usize>(subsets: L) -> L {
    match BIT {
        0..4 => subsets * L::splat(1 << (1 << (BIT % 4))),
        _ => without::<L, BIT>(subsets),
    }
}

/// Removes the height `BIT` from each of `subsets`. All of them must contain it.
#[inline(always)]
fn without<L: Lanes, const BIT: usize>(subsets: L) -> L {
    match BIT {
        0..4 => subsets >> (1 << BIT),
        4 => subsets.exchanged::<1>(),
        5 => subsets.exchanged::<2>(),
        6 => subsets.exchanged::<4>(),
        7 => subsets.exchanged::<8>(),
        _ => subsets,
    }
}

macro_rules! for_each_height {
    ($bit:ident => $body:block) => { for_each_height!($bit => $body 0 1 2 3 4 5 6 7 8) };
    ($bit:ident => $body:block $($each:literal)*) => { $({ const $bit: usize = $each; $body })* };
}

/// As [`filter`] for two open cells, if only their sum is restricted. Bit n of `sums` stands for
/// bit indices that add up to n. For each cell it computes a vector, whose lane h has the sums that
/// can be made when that cell holds the height h.
#[inline(always)]
pub fn filter_two<L: Lanes>(
    [first, last]: &mut [u16; 2],
    placed: u16,
    sums: &mut u16,
) -> Option<u16> {
    let (own, allowed) = (L::load(&Words(from_fn(|lane| 1 << lane))), L::splat(*sums));
    let (open_first, open_last) = (*first & !placed, *last & !placed);
    let of_first =
        (L::splat(open_last).without(own) * own).without(L::outside(open_first)) & allowed;
    let of_last =
        (L::splat(open_first).without(own) * own).without(L::outside(open_last)) & allowed;
    (*first, *last) = (of_first.occupied(), of_last.occupied());
    *sums = of_first.words().0.into_iter().fold(0, |all, sums| all | sums);
    let both = *first | *last;
    (both != 0).then_some(if both.count_ones() == 2 { both } else { 0 })
}

/// Narrows the `domains` of a group's open cells, whose other cells hold the heights `placed`. All
/// of them together must hold a set in `family`, with one of `sums` if those are given. Returns the
/// further heights that every solution uses, or `None` if there is no solution.
#[inline(always)]
pub fn filter<L: Lanes>(
    domains: &mut [u16],
    placed: u16,
    family: &Words,
    sums: Option<&mut u32>,
) -> Option<u16> {
    let (tables, filled) = (&*TABLES, placed.count_ones() as usize);
    let having = |bit: usize, open: usize| match tables.having.get(bit) {
        Some(set) => L::load(set),
        None => L::load(&tables.sized[filled + open]) ^ L::splat(!0),
    };
    let holds = |domain: u16, bit: usize| {
        (L::splat(domain) & L::splat(1 << bit)).equals(L::splat(1 << bit))
    };
    let start = L::splat(1 << (placed % 16)).without(L::outside(1 << (placed / 16 % 16)));
    let (mut reached, count) = ([start; MAX_SIDE + 1], domains.len());
    for (index, &domain) in domains.iter().enumerate() {
        let (mut next, before) = (L::zero(), reached[index]);
        for_each_height!(BIT => {
            next = next | with::<L, BIT>(before.without(having(BIT, index))) & holds(domain, BIT);
        });
        reached[index + 1] = next;
    }
    let mut ending = reached[count] & L::load(family);
    if let Some(sums) = sums {
        let (size, all) = (filled + count, std::mem::replace(&mut ending, L::zero()));
        for sum in bits((std::mem::take(sums) & ((2 << (size * (MAX_SIDE - size))) - 1)).into()) {
            let ways = all & L::load(&tables.summing[size][sum]);
            *sums |= u32::from(!ways.is_zero()) << sum;
            ending = ending | ways;
        }
    }
    let mut needed = (!ending.is_zero()).then_some(0)?;
    for_each_height!(BIT => {
        needed |= u16::from(ending.without(having(BIT, count)).is_zero()) << BIT;
    });
    for (index, domain) in domains.iter_mut().enumerate().rev() {
        let (mut earlier, mut left) = (L::zero(), 0);
        for_each_height!(BIT => {
            let ways = without::<L, BIT>(ending & having(BIT, index + 1)) & reached[index] & holds(*domain, BIT);
            left |= u16::from(!ways.is_zero()) << BIT;
            earlier = earlier | ways;
        });
        (*domain, ending) = (left, earlier);
    }
    Some(needed & !placed)
}

#[cfg(test)]
mod tests;
