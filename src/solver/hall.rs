//! Exact all-different on one house, after Régin, "A filtering algorithm for
//! constraints of difference in CSPs" (1994).
//!
//! A Hall set is k cells whose domains hold k heights between them: no other
//! cell of the house can have those. Match each height with a cell of its own,
//! and let a height lead to the heights in its cell's domain. A cell can trade
//! its height for just those that lead back to it; the rest are in a Hall set.

use super::heights::{Heights, bits, is_single};
use crate::puzzle::MAX_SIDE;

/// Leaves the heights that occur in some arrangement of the house, which may be
/// none. Returns whether that changed anything.
#[inline(always)]
pub fn filter(domains: &mut [Heights]) -> bool {
    let Ok(Matching { owners, mut open, .. }) = match_heights(domains) else {
        domains.fill(0);
        return true;
    };
    let mut has_changed = false;
    while open != 0 {
        let next = |height: usize| domains[usize::from(owners[height])];
        let start = open & open.wrapping_neg();
        let (mut ahead, mut visited) = (start, 0);
        while let Some(height) = bits(ahead & !visited).next() {
            visited |= 1 << height;
            ahead |= next(height) & open;
        }
        let (mut cycle, mut before) = (start, 0);
        while cycle != before && cycle != ahead {
            before = cycle;
            for height in bits(ahead & !before) {
                cycle |= u64::from(next(height) & cycle != 0) << height;
            }
        }
        for height in bits(cycle) {
            let domain = &mut domains[usize::from(owners[height])];
            has_changed |= *domain & !cycle != 0;
            *domain &= cycle;
        }
        open &= !cycle;
    }
    has_changed
}

/// Positions whose domains lie within fewer heights than they number.
pub struct Shortage {
    pub positions: u64,
    pub heights: Heights,
}

/// The reason why the house has no arrangement, if it has none.
pub fn shortage(domains: &[Heights]) -> Option<Shortage> {
    match_heights(domains).err()
}

struct Matching {
    /// For each height that is taken, the position that is matched with it.
    owners: [u8; MAX_SIDE],
    taken: Heights,
    /// The heights whose owner has a choice.
    open: Heights,
}

#[inline(always)]
fn match_heights(domains: &[Heights]) -> Result<Matching, Shortage> {
    let mut matching = Matching { owners: [0; MAX_SIDE], taken: 0, open: 0 };
    // A greedy pass matches most positions, and is free of branches.
    let (mut unmatched, mut filled) = (0, 0);
    for &domain in domains {
        filled |= if is_single(domain) { domain } else { 0 };
    }
    let mut slots = [0; MAX_SIDE + 1];
    for (position, &domain) in domains.iter().enumerate() {
        let free = domain & !matching.taken & if is_single(domain) { !0 } else { !filled };
        slots[free.trailing_zeros() as usize] = position as u8;
        matching.taken |= free & free.wrapping_neg();
        unmatched |= u64::from(free == 0) << position;
    }
    matching.owners.copy_from_slice(&slots[..MAX_SIDE]);
    for position in bits(unmatched) {
        let mut heights = 0;
        if !matching.augment(domains, position, &mut heights) {
            let positions =
                bits(heights).fold(1 << position, |all, height| all | 1 << matching.owners[height]);
            return Err(Shortage { positions, heights });
        }
    }
    matching.open = matching.taken & !filled;
    Ok(matching)
}

impl Matching {
    /// Finds a height for `position`, moving other positions if it must.
    fn augment(&mut self, domains: &[Heights], position: usize, visited: &mut Heights) -> bool {
        let domain = domains[position];
        let height = if let Some(free) = bits(domain & !self.taken).next() {
            self.taken |= 1 << free;
            Some(free)
        } else {
            let untried = domain & !*visited;
            *visited |= untried;
            bits(untried).find(|&height| self.augment(domains, self.owners[height].into(), visited))
        };
        height.inspect(|&height| self.owners[height] = position as u8).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{random_line, supported};

    #[test]
    fn keeps_exactly_the_heights_of_some_arrangement() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..4000 {
            let line = random_line(random.usize(1..=8), &mut random);
            let (mut filtered, expected) = (line.clone(), supported(&line, [0, 0]));
            assert_eq!(filter(&mut filtered), expected != line, "{line:?}");
            assert_eq!(filtered, expected, "{line:?}");
            assert_eq!(shortage(&line).is_some(), expected[0] == 0, "{line:?}");
            if let Some(Shortage { positions, heights }) = shortage(&line) {
                assert!(positions.count_ones() > heights.count_ones());
                assert!(bits(positions).all(|position| line[position] & !heights == 0));
            }
        }
    }
}
