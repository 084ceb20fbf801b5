//! How likely each height is in each cell, by belief propagation.
//!
//! The beliefs are scaled in turn to sum to 1 in each cell, and for each height in each house, as
//! in Sinkhorn's algorithm. The constraints multiply in their messages. Plain belief propagation
//! diverges on a grid's short cycles, so each belief is sharpened: divided by (1 - belief)^2.
//!
//! Only +, -, *, / and the square root are used, because they give the same bits on every system.

use crate::model::domain::bits;
use crate::model::{Constraint, Domain, Houses};
use crate::puzzle::MAX_SIDE;

/// The lowest belief in a possible height. It keeps beliefs from zero and from slow subnormals.
const LEAST: f32 = 1e-9;

/// The floor on 1 - belief in sharpening, so that sharpening cannot feed on itself.
const LEAST_DOUBT: f32 = 0.25;

#[derive(Clone)]
pub struct Beliefs {
    side: usize,
    /// For each cell and height, the belief and the sharpening factor that it includes.
    beliefs: Vec<f32>,
    sharpness: Vec<f32>,
    /// The latest message of each constraint.
    messages: Vec<Vec<f32>>,
    /// The domains of the cells at the last update.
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

    /// Updates the beliefs with one round of sharpening and of scaling by houses and cells.
    pub fn balance(&mut self, houses: &Houses, domains: &[Domain]) {
        let side = self.side;
        let cells = self.beliefs.chunks_exact_mut(side).zip(self.sharpness.chunks_exact_mut(side));
        let changes = self.domains.iter_mut().zip(domains);
        for ((beliefs, sharpness), (known, &domain)) in cells.zip(changes) {
            bits(std::mem::replace(known, domain) & !domain).for_each(|bit| beliefs[bit] = 0.0);
            for bit in bits(domain) {
                // The factor moves halfway, on a log scale, to 1 / (1 - belief)^2.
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

    /// Multiplies each constraint's new message into the beliefs. Call it after [`Self::balance`].
    pub fn weigh(&mut self, constraints: &[Constraint], domains: &[Domain]) {
        for (constraint, message) in constraints.iter().zip(&mut self.messages) {
            constraint.weigh(domains, &mut self.beliefs, message);
        }
    }
}
