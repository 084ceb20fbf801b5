//! Independent random solutions.
//!
//! Where they are counted, a random index leads down a tree of counts, which is exactly
//! uniform. Elsewhere a dive is accepted in proportion to its weight, which is uniform but
//! for the few solutions that weigh more than the ceiling.

use fastrand::Rng;

use super::default_nodes;
use super::dive::Moments;
use super::survey::{Pilot, Survey, count_within, survey};
use crate::analysis::split::pivot;
use crate::analysis::{Host, Search};
use crate::model::domain::bits;
use crate::model::{Literal, Model};
use crate::puzzle::Grid;
use crate::solver::Solver;

/// About so many leaves, in each of which the solutions are passed over one by one.
const LEAVES: u64 = 4096;

/// The part of all weight that may lie above the ceiling.
const EXCESS: f64 = 0.01;

/// The ceiling is at most so many mean weights: that is the dives that a sample takes.
const MOST_DIVES: f64 = 15.0;

pub struct Sampler {
    search: Search,
    random: Rng,
    method: Method,
}

enum Method {
    Tree { root: Subtree, counter: Box<Solver> },
    Rejection { pilot: Box<Pilot>, ceiling: f64 },
}

#[derive(Default)]
struct Subtree {
    count: u64,
    assumptions: Vec<Literal>,
    /// Made when they are first needed.
    children: Vec<Subtree>,
    only_solution: Option<Grid>,
}

impl Sampler {
    pub async fn new(model: Model, seed: u64, host: &Host) -> Self {
        let mut random = Rng::with_seed(seed);
        let method = match survey(&model, random.u64(..), default_nodes(&model)).await {
            Survey::Counted(count) => Method::Tree {
                root: Subtree { count, ..Subtree::default() },
                counter: Box::new(Solver::unread(model.clone())),
            },
            Survey::Uncounted(pilot) => {
                Method::Rejection { ceiling: ceiling(&pilot.weights), pilot }
            }
        };
        Self { search: Search::new(model, Some(random.u64(..)), host), random, method }
    }

    /// `None` if there is no solution.
    pub async fn next(&mut self) -> Option<Grid> {
        let Self { search, random, method } = self;
        match method {
            Method::Tree { root: Subtree { count: 0, .. }, .. } => None,
            Method::Tree { root, counter } => {
                root.solution(random.u64(..root.count), counter, search).await
            }
            Method::Rejection { pilot, ceiling } => match accepted_dive(pilot, *ceiling).await {
                Some(grid) => Some(grid),
                None => {
                    let mut fresh = Search::new(
                        search.solver.model().clone(),
                        Some(random.u64(..)),
                        &search.host,
                    );
                    fresh.next().await.then(|| fresh.solver.grid().clone())
                }
            },
        }
    }
}

impl Subtree {
    async fn solution(
        &mut self,
        mut index: u64,
        counter: &mut Solver,
        search: &mut Search,
    ) -> Option<Grid> {
        let (leaf, mut node) = (self.count.div_ceil(LEAVES), self);
        while node.count > leaf {
            if node.children.is_empty() {
                node.divide(counter, search).await?;
            }
            let mut holds_it = |child: &&mut Self| {
                index.checked_sub(child.count).map(|later| index = later).is_none()
            };
            node = node.children.iter_mut().find(&mut holds_it)?;
        }
        if node.only_solution.is_some() {
            return node.only_solution.clone();
        }
        search.assume(&node.assumptions).await;
        for _ in 0..=index {
            search.next().await.then_some(())?;
        }
        node.only_solution = (node.count == 1).then(|| search.solver.grid().clone());
        Some(search.solver.grid().clone())
    }

    async fn divide(&mut self, counter: &mut Solver, search: &mut Search) -> Option<()> {
        let pivot = pivot(search.propagate(&self.assumptions).await?)?;
        for bit in bits(pivot.values) {
            let assumptions =
                [&self.assumptions[..], &[Literal { values: 1 << bit, ..pivot }]].concat();
            let mut child = Self { assumptions, ..Self::default() };
            counter.assume(&child.assumptions);
            count_within(counter, u64::MAX, &mut child.count).await;
            self.children.push(child);
        }
        Some(())
    }
}

fn ceiling(weights: &[f64]) -> f64 {
    let moments = Moments::of_all(weights);
    let excess =
        |ceiling: f64| weights.iter().map(|weight| (weight - ceiling).max(0.0)).sum::<f64>();
    let mut multiples = (1..MOST_DIVES as u32).map(f64::from);
    let enough =
        multiples.find(|multiple| excess(multiple * moments.mean()) <= EXCESS * moments.sum);
    enough.unwrap_or(MOST_DIVES) * moments.mean()
}

/// If none is accepted in good time, one of those made is drawn by its weight. `None` if
/// none ended in a solution.
async fn accepted_dive(Pilot { diver, unit, .. }: &mut Pilot, ceiling: f64) -> Option<Grid> {
    let (unit, end) = ((*unit)?, diver.nodes + default_nodes(diver.model()) / 32);
    let (mut drawn, mut sum) = (None, 0.0);
    while diver.nodes < end {
        let Some((cells, weight)) = diver.dive().await else { continue };
        let weight = weight.over(unit);
        sum += weight;
        let is_accepted = diver.random.f64() * ceiling < weight;
        if is_accepted || diver.random.f64() * sum < weight {
            drawn = Some(cells);
        }
        if is_accepted {
            break;
        }
    }
    let (mut grid, heights) = (Grid::flat(diver.model().side()), diver.model().heights());
    grid.heights_mut()
        .iter_mut()
        .zip(drawn?)
        .for_each(|(cell, domain)| *cell = heights.first(domain));
    Some(grid)
}
