//! Chooses the next decision, a height for a cell, by VSIDS.
//!
//! A pair of a cell and a height scores higher the more it took part in recent conflicts, and the
//! fewer alternatives it has: other heights for the cell, or other places for the height in one
//! house. With edge clues, tall heights and cells near the edge count for more. With cages,
//! conflicts are the better guide, so other heights count for less, and other places not at all.
//!
//! This scoring scatters the decisions, and a very large grid that is filled at random turns into a
//! very hard puzzle, whereas filling it in reading order seldom meets a conflict. So on such grids
//! every other round between restarts is "orderly": it fills the cells in reading order. The other
//! rounds do the same once the cells of recent conflicts are filled.

use fastrand::Rng;

use super::trail::Trail;
use crate::model::domain::{any_of, bits, is_single, tallest};
use crate::model::{Constraint, Domain, Literal, Model};
use crate::puzzle::MAX_SIDE;

/// About how much more the tallest height weighs than the lowest, which weighs about 1.
const TALL_BONUS: f32 = 1.0;
const DECAY: f32 = 0.95;

/// A cell's conflicts are recent while its greatest activity is at least `RECENT * increment`.
const RECENT: f32 = 0.1;

pub struct Vsids {
    side: usize,
    /// The activity of each pair of a cell and a height.
    activity: Vec<f32>,
    /// For each cell, the greatest of its activities.
    peaks: Vec<f32>,
    /// What a conflict adds to an activity. It grows, so that old ones fade.
    increment: f32,
    /// A conflict adds to a pair's activity `increment` times the weights of its cell and height.
    cell_weights: Vec<f32>,
    height_weights: Vec<f32>,
    size_weights: [f32; MAX_SIDE + 1],
    has_cages: bool,
    /// Picks random heights for the decisions that are made in reading order, from round 2 on.
    /// `None` on a grid without orderly rounds.
    variety: Option<Rng>,
}

/// The pair with the highest score so far. Ties go to the first in reading order.
struct Best {
    score: f32,
    pair: Option<usize>,
}

impl Best {
    const NONE: Self = Self { score: f32::MIN_POSITIVE, pair: None };

    fn offer(&mut self, pair: usize, score: f32) {
        if score > self.score || score == self.score && Some(pair) < self.pair {
            *self = Self { score, pair: Some(pair) };
        }
    }
}

/// The weights of cells and of heights under edge clues. `powf` is avoided, as it varies by system.
fn view_weights(side: usize) -> (Vec<f32>, Vec<f32>) {
    let nearness = |index: usize| 0.5 / ((index + 1).min(side - index) as f32).sqrt().sqrt();
    let tallness = |bit: usize| 1.0 + TALL_BONUS * (bit * bit) as f32 / (side * side) as f32;
    let lines: Vec<f32> = (0..side).map(nearness).collect();
    let cells = lines.iter().flat_map(|row| lines.iter().map(move |column| row + column));
    (cells.collect(), (0..side).map(tallness).collect())
}

impl Vsids {
    pub fn new(model: &Model, has_orderly_rounds: bool) -> Self {
        let (side, cells) = (model.side(), model.cells());
        let has_views = model.constraints().iter().any(|each| each.favours_tall());
        let (cell_weights, height_weights) =
            if has_views { view_weights(side) } else { (vec![1.0; cells], vec![1.0; side]) };
        let has_cages =
            model.constraints().iter().any(|each| matches!(each, Constraint::Combination(_)));
        let size_weight = |size: usize| {
            let root = (size as f32).sqrt();
            1.0 / (root * if has_cages { root.sqrt() } else { size as f32 })
        };
        let mut activity = Vec::with_capacity(cells * side);
        for cell in &cell_weights {
            activity.extend(height_weights.iter().map(|height| cell * height));
        }
        Self {
            side,
            peaks: activity.chunks_exact(side).map(|heights| heights[side - 1]).collect(),
            activity,
            increment: 1.0,
            cell_weights,
            height_weights,
            size_weights: std::array::from_fn(size_weight),
            has_cages,
            variety: has_orderly_rounds.then(|| Rng::with_seed(0)),
        }
    }

