//! Filters a sum by bounds, or exactly if it has one total, factors of 1 or -1 and few open terms.

use super::filters::Term;
use crate::model::domain::bits;

/// The most open terms for which an equation is filtered exactly.
const MOST_EXACT: usize = 3;

/// The slope of the line through `amounts`, which pair a height's bit with what it adds to a sum.
/// `None` if they are not on a line, if the line is flat, or if an amount could overflow a sum.
pub fn slope(amounts: &[(usize, i64)]) -> Option<i64> {
    amounts.iter().all(|(_, amount)| amount.abs() < 1 << 16).then_some(())?;
    let (&(first, low), &(last, high)) = amounts.first().zip(amounts.last())?;
    let distance = |bit: usize| bit as i64 - first as i64;
    let factor = (high - low).checked_div(distance(last)).unwrap_or(1);
    let is_on_line = |&(bit, amount): &(usize, i64)| amount == low + factor * distance(bit);
    (factor != 0 && amounts.iter().all(is_on_line)).then_some(factor)
}

#[inline(always)]
fn bounds(domain: u32) -> [i32; 2] {
    [domain.trailing_zeros() as i32, (domain | 1).ilog2() as i32]
}

/// Narrows the `domains` of `terms`. False if they cannot add up to between `least` and `most`.
#[inline(always)]
pub fn filter(terms: &[Term], domains: &mut [u32], least: i32, most: i32) -> bool {
    // How far the total may rise from its lowest, and fall from its highest.
    let (mut rise, mut fall, mut open, mut is_plain) = (most, -least, 0, least == most);
    for (&Term { factor, .. }, &domain) in terms.iter().zip(&*domains) {
        let [first, last] = bounds(domain).map(|bit| bit * factor);
        (rise, fall) = (rise - first.min(last), fall + first.max(last));
        open += usize::from(first != last);
        is_plain &= factor.abs() == 1;
    }
    if rise < 0 || fall < 0 {
        return false;
    } else if is_plain && (2..=MOST_EXACT).contains(&open) && rise < 64 {
        return filter_exactly(terms, domains, rise);
    }
    for (&Term { factor, .. }, domain) in terms.iter().zip(domains) {
        let [first, last] = bounds(*domain);
        let (mut up, mut down) = if factor > 0 { (rise, fall) } else { (fall, rise) };
        if factor.abs() > 1 {
            (up, down) = (up / factor.abs(), down / factor.abs());
        }
        *domain &= u32::MAX << (last - down).max(0) & u32::MAX >> (31 - first - up).max(0);
        if *domain == 0 {
            return false;
        }
    }
    true
}

/// Keeps the values with which the terms, all with a factor of 1 or -1, exceed their minima by
/// exactly `rise` in total.
#[inline(always)]
fn filter_exactly(terms: &[Term], domains: &mut [u32], rise: i32) -> bool {
    let (mut open, mut count) = ([(0, 1_u64, 0); MOST_EXACT], 0);
    let mut reached = 1_u64;
    for (index, (term, &domain)) in terms.iter().zip(&*domains).enumerate() {
        if !domain.is_power_of_two() {
            let steps = if term.factor > 0 { domain } else { domain.reverse_bits() };
            let steps = u64::from(steps >> steps.trailing_zeros());
            open[count] = (index, steps, reached);
            count += 1;
            reached = bits(steps).fold(0, |all, step| all | reached << step);
        }
    }
    let mut ending = reached & 1 << rise;
    if ending == 0 {
        return false;
    }
    for &(index, steps, reached) in open[..count].iter().rev() {
        let (mut earlier, mut left) = (0, 0_u32);
        for step in bits(steps) {
            let ways = ending >> step & reached;
            left |= u32::from(ways != 0) << step;
            earlier |= ways;
        }
        let domain = &mut domains[index];
        *domain = match terms[index].factor > 0 {
            true => left << domain.trailing_zeros(),
            false => left.reverse_bits() >> domain.leading_zeros(),
        };
        ending = earlier;
    }
    true
}
