//! A sum of any length, filtered by its bounds.

use std::ops::RangeInclusive;

use super::{Failure, Loss, Propagator, Report, WeightedSum};
use crate::model::domain::{Domain, above_some, below_some, bits};

/// A set of integers, as ranges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals(pub Vec<RangeInclusive<i64>>);

impl Totals {
    pub fn only(total: i64) -> Self {
        Self::between(total, total)
    }

    pub fn between(least: i64, most: i64) -> Self {
        Self(vec![least..=most])
    }

    pub fn nonzero() -> Self {
        Self(vec![i64::MIN..=-1, 1..=i64::MAX])
    }

    pub fn covers(&self, least: i64, most: i64) -> bool {
        self.0.iter().any(|range| *range.start() <= least && most <= *range.end())
    }

    pub fn meets(&self, least: i64, most: i64) -> bool {
        self.0.iter().any(|range| *range.start() <= most && least <= *range.end())
    }
}

/// What a variable adds to the sum, for each of its values.
#[derive(Clone, Debug)]
pub struct Addend {
    variable: usize,
    amounts: Vec<i64>,
    /// Whether the amounts only rise or only fall.
    is_monotone: bool,
}

impl Addend {
    pub fn new(variable: usize, amounts: Vec<i64>) -> Self {
        Self {
            variable,
            is_monotone: amounts.is_sorted() || amounts.iter().rev().is_sorted(),
            amounts,
        }
    }

    #[inline(always)]
    fn bounds(&self, domain: Domain) -> (i64, i64) {
        if self.is_monotone {
            let [first, last] =
                [domain.trailing_zeros(), domain.ilog2()].map(|bit| self.amounts[bit as usize]);
            return (first.min(last), first.max(last));
        }
        bits(domain).fold((i64::MAX, i64::MIN), |(least, most), bit| {
            (least.min(self.amounts[bit]), most.max(self.amounts[bit]))
        })
    }

    /// The values of `domain` that can reach `totals` if the other addends sum to `least..=most`.
    fn fitting(&self, domain: Domain, (least, most): (i64, i64), totals: &Totals) -> Domain {
        let fits = |&bit: &usize| totals.meets(least + self.amounts[bit], most + self.amounts[bit]);
        bits(domain).filter(fits).fold(0, |values, bit| values | 1 << bit)
    }
}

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

/// The addends add up to one of `totals`. The caller ensures that no sum of amounts overflows.
#[derive(Clone, Debug)]
pub struct Linear {
    pub addends: Vec<Addend>,
    pub totals: Totals,
}

impl Linear {
    fn bounds(&self, domains: &[Domain]) -> (i64, i64) {
        let each = self.addends.iter().zip(domains).map(|(addend, &domain)| addend.bounds(domain));
        each.fold((0, 0), |sum, bounds| (sum.0 + bounds.0, sum.1 + bounds.1))
    }
}

impl Propagator for Linear {
    fn scope(&self) -> Vec<usize> {
        self.addends.iter().map(|addend| addend.variable).collect()
    }

    fn filter(&self, domains: &mut [Domain], _: &mut Vec<u64>) -> bool {
        let (least, most) = self.bounds(domains);
        // An addend whose range is no wider than the slack cannot lose a value.
        let slack = match self.totals.0[..] {
            [ref range] => {
                range.end().saturating_sub(least).min(most.saturating_sub(*range.start()))
            }
            _ => -1,
        };
        self.addends.iter().zip(domains).all(|(addend, domain)| {
            let own = addend.bounds(*domain);
            if own.1 - own.0 <= slack {
                return true;
            }
            *domain = addend.fitting(*domain, (least - own.0, most - own.1), &self.totals);
            *domain != 0
        })
    }

    fn as_sum(&self) -> Option<WeightedSum> {
        let [totals] = &self.totals.0[..] else { return None };
        let amounts = |addend: &Addend| addend.amounts.iter().copied().enumerate().collect();
        Some((self.addends.iter().map(amounts).collect(), totals.clone()))
    }

    /// A monotone addend that loses only inner values keeps its bounds, so nothing can be narrowed.
    fn wakes(&self, &Loss { position, removed, left, .. }: &Loss) -> bool {
        let is_inner = removed & !(above_some(left) & below_some(left)) == 0;
        !(is_inner && self.addends[position].is_monotone)
    }

    /// The bounds of the sum lie in a gap between the allowed totals. Each variable in turn gets
    /// back the values that keep the bounds in that gap, and its other lost values are reported.
    fn explain(&self, failure: &Failure, _: &mut Vec<u64>, report: &mut Report) {
        let (mut least, mut most) = self.bounds(failure.domains);
        // If the target's values fail in different gaps, no single pair of bounds explains them.
        if self.totals.meets(least, most) {
            return failure.report_every_loss(report);
        }
        for (position, addend) in self.addends.iter().enumerate() {
            if Some(position) == failure.target {
                continue;
            }
            let own = addend.bounds(failure.domains[position]);
            let others = (least - own.0, most - own.1);
            let leaves_the_gap = |&bit: &usize| {
                let amount = addend.amounts[bit];
                self.totals.meets(least.min(others.0 + amount), most.max(others.1 + amount))
            };
            let root = failure.root[position];
            let lost = bits(root).filter(leaves_the_gap).fold(0, |lost, bit| lost | 1 << bit);
            report(position, lost);
            let regained = addend.bounds(root & !lost);
            (least, most) = (others.0 + regained.0, others.1 + regained.1);
        }
    }
}