    /// Decimation is skipped on very large grids, where one dive takes longer than most whole
    /// searches, and with cages, which belief propagation models poorly.
    pub fn allows_decimation(&self) -> bool {
        self.variety.is_none() && !self.has_cages
    }

    /// Raises the activity of the pairs in a conflict. `root` has the domains at level 0.
    pub fn bump(&mut self, losses: impl Iterator<Item = Literal>, root: &[Domain]) {
        let cells = self.peaks.len();
        for Literal { variable: cell, values } in losses.filter(|loss| loss.variable < cells) {
            // A cell that lost all heights but one holds that one, so that height is bumped too.
            let involved = if is_single(root[cell] & !values) { root[cell] } else { values };
            for bit in bits(involved) {
                let (pair, weight) =
                    (cell * self.side + bit, self.cell_weights[cell] * self.height_weights[bit]);
                self.activity[pair] += self.increment * weight;
                self.peaks[cell] = self.peaks[cell].max(self.activity[pair]);
            }
        }
        self.increment /= DECAY;
        if self.increment > 1e15 {
            self.increment *= 1e-15;
            // Activities stay above zero, and above the subnormal numbers, which are slow.
            for activity in self.activity.iter_mut().chain(&mut self.peaks) {
                *activity = (*activity * 1e-15).max(1e-20);
            }
        }
    }

    /// The next decision, or `None` if every cell is filled.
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

    /// Finds the best pair, scoring first by each cell's heights and then by each height's places.
    /// `None` if no cell is open or, on a grid with orderly rounds, none has recent conflicts.
    fn most_active(&self, trail: &Trail) -> Option<Literal> {
        let houses = &*trail.places.houses;
        let least = if self.variety.is_some() { RECENT * self.increment } else { 0.0 };
        let is_eligible = |domain: Domain, peak: f32| !is_single(domain) & (peak >= least);
        let weight_of = |alternatives: u64| self.size_weights[alternatives.count_ones() as usize];
        let (mut best, best_weight) = (Best::NONE, self.size_weights[2]);
        // For each house, the top activity and the heights of its cells that might score best.
        let mut contenders: Vec<(f32, Domain)> = vec![(0.0, 0); houses.count()];
        for (cell, (&domain, &peak)) in trail.domains.iter().zip(&self.peaks).enumerate() {
            if !is_eligible(domain, peak) | (peak * best_weight < best.score) {
                continue;
            }
            let weight = weight_of(domain);
            if peak * weight >= best.score {
                for pair in bits(domain).map(|bit| cell * self.side + bit) {
                    best.offer(pair, self.activity[pair] * weight);
                }
            }
            for incidence in houses.of(cell).iter().filter(|_| !self.has_cages) {
                let (house_peak, heights) = &mut contenders[incidence.house()];
                (*house_peak, *heights) = (house_peak.max(peak), *heights | domain);
            }
        }
        for (house, (peak, heights)) in contenders.into_iter().enumerate() {
            for bit in bits(if peak * best_weight < best.score { 0 } else { heights }) {
                let places = trail.places.of(house, bit);
                let weight = weight_of(places);
                for position in bits(if peak * weight < best.score { 0 } else { places }) {
                    let cell = houses.cell(house, position);
                    let pair = cell * self.side + bit;
                    let score = self.activity[pair] * weight;
                    if score >= best.score && is_eligible(trail.domains[cell], self.peaks[cell]) {
                        best.offer(pair, score);
                    }
                }
            }
        }
        let pair = best.pair?;
        Some(Literal { variable: pair / self.side, values: 1 << (pair % self.side) })
    }

    fn first_open(&self, trail: &Trail) -> Option<Literal> {
        let cell =
            trail.domains[..self.peaks.len()].iter().position(|&domain| !is_single(domain))?;
        Some(Literal { variable: cell, values: tallest(trail.domains[cell]) })
    }
}
