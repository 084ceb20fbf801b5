//! Filters a sum by its bounds.

use super::filters::Term;

#[inline(always)]
fn bounds(domain: u32) -> [i32; 2] {
    [domain.trailing_zeros() as i32, (domain | 1).ilog2() as i32]
}

/// Narrows the `domains` of `terms`. False if they cannot add up to between `least` and `most`.
#[inline(always)]
pub fn filter(terms: &[Term], domains: &mut [u32], least: i32, most: i32) -> bool {
    // How far the total may rise from its lowest, and fall from its highest.
    let (mut rise, mut fall) = (most, -least);
    for (&Term { factor, .. }, &domain) in terms.iter().zip(&*domains) {
        let [first, last] = bounds(domain).map(|bit| bit * factor);
        (rise, fall) = (rise - first.min(last), fall + first.max(last));
    }
    if rise < 0 || fall < 0 {
        return false;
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
