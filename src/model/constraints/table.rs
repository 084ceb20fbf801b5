//! Any relation on a few variables, as the list of what it allows.
//!
//! A row has a set of values for each variable, and allows every combination of
//! them. It is alive while each of its sets meets the variable's domain.

use std::sync::Arc;

use super::{Failure, Propagator, Report, zeroed};
use crate::model::Domain;

#[derive(Clone, Debug)]
pub struct Table {
    variables: Vec<usize>,
    rows: Arc<[Domain]>,
}

impl Table {
    /// `rows` holds the rows one after another, each with one set for each of `variables`.
    pub fn new(variables: Vec<usize>, rows: Arc<[Domain]>) -> Self {
        Self { variables, rows }
    }

    fn rows(&self) -> impl Iterator<Item = &[Domain]> {
        self.rows.chunks_exact(self.variables.len())
    }
}

fn is_alive(row: &[Domain], domains: &[Domain]) -> bool {
    row.iter().zip(domains).all(|(set, domain)| set & domain != 0)
}

impl Propagator for Table {
    fn scope(&self) -> Vec<usize> {
        self.variables.clone()
    }

    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool {
        let supported = zeroed(scratch, domains.len());
        for row in self.rows().filter(|row| is_alive(row, domains)) {
            supported.iter_mut().zip(row).for_each(|(values, set)| *values |= set);
        }
        domains.iter_mut().zip(supported).for_each(|(domain, values)| *domain &= *values);
        domains[0] != 0
    }

    /// Restores each variable but the target in turn, and reports the values that revive a row.
    fn explain(&self, failure: &Failure, scratch: &mut Vec<u64>, report: &mut Report) {
        let domains = zeroed(scratch, failure.domains.len());
        domains.copy_from_slice(failure.domains);
        for position in (0..domains.len()).filter(|&position| Some(position) != failure.target) {
            if domains[position] != failure.root[position] {
                domains[position] = failure.root[position];
                let alive = self.rows().filter(|row| is_alive(row, domains));
                let reviving = alive.fold(0, |values, row| values | row[position]);
                domains[position] &= !reviving;
                report(position, reviving);
            }
        }
    }
}
