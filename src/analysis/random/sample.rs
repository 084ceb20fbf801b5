//! Independent random solutions: exactly uniform if they can be counted, and else approximately.
//!
//! If the solutions can be counted, one pass over them picks out those with random indices.
//! Otherwise a dive is accepted with the chance of its weight divided by the greatest so far:
//! Caffo, Booth and Davison, "Empirical supremum rejection sampling" (2002). If a few dives
//! outweigh the rest and the solutions are very many, each sample is the end of a [`Walk`].

use fastrand::Rng;

use super::default_nodes;
use super::dive::Diver;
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

/// Passes one sample after another to `give`. Returns only if there is no solution.
pub async fn sample<F: Future>(whole: Model, seed: u64, caller: &Caller, give: impl Fn(Grid) -> F) {
    let (mut random, mut model) = (Rng::with_seed(seed), whole.clone());
    let symmetry = Symmetry::break_in(&mut model, caller).await;
    let nodes = default_nodes(&model);
    let mut survey = Survey::new(&model, random.u64(..), nodes, caller).await;

    // Rejection sampling, for as long as neither of the other two methods suits better.
    let mut has_settled = false;
    while !survey.has_counted_all {
        let Diver { unit, moments, .. } = survey.diver;
        let is_settled = moments.sum > SETTLED * moments.greatest;
        let is_dense = !survey.may_have_fewer_than(DENSE[usize::from(unit.is_none())]);
        if !is_settled && is_dense && survey.diver.nodes > nodes {
            break;
        }
        has_settled |= is_settled;
        if let Some((grid, weight)) = survey.diver.dive().await
            && has_settled
            && random.f64() * survey.diver.moments.greatest < weight
        {
            give(symmetry.shuffled(grid, &mut random)).await;
        } else if survey.may_have_fewer_than(COUNTABLE) {
            survey.count_up_to(2 * survey.diver.nodes).await;
        }
    }

    if survey.has_counted_all {
        while let Some(batch) = batch(&model, survey.found, &mut random, caller).await {
            for grid in batch.into_iter().rev() {
                give(symmetry.shuffled(grid, &mut random)).await;
            }
        }
    } else if let Some(start) = start_of_walk(&mut survey.diver, nodes / 64, &mut random).await {
        let start = symmetry.shuffled(start, &mut random);
        let mut walk = Walk::new(whole, start.clone(), random.u64(..), caller).await;
        give(walk.from(start).await).await;
        while let Some(start) = start_of_walk(&mut survey.diver, nodes / 64, &mut random).await {
            give(walk.from(symmetry.shuffled(start, &mut random)).await).await;
        }
    }
}

/// Picks solutions by random indices, given that `model` has `count`. `None` if it has none.
async fn batch(model: &Model, count: u64, random: &mut Rng, caller: &Caller) -> Option<Vec<Grid>> {
    (count > 0).then_some(())?;
    let size = BATCH.min(BATCH_CELLS / model.cells());
    let mut indices = Vec::from_iter((0..size).map(|_| random.u64(..count)));
    indices.sort_unstable();
    let mut search = Search::new(model.clone(), None, caller);
    let (mut batch, mut passed) = (Vec::new(), 0);
    for index in indices {
        while passed <= index {
            search.next().await.then_some(())?;
            passed += 1;
            if passed.is_multiple_of(64) {
                pause().await;
            }
        }
        batch.push(search.solver.grid().clone());
    }
    random.shuffle(&mut batch);
    Some(batch)
}

/// A solution that is drawn by weight from dives of about `nodes` in all, or else any solution.
async fn start_of_walk(diver: &mut Diver, nodes: u64, random: &mut Rng) -> Option<Grid> {
    let (mut drawn, mut sum, end) = (None, 0.0, diver.nodes + nodes);
    while diver.nodes < end {
        let Some((grid, weight)) = diver.dive().await else { continue };
        sum += weight;
        if random.f64() * sum < weight {
            drawn = Some(grid);
        }
    }
    if drawn.is_some() {
        return drawn;
    }
    let mut search = Search::new(diver.model().clone(), Some(random.u64(..)), &diver.search.caller);
    search.next().await.then(|| search.solver.grid().clone())
}
