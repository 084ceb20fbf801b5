//! Applies a model's constraints to a filled grid, without a search.

use super::domain::only;
use super::{Domain, Literal, Model};
use crate::puzzle::Grid;

pub struct Checker {
    model: Model,
    scopes: Vec<Vec<usize>>,
    /// For each variable that is no cell, the constraints on it.
    constraints_on: Vec<Vec<usize>>,
    /// By variable, for the grid at hand.
    domains: Vec<Domain>,
    local: Vec<Domain>,
    scratch: Vec<u64>,
}

impl Checker {
    pub fn new(model: Model) -> Self {
        let scopes: Vec<_> = model.constraints.iter().map(|each| each.scope()).collect();
        let mut constraints_on = vec![Vec::new(); model.domains.len() - model.cells()];
        for (index, scope) in scopes.iter().enumerate() {
            for other in scope.iter().filter_map(|variable| variable.checked_sub(model.cells())) {
                constraints_on[other].push(index);
            }
        }
        let domains = model.domains.clone();
        Self { model, scopes, constraints_on, domains, local: Vec::new(), scratch: Vec::new() }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Takes up a grid whose houses are in order.
    pub fn load(&mut self, grid: &Grid) {
        self.domains.copy_from_slice(&self.model.domains);
        for (domain, &height) in self.domains.iter_mut().zip(grid.heights()) {
            *domain &= only(height.into());
        }
    }

    /// Whether the grid is a solution, as far as the model's own propagators know.
    pub fn is_solution(&mut self) -> bool {
        !self.domains.contains(&0) && (0..self.scopes.len()).all(|index| self.filter(index))
    }

    /// Whether the grid agrees with the literal of a clue.
    pub fn satisfies(&mut self, Literal { variable, values }: Literal) -> bool {
        let before = self.domains[variable];
        let Some(other) = variable.checked_sub(self.model.cells()) else {
            return before & values != 0;
        };
        self.domains[variable] &= values;
        let holds = before & values != 0
            && (0..self.constraints_on[other].len())
                .all(|index| self.filter(self.constraints_on[other][index]));
        self.domains[variable] = before;
        holds
    }

    fn filter(&mut self, index: usize) -> bool {
        let scope = &self.scopes[index];
        self.local.clear();
        self.local.extend(scope.iter().map(|&variable| self.domains[variable]));
        let holds = self.model.constraints[index].filter(&mut self.local, &mut self.scratch);
        if holds {
            scope
                .iter()
                .zip(&self.local)
                .for_each(|(&variable, &left)| self.domains[variable] = left);
        }
        holds
    }
}
