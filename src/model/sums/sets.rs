//! Enumerates the sets of distinct heights that have a given size and sum. Sums here are of bit
//! indices, so the lowest height counts as 0.

use crate::model::domain::{Domain, bits};

pub fn sum(bits: impl Iterator<Item = usize>) -> i64 {
    bits.sum::<usize>() as i64
}

/// Visits the union of `chosen` with each set of `count` heights from `pool` that sum to `total`.
/// Each partial or whole set uses up one unit of `budget`. Returns `None` if the budget runs out,
/// or as soon as `visit` does.
pub fn for_each(
    chosen: Domain,
    mut pool: Domain,
    count: usize,
    total: i64,
    budget: &mut usize,
    visit: &mut impl FnMut(Domain) -> Option<()>,
) -> Option<()> {
    *budget = budget.checked_sub(1)?;
    if count == 0 {
        return if total == 0 { visit(chosen) } else { Some(()) };
    } else if count == 1 {
        let last =
            u32::try_from(total).ok().and_then(|bit| 1_u64.checked_shl(bit)).unwrap_or(0) & pool;
        return if last != 0 { visit(chosen | last) } else { Some(()) };
    }
    let greatest = sum(bits(pool.reverse_bits()).take(count - 1).map(|bit| 63 - bit));
    for bit in bits(pool) {
        if bits(pool).nth(count - 1).is_none() || sum(bits(pool).take(count)) > total {
            break;
        }
        pool &= pool - 1;
        if bit as i64 + greatest >= total {
            for_each(chosen | 1 << bit, pool, count - 1, total - bit as i64, budget, visit)?;
        }
    }
    Some(())
}

/// The sets of `count` heights from `pool` that add up to `total`, sorted. `None` if over 64.
pub fn list(pool: Domain, count: usize, total: i64) -> Option<Vec<Domain>> {
    let (mut sets, mut budget) = (Vec::new(), usize::MAX);
    for_each(0, pool, count, total, &mut budget, &mut |set| {
        (sets.len() < Domain::BITS as usize).then(|| sets.push(set))
    })?;
    sets.sort_unstable();
    Some(sets)
}
