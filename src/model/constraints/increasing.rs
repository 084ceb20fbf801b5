//! Each cell is lower than the next.

use super::{Failure, Propagator, Report};
use crate::model::domain::{Domain, above_some, below_some, tallest};

#[derive(Clone, Debug)]
pub struct Increasing(pub Vec<usize>);

impl Propagator for Increasing {
    fn scope(&self) -> Vec<usize> {
        self.0.clone()
    }

    fn filter(&self, domains: &mut [Domain], _: &mut Vec<u64>) -> bool {
        for position in 1..domains.len() {
            domains[position] &= above_some(domains[position - 1]);
        }
        for position in (1..domains.len()).rev() {
            domains[position - 1] &= below_some(domains[position]);
        }
        domains[0] != 0
    }

    /// Goes back from the first cell that cannot top those before it, for as long as
    /// they can be low enough.
    fn explain(&self, &Failure { domains, .. }: &Failure, _: &mut Vec<u64>, report: &mut Report) {
        let mut allowed = !0;
        let is_stuck = |domain: &Domain| {
            let left = domain & allowed;
            allowed = above_some(left);
            left == 0
        };
        let stuck = domains.iter().position(is_stuck).expect("the cells cannot increase");
        let mut low_enough = !0;
        for position in (0..=stuck).rev() {
            let left = domains[position] & low_enough;
            if left == 0 {
                return report(position, low_enough);
            }
            report(position, low_enough & above_some(tallest(left)));
            low_enough = below_some(left);
        }
    }

    fn is_entailed(&self, domains: &[Domain], _: &mut Vec<u64>) -> bool {
        domains.windows(2).all(|pair| pair[1] & !above_some(tallest(pair[0])) == 0)
    }
}
