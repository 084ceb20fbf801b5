//! Chooses the next decision, a height for a cell, by VSIDS.
//!
//! A pair scores by its part in recent conflicts, and by having few
//! alternatives: other heights for the cell, or other places for the height in
//! one house. With edge clues, tall heights count for more.
//!
//! That scatters the decisions, and a very large grid that is filled at random
//! ends as a very hard puzzle. Filled in reading order it seldom meets a
//! conflict. So on such grids every other round does that, and the rest do once the
//! cells of recent conflicts are filled.

use std::sync::Arc;

use fastrand::Rng;

use super::trail::Trail;
use crate::model::domain::{any_of, bits, is_single, tallest};
use crate::model::{Houses, Literal, Model};
use crate::puzzle::MAX_SIDE;

/// What the tallest height weighs more than the lowest.
const TALL_BONUS: f32 = 1.0;
const DECAY: f32 = 0.95;

/// A conflict is recent while it weighs this much of a new one.
const RECENT: f32 = 0.1;

pub struct Vsids {
    houses: Arc<Houses>,
    side: usize,
    /// For each cell and height.
    activity: Vec<f32>,
    /// For each cell, the greatest of its activities.
    peaks: Vec<f32>,
    /// What a conflict adds to an activity. It grows, so that old ones fade.
    increment: f32,
    height_weights: [f32; MAX_SIDE],
    size_weights: [f32; MAX_SIDE + 1],
    /// Present if there are orderly rounds, to make them differ.
    variety: Option<Rng>,
}

impl Vsids {
    pub fn new(model: &Model, has_orderly_rounds: bool) -> Self {
        let (side, cells) = (model.side(), model.cells());
        let has_views = model.constraints().iter().any(|each| each.favours_tall());
        let bonus = if has_views { TALL_BONUS } else { 0.0 };
        // No `powf`, whose last digit differs between systems.
        let height_weights =
            std::array::from_fn(|bit| 1.0 + bonus * (bit * bit) as f32 / (side * side) as f32);
        Self {
            houses: model.houses().clone(),
            side,
            activity: height_weights[..side].repeat(cells),
            peaks: vec![height_weights[side - 1]; cells],
            increment: 1.0,
            height_weights,
            size_weights: std::array::from_fn(|size| 1.0 / (size as f32 * (size as f32).sqrt())),
            variety: has_orderly_rounds.then(|| Rng::with_seed(0)),
        }
    }

    pub fn has_orderly_rounds(&self) -> bool {
        self.variety.is_some()
    }

    pub fn bump(&mut self, losses: impl Iterator<Item = Literal>) {
        let cells = self.peaks.len();
        for Literal { variable: cell, values } in losses.filter(|loss| loss.variable < cells) {
            for bit in bits(values) {
                let activity = &mut self.activity[cell * self.side + bit];
                *activity += self.increment * self.height_weights[bit];
                self.peaks[cell] = self.peaks[cell].max(*activity);
            }
        }
        self.increment /= DECAY;
        if self.increment > 1e15 {
            self.increment *= 1e-15;
            // Kept above zero, and clear of slow subnormal numbers.
            for activity in self.activity.iter_mut().chain(&mut self.peaks) {
                *activity = (*activity * 1e-15).max(1e-20);
            }
        }
    }

    /// `None` if every cell is filled.
    pub fn choose(
        &mut self,
        trail: &Trail,
        round: u64,
        shuffle: Option<&mut Rng>,
    ) -> Option<Literal> {
        let is_orderly = self.variety.is_some() && round % 2 == 1;
        let active = if is_orderly { None } else { self.most_active(trail) };
        let Literal { variable, values } = active.or_else(|| self.first_open(trail))?;
        let random = shuffle.or(self.variety.as_mut().filter(|_| active.is_none() && round > 1));
        let values = random.map_or(values, |random| any_of(trail.domains[variable], random));
        Some(Literal { variable, values })
    }

    fn most_active(&self, trail: &Trail) -> Option<Literal> {
        let (mut best, mut choice) = (0.0, None);
        let best_weight = self.size_weights[2];
        let least = if self.variety.is_some() { RECENT * self.increment } else { 0.0 };
        for (cell, (&domain, &peak)) in trail.domains.iter().zip(&self.peaks).enumerate() {
            if is_single(domain) | (peak * best_weight <= best) | (peak < least) {
                continue;
            }
            for bit in bits(domain) {
                let activity = self.activity[cell * self.side + bit];
                if activity * best_weight > best {
                    let houses = self.houses.of(cell).iter();
                    let places = houses.map(|incidence| trail.places.of(incidence.house(), bit));
                    let size = places
                        .fold(domain.count_ones(), |size, places| size.min(places.count_ones()));
                    let score = activity * self.size_weights[size as usize];
                    if score > best {
                        (best, choice) =
                            (score, Some(Literal { variable: cell, values: 1 << bit }));
                    }
                }
            }
        }
        choice
    }

    fn first_open(&self, trail: &Trail) -> Option<Literal> {
        let cell =
            trail.domains[..self.peaks.len()].iter().position(|&domain| !is_single(domain))?;
        Some(Literal { variable: cell, values: tallest(trail.domains[cell]) })
    }
}
