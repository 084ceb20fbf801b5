//! Exact all-different (Régin, "A filtering algorithm for constraints of difference in CSPs",
//! 1994).
//!
//! A Hall set is k cells whose domains hold k heights between them, so no other cell can have
//! those. Each cell is matched with a height of its own, and that height leads to the others in the
//! cell's domain. The cell keeps the heights from which a path leads back to its own, or to an
//! unmatched height. The rest belong to a Hall set.

use crate::model::domain::{Domain, bits, is_single};
use crate::puzzle::MAX_SIDE;

/// Keeps only the heights that occur in some assignment of distinct heights, and empties all the
/// domains if there is none. Returns whether anything changed.
#[inline(always)]
pub fn filter(domains: &mut [Domain]) -> bool {
    let Ok(Matching { owners, mut open, mut spare, .. }) = match_heights(domains) else {
        domains.fill(0);
        return true;
    };
    let mut has_changed = false;
    let mut narrow = |domains: &mut [Domain], heights: Domain, kept: Domain| {
        for height in bits(heights) {
            let domain = &mut domains[usize::from(owners[height])];
            has_changed |= *domain & !kept != 0;
            *domain &= kept;
        }
    };
    if spare != 0 {
        let leads_to = |height: usize, set| domains[usize::from(owners[height])] & set != 0;
        while let Some(height) = bits(open & !spare).find(|&height| leads_to(height, spare)) {
            spare |= 1 << height;
        }
        narrow(domains, open & spare, spare);
        open &= !spare;
    }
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
        narrow(domains, cycle, cycle);
        open &= !cycle;
    }
    has_changed
}

/// Reports the lost values that leave `domains` without an assignment of distinct heights. Returns
/// a set of heights such that more positions are confined to it than it has members.
pub fn explain(domains: &[Domain], mut report: impl FnMut(usize, Domain)) -> Domain {
    let shortage = match_heights(domains).err().expect("there is no arrangement");
    bits(shortage.positions).for_each(|position| report(position, !shortage.heights));
    shortage.heights
}

/// A violation of Hall's condition: more `positions` than their domains have `heights`.
struct Shortage {
    positions: u64,
    heights: Domain,
}

struct Matching {
    /// For each height that is taken, the position that is matched with it.
    owners: [u8; MAX_SIDE],
    taken: Domain,
    /// The matched heights whose position is not yet filled.
    open: Domain,
    /// The heights that some position could have, and none is matched with.
    spare: Domain,
}

#[inline(always)]
fn match_heights(domains: &[Domain]) -> Result<Matching, Shortage> {
    let mut matching = Matching { owners: [0; MAX_SIDE], taken: 0, open: 0, spare: 0 };
    // A greedy pass matches most positions, and is free of branches.
    let (mut unmatched, mut filled) = (0, 0);
    for &domain in domains {
        filled |= if is_single(domain) { domain } else { 0 };
        matching.spare |= domain;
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
    matching.spare &= !matching.taken;
    Ok(matching)
}

impl Matching {
    /// Finds a height for `position` along an augmenting path, which may rematch other positions.
    fn augment(&mut self, domains: &[Domain], position: usize, visited: &mut Domain) -> bool {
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
