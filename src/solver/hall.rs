//! Exact all-different on one house, after Régin, "A filtering algorithm for
//! constraints of difference in CSPs" (1994).
//!
//! A Hall set is k cells whose domains hold k heights between them: no other
//! cell of the house can have those. Match each height with a cell of its own,
//! and let a height lead to the heights in its cell's domain. A cell can trade
//! its height for just those that lead back to it; the rest are in a Hall set.

use super::heights::{Heights, bits, is_single};
use crate::puzzle::MAX_SIDE;

/// Leaves the heights that occur in some arrangement of the house.
pub fn filter(domains: &mut [Heights]) {
    let Some(owners) = match_heights(domains) else {
        return domains.fill(0);
    };
    let side = domains.len();
    let mut reach = [0; MAX_SIDE];
    let mut open = 0;
    for height in 0..side {
        reach[height] = domains[usize::from(owners[height])];
        open |= u64::from(!is_single(reach[height])) << height;
    }
    for via in bits(open) {
        let onward = reach[via];
        for heights in &mut reach[..side] {
            *heights |= onward & (*heights >> via & 1).wrapping_neg();
        }
    }
    while let Some(height) = bits(open).next() {
        let cycle = bits(reach[height]).fold(0, |cycle, other| cycle | (reach[other] >> height & 1) << other);
        bits(cycle).for_each(|member| domains[usize::from(owners[member])] &= cycle);
        open &= !cycle;
    }
}

/// For each height, the position that is matched with it.
type Owners = [u8; MAX_SIDE];

fn match_heights(domains: &[Heights]) -> Option<Owners> {
    let mut matching = Matching {
        domains,
        owners: [0; MAX_SIDE],
        taken: 0,
    };
    let is_perfect = (0..domains.len()).all(|position| matching.augment(position, &mut 0));
    is_perfect.then_some(matching.owners)
}

struct Matching<'a> {
    domains: &'a [Heights],
    owners: Owners,
    taken: Heights,
}

impl Matching<'_> {
    /// Finds a height for `position`, moving other positions if it must.
    fn augment(&mut self, position: usize, visited: &mut Heights) -> bool {
        let domain = self.domains[position];
        let height = if let Some(free) = bits(domain & !self.taken).next() {
            self.taken |= 1 << free;
            Some(free)
        } else {
            let untried = domain & !*visited;
            *visited |= untried;
            bits(untried).find(|&height| self.augment(self.owners[height].into(), visited))
        };
        height.inspect(|&height| self.owners[height] = position as u8).is_some()
    }
}
