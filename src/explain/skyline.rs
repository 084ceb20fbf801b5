//! Deductions from the counts of a line without parks, listed from the clue inwards.

use super::groups::union;
use crate::model::constraints::{Propagator, View};
use crate::model::domain::{Domain, above_some, below_some, bits, is_single, only, tallest};

/// Narrows a line by its count, and returns a mask of the cells seen before the tallest building.
pub type Argument = fn(&mut [Domain], usize) -> Option<u64>;

/// If the count is met only when every cell that may be seen before the tallest building is seen,
/// the heights of those cells must rise.
pub fn rising(line: &mut [Domain], visible: usize) -> Option<u64> {
    let summit = line.iter().position(|&domain| domain == only(line.len()))?;
    let (mut seen, mut may_show) = (0_u64, Domain::MAX);
    for (position, &domain) in line[..summit].iter().enumerate() {
        seen |= u64::from(domain & may_show != 0) << position;
        may_show &= above_some(domain);
    }
    (seen.count_ones() as usize + 1 == visible).then_some(())?;
    let (mut taller, mut lower) = (Domain::MAX, Domain::MAX);
    for (position, domain) in line[..summit].iter_mut().enumerate() {
        *domain &= if seen >> position & 1 == 1 { taller } else { !0 };
        taller &= above_some(*domain);
    }
    for (position, domain) in line[..=summit].iter_mut().enumerate().rev() {
        *domain &= lower;
        if seen >> position & 1 == 1 || position == summit {
            lower = below_some(*domain);
        }
    }
    Some(seen)
}

/// If the first cell, the tallest building and those that are known to be seen make up the count,
/// all the others are hidden.
pub fn hiding(line: &mut [Domain], visible: usize) -> Option<u64> {
    let top = only(line.len());
    let summit = line.iter().position(|&domain| domain & top != 0).filter(|&first| first > 0)?;
    let (mut seen, mut before) = (1_u64, line[0]);
    for (position, &domain) in line[..summit].iter().enumerate() {
        seen |= u64::from(is_single(domain) && domain > before) << position;
        before |= domain;
    }
    (seen.count_ones() as usize + 1 == visible).then_some(())?;
    // The first cell must be taller than all the cells between it and the next one that is seen.
    let end = bits(seen).nth(1).unwrap_or(summit);
    let (within, beyond) = (union(&line[..end]), union(&line[end..]));
    let least =
        bits(within).nth(end - 1).map_or(top, |bit| 1 << bit).max(tallest(within & !beyond | 1));
    line[0] &=
        line[1..end].iter().fold(!(least - 1), |taller, &domain| taller & above_some(domain));
    let mut lower = 0;
    for (position, domain) in line[..=summit].iter_mut().enumerate() {
        match seen >> position & 1 {
            1 => lower = below_some(*domain),
            _ => *domain &= lower | top,
        }
    }
    Some(seen)
}

/// Filters a line by both its counts. It tries each position of the tallest building, with the
/// second tallest on either side of it, and keeps the heights that survive in some case.
pub fn both_ends(line: &[Domain], view: &View, counts: [usize; 2]) -> Option<Vec<Domain>> {
    let (side, mut scratch, mut case) = (line.len(), Vec::new(), Vec::new());
    let (top, mut left) = (only(side), vec![0; side]);
    for summit in (0..side).filter(|&position| line[position] & top != 0) {
        for without_second in [0..summit, summit + 1..side] {
            case.clear();
            case.extend(line.iter().map(|domain| domain & !top));
            case[without_second].iter_mut().for_each(|domain| *domain &= !(top >> 1));
            case[summit] = top;
            let holds = case.iter().any(|domain| domain & top >> 1 != 0)
                && counts.iter().all(|&count| {
                    case.push(only(count));
                    let holds = !case.contains(&0) && view.filter(&mut case, &mut scratch);
                    case.pop();
                    case.reverse();
                    holds
                });
            left.iter_mut().zip(&case).filter(|_| holds).for_each(|(all, own)| *all |= own);
        }
    }
    (left[0] != 0).then_some(left)
}
