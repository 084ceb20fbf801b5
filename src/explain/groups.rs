//! Counts the members of sets. That n sets have only n members between them is the pattern behind
//! pairs, triples and fish.

use crate::model::domain::{Domain, bits};

/// Reports each group of `size` sets whose union has `size` members, as bit masks of their indices
/// and of the union. A set with one member is a single, and is never part of a group.
pub fn find(sets: &[u64], size: u32, report: &mut impl FnMut(u64, u64)) {
    let is_small = |&index: &usize| (2..=size).contains(&sets[index].count_ones());
    let pool = (0..sets.len()).filter(is_small).fold(0, |pool, index| pool | 1 << index);
    extend(sets, size, pool, (0, 0), report);
}

fn extend(
    sets: &[u64],
    size: u32,
    pool: u64,
    (chosen, members): (u64, u64),
    report: &mut impl FnMut(u64, u64),
) {
    if chosen.count_ones() == size {
        return if members.count_ones() == size {
            report(chosen, members)
        };
    }
    for index in bits(pool).filter(|&index| (members | sets[index]).count_ones() <= size) {
        let more = (chosen | 1 << index, members | sets[index]);
        extend(sets, size, pool & !1 << index, more, report);
    }
}

/// A bit mask of the indices of the `domains` that contain any of `heights`.
pub fn places(domains: impl IntoIterator<Item = Domain>, heights: Domain) -> u64 {
    let has = |(position, domain): (usize, Domain)| u64::from(domain & heights != 0) << position;
    domains.into_iter().enumerate().map(has).sum()
}

pub fn union(domains: &[Domain]) -> Domain {
    domains.iter().fold(0, |all, domain| all | domain)
}

/// The heights that are in exactly one of the `domains`, and those that are in exactly two.
pub fn rare(domains: impl Iterator<Item = Domain>) -> [Domain; 2] {
    let [once, twice, more] = domains.fold([0; 3], |[once, twice, more], domain| {
        [once | domain, twice | once & domain, more | twice & domain]
    });
    [once & !twice, twice & !more]
}
