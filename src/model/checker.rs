//! Applies a model's constraints to a filled grid, without a search.

use super::{Domain, Model};
use crate::puzzle::Grid;

pub struct Checker {
    model: Model,
    scopes: Vec<Vec<usize>>,
    domains: Vec<Domain>,
    local: Vec<Domain>,
    scratch: Vec<u64>,
}

impl Checker {
    pub fn new(model: Model) -> Self {
        let scopes: Vec<_> = model.constraints.iter().map(|each| each.scope()).collect();
        let domains = model.domains.clone();
        Self { model, scopes, domains, local: Vec::new(), scratch: Vec::new() }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Whether `grid`, which must already satisfy the houses, satisfies the other constraints.
    /// Opaque constraints are not checked.
    pub fn is_solution(&mut self, grid: &Grid) -> bool {
        self.domains.copy_from_slice(&self.model.domains);
        for (domain, height) in self.domains.iter_mut().zip(self.model.heights().domains(grid)) {
            *domain &= height;
        }
        !self.domains.contains(&0) && (0..self.scopes.len()).all(|index| self.filter(index))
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
