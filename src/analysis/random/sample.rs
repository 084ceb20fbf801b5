//! Independent random solutions: exactly uniform if they can be counted, and else approximately.
//!
//! If the solutions can be counted, one pass over them picks out those with random indices.
//! Otherwise a dive is accepted with the chance of its weight divided by the greatest so far:
//! Caffo, Booth and Davison, "Empirical supremum rejection sampling" (2002). If a few dives
//! outweigh the rest and the solutions are very many, each sample is the end of a [`Walk`].

use fastrand::Rng;

use super::default_nodes;
use super::survey::Survey;
use super::walk::Walk;
use crate::analysis::{Caller, Search, Symmetry};
use crate::model::Model;
use crate::puzzle::Grid;
use crate::task::pause;

/// One pass picks `BATCH` solutions, or fewer if they would have more than `BATCH_CELLS` cells.
const BATCH: usize = 4096;
const BATCH_CELLS: usize = 1 << 21;

/// Rejection sampling begins once the sum of the weights is this many times the greatest. Then
/// about 1/`SETTLED` of the solutions outweigh all those seen. Each sample lowers that share.
const SETTLED: f64 = 30.0;

/// Counting goes on beside the dives while there may be fewer solutions than this.
const COUNTABLE: f64 = 3e7;

/// The fewest solutions for which a walk is used. Fewer may lie too far apart to walk between them.
/// `DENSE[0]` applies to the estimate, and `DENSE[1]` to the count if no dive found a solution.
const DENSE: [f64; 2] = [1e10, 1e5];

pub struct Sampler {
    whole: Model,
    /// `whole`, narrowed to one solution of each set that differs only by renaming heights.
    model: Model,
    symmetry: Symmetry,
    /// The result of `default_nodes`, which is stored because finding it builds a solver.
    nodes: u64,
    survey: Survey,
    has_settled: bool,
    walk: Option<Walk>,
    batch: Vec<Grid>,
    random: Rng,
}

impl Sampler {
    pub async fn new(whole: Model, seed: u64, caller: &Caller) -> Self {
        let (mut random, mut model) = (Rng::with_seed(seed), whole.clone());
        let symmetry = Symmetry::break_in(&mut model, caller).await;
        let nodes = default_nodes(&model);
        let survey = Survey::new(&model, random.u64(..), nodes, caller).await;
        let (has_settled, walk, batch) = (false, None, Vec::new());
        Self { whole, model, symmetry, nodes, survey, has_settled, walk, batch, random }
    }

    /// `None` if there is no solution.
    pub async fn next(&mut self, caller: &Caller) -> Option<Grid> {
        let nodes = self.nodes;
        let grid = loop {
            let Survey { counter, diver, unit, moments } = &self.survey;
            let is_settled = moments.sum > SETTLED * moments.greatest;
            let is_dense = !self.survey.may_have_fewer_than(DENSE[usize::from(unit.is_none())]);
            self.has_settled |= is_settled;
            if counter.is_done {
                break self.picked_by_index(caller).await?;
            } else if self.walk.is_some() || !is_settled && is_dense && diver.nodes > nodes {
                return self.walked(caller).await;
            }
            if let Some((grid, weight)) = self.survey.dive().await
                && self.has_settled
                && self.random.f64() * self.survey.moments.greatest < weight
            {
                break grid;
            } else if self.survey.may_have_fewer_than(COUNTABLE) {
                self.survey.counter.count_up_to(2 * self.survey.diver.nodes).await;
            }
        };
        Some(self.symmetry.shuffled(grid, &mut self.random))
    }

    async fn picked_by_index(&mut self, caller: &Caller) -> Option<Grid> {
        let (count, size) =
            (self.survey.counter.found, BATCH.min(BATCH_CELLS / self.model.cells()));
        if self.batch.is_empty() && count > 0 {
            let mut indices = Vec::from_iter((0..size).map(|_| self.random.u64(..count)));
            indices.sort_unstable();
            let (mut search, mut passed) = (Search::new(self.model.clone(), None, caller), 0);
            for index in indices {
                while passed <= index {
                    search.next().await.then_some(())?;
                    passed += 1;
                    if passed.is_multiple_of(64) {
                        pause().await;
                    }
                }
                self.batch.push(search.solver.grid().clone());
            }
            self.random.shuffle(&mut self.batch);
        }
        self.batch.pop()
    }

    /// Samples by a walk. The start is drawn by weight from a few dives, or else is any solution.
    async fn walked(&mut self, caller: &Caller) -> Option<Grid> {
        let (mut drawn, mut sum) = (None, 0.0);
        let end = self.survey.diver.nodes + self.nodes / 64;
        while self.survey.diver.nodes < end {
            let Some((grid, weight)) = self.survey.dive().await else { continue };
            sum += weight;
            if self.random.f64() * sum < weight {
                drawn = Some(grid);
            }
        }
        if drawn.is_none() {
            let mut search = Search::new(self.model.clone(), Some(self.random.u64(..)), caller);
            drawn = search.next().await.then(|| search.solver.grid().clone());
        }
        let start = self.symmetry.shuffled(drawn?, &mut self.random);
        if self.walk.is_none() {
            let seed = self.random.u64(..);
            self.walk = Some(Walk::new(self.whole.clone(), start.clone(), seed, caller).await);
        }
        Some(self.walk.as_mut()?.from(start).await)
    }
}
