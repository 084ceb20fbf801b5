//! All that a solver may know: variables, houses and a list of constraints.
//!
//! The first variables are the cells, and only they tell solutions apart. Any other variable is a
//! function of the cells, and the constraint that defines it comes before those that use it.

mod checker;
mod clues;
pub mod constraints;
pub mod counts;
pub mod domain;
mod houses;
mod lines;
pub mod sums;

pub use checker::Checker;
pub use clues::{Meaning, meaning};
pub use constraints::Constraint;
pub use domain::{Domain, Literal};
pub use houses::{Houses, Incidence, has_repeat, pairs};
pub use sums::Equation;

use std::sync::Arc;

use crate::puzzle::{Heights, Shape};

/// A constraint problem. If any domain is empty, the model has no solution.
#[derive(Clone, Debug)]
pub struct Model {
    houses: Arc<Houses>,
    domains: Vec<Domain>,
    constraints: Vec<Constraint>,
}

impl Model {
    pub fn blank(shape: &Shape) -> Self {
        let side = shape.side();
        let mut domains = Vec::with_capacity(shape.cells() + 4 * side);
        domains.resize(shape.cells(), shape.heights().all());
        let houses = Arc::new(Houses::new(shape));
        Self { houses, domains, constraints: Vec::with_capacity(4 * side) }
    }

    pub fn side(&self) -> usize {
        self.houses.side()
    }

    pub fn cells(&self) -> usize {
        self.side() * self.side()
    }

    pub fn heights(&self) -> Heights {
        self.houses.heights()
    }

    pub fn houses(&self) -> &Arc<Houses> {
        &self.houses
    }

    pub fn domains(&self) -> &[Domain] {
        &self.domains
    }

    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// Adds a variable with `size` values, at most 64, and returns its index.
    pub fn add_variable(&mut self, size: usize) -> usize {
        self.domains.push(domain::up_to(size));
        self.domains.len() - 1
    }

    pub fn post(&mut self, constraint: impl Into<Constraint>) {
        self.constraints.push(constraint.into());
    }

    pub fn require(&mut self, literal: Literal) {
        self.domains[literal.variable] &= literal.values;
    }

    pub fn refute(&mut self) {
        self.require(Literal::FALSE);
    }

    /// Requires that all of `cells` hold the same height.
    pub fn equate(&mut self, cells: &[usize]) {
        if pairs(cells).any(|[one, other]| self.houses.keep_apart(one, other)) {
            return self.refute();
        }
        let rows = domain::bits(self.heights().all()).flat_map(|bit| vec![1 << bit; cells.len()]);
        self.post(constraints::Table::new(cells.to_vec(), rows.collect()));
    }
}
