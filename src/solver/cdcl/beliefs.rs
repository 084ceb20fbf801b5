//! How likely each height is in each cell, by belief propagation.
//!
//! The beliefs are scaled in turn to sum to 1 in each cell, and for each height in each
//! house, as in Sinkhorn's algorithm. The constraints add their messages. Plain belief
//! propagation runs away on a grid's short cycles, so its sharpening is a fixed power.
//!
//! Only the four operations and the root are used, which give the same bits everywhere.

use crate::model::domain::bits;
use crate::model::{Constraint, Domain, Houses};
use crate::puzzle::MAX_SIDE;

/// No height that is still possible is ruled out, and no number gets slow by being subnormal.
const LEAST: f32 = 1e-9;

/// Keeps the sharpening from feeding on itself.
const LEAST_DOUBT: f32 = 0.25;

#[derive(Clone)]
pub struct Beliefs {
    side: usize,
    /// By cell and height, as is the factor in each that sharpens it.
    beliefs: Vec<f32>,
    sharpness: Vec<f32>,
    /// By constraint.
    messages: Vec<Vec<f32>>,
    /// Of the cells, when they were last looked at.
    domains: Vec<Domain>,
}

impl Beliefs {
    pub fn new(houses: &Houses, constraints: usize) -> Self {
        let side = houses.side();
        let cell = (0..side).map(|bit| (houses.heights().all() >> bit & 1) as f32 / side as f32);
        Self {
            side,
            beliefs: Vec::from_iter(cell).repeat(side * side),
            sharpness: vec![1.0; side * side * side],
            messages: vec![Vec::new(); constraints],
            domains: vec![houses.heights().all(); side * side],
        }
    }

    pub fn of(&self, cell: usize, bit: usize) -> f32 {
        self.beliefs[cell * self.side + bit]
    }

    /// One round of the houses.
    pub fn balance(&mut self, houses: &Houses, domains: &[Domain]) {
        let side = self.side;
        let cells = self.beliefs.chunks_exact_mut(side).zip(self.sharpness.chunks_exact_mut(side));
        for ((beliefs, sharpness), (known, &domain)) in
            cells.zip(self.domains.iter_mut().zip(domains))
        {
            bits(std::mem::replace(known, domain) & !domain).for_each(|bit| beliefs[bit] = 0.0);
            for bit in bits(domain) {
                // Half of the way to 1 / (1 - belief)^2.
                let sharper = sharpness[bit].sqrt() / (1.0 - beliefs[bit]).max(LEAST_DOUBT);
                let change = sharper / std::mem::replace(&mut sharpness[bit], sharper);
                beliefs[bit] = (beliefs[bit] * change).max(LEAST);
            }
        }
        for house in 0..houses.count() {
            let rows = houses.cells(house).iter().map(|&cell| usize::from(cell) * side);
            let mut scales = [LEAST * LEAST; MAX_SIDE];
            for start in rows.clone() {
                let beliefs = &self.beliefs[start..][..side];
                scales.iter_mut().zip(beliefs).for_each(|(sum, belief)| *sum += belief);
            }
            scales[0] /= houses.parks().max(1) as f32;
            scales[..side].iter_mut().for_each(|sum| *sum = 1.0 / *sum);
            for start in rows {
                let beliefs = &mut self.beliefs[start..][..side];
                beliefs.iter_mut().zip(&scales).for_each(|(belief, scale)| *belief *= scale);
            }
        }
        for (beliefs, &domain) in self.beliefs.chunks_exact_mut(side).zip(domains) {
            let scale = 1.0 / bits(domain).map(|bit| beliefs[bit]).sum::<f32>();
            beliefs.iter_mut().for_each(|belief| *belief *= scale);
        }
    }

    /// One round of the constraints, right after one of the houses.
    pub fn weigh(&mut self, constraints: &[Constraint], domains: &[Domain]) {
        for (constraint, message) in constraints.iter().zip(&mut self.messages) {
            constraint.weigh(domains, &mut self.beliefs, message);
        }
    }
}
