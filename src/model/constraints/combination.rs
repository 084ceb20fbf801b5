//! A cage as players see it: the sets of heights that it may still hold.
//!
//! The sets are the values of an extra variable, so learnt clauses can mention them. A height that
//! is in all the remaining sets must go somewhere in the cage.

use super::{Failure, Propagator, Report};
use crate::model::domain::{Domain, bits};

/// The scope is the cells followed by the set variable. A repeated height is detected only once all
/// the cells are filled, so the cells also need a house or an `AllDifferent`.
#[derive(Clone, Debug)]
pub struct Combination {
    scope: Vec<usize>,
    sets: Vec<Domain>,
}

impl Combination {
    pub fn new(cells: &[usize], sets: Vec<Domain>, variable: usize) -> Self {
        Self { scope: [cells, &[variable]].concat(), sets }
    }

    pub fn cells(&self) -> &[usize] {
        &self.scope[..self.scope.len() - 1]
    }

    pub fn sum_of_bits(&self) -> usize {
        bits(self.sets[0]).sum()
    }

    /// The values of the set variable that stand for a set with the height `bit`.
    fn having(&self, bit: usize) -> Domain {
        (0..).zip(&self.sets).fold(0, |values, (index, set)| values | (set >> bit & 1) << index)
    }

    /// The heights that are in some set of `alive`, and the heights that are in all of them.
    fn possible_and_needed(&self, alive: Domain) -> (Domain, Domain) {
        let sets = bits(alive).map(|index| self.sets[index]);
        sets.fold((0, !0), |(some, all), set| (some | set, all & set))
    }
}

impl Propagator for Combination {
    fn scope(&self) -> Vec<usize> {
        self.scope.clone()
    }

    /// One call narrows either the set variable or the cells, never both, so that each removal has
    /// a one-step explanation.
    fn filter(&self, domains: &mut [Domain], _: &mut Vec<u64>) -> bool {
        let [cells @ .., alive] = domains else { return false };
        let tally = |(once, twice), domain: &Domain| (once | domain, twice | once & domain);
        let (once, twice): (Domain, Domain) = cells.iter().fold((0, 0), tally);
        let fits = |set: Domain| set & !once == 0 && cells.iter().all(|domain| domain & set != 0);
        let left = bits(*alive)
            .fold(0, |left, index| left | Domain::from(fits(self.sets[index])) << index);
        if std::mem::replace(alive, left) != left {
            return left != 0;
        }
        let (possible, needed) = self.possible_and_needed(left);
        for domain in cells {
            let own = *domain & needed & !twice;
            *domain = if own == 0 { *domain & possible } else { own & own.wrapping_neg() };
        }
        true
    }

    fn explain(&self, failure: &Failure, _: &mut Vec<u64>, report: &mut Report) {
        let Failure { domains, target, .. } = *failure;
        let &[ref cells @ .., alive] = domains else { return };
        let once = cells.iter().fold(0, |all, domain| all | domain);
        let (possible, needed) = self.possible_and_needed(alive);
        match target {
            Some(position) if position < cells.len() && domains[position] & possible == 0 => {
                bits(domains[position]).for_each(|bit| report(cells.len(), self.having(bit)));
            }
            Some(position) if position < cells.len() => {
                // This cell had to take a height that is in every set left and fits no other cell.
                let homeless = (needed & !once).trailing_zeros() as usize;
                report(cells.len(), !self.having(homeless));
                let others = (0..cells.len()).filter(|&other| other != position);
                others.for_each(|other| report(other, 1 << homeless));
            }
            Some(_) | None => {
                report(cells.len(), !alive);
                let mut blamed = 0;
                for set in bits(alive).map(|index| self.sets[index]) {
                    if set & blamed == 0 {
                        match cells.iter().position(|domain| domain & set == 0) {
                            Some(position) => report(position, set),
                            None => blamed |= 1 << (set & !once).trailing_zeros(),
                        }
                    }
                }
                (0..cells.len()).for_each(|position| report(position, blamed));
            }
        }
    }
}
