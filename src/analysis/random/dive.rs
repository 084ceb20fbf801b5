//! A dive: one random path down the search tree, after Knuth, "Estimating the efficiency of
//! backtrack programs" (1975).
//!
//! A dive that ends in a solution weighs the inverse of its probability, and any other weighs 0.
//! The mean weight is the number of solutions, however the choices are made. The closer the chance
//! of each choice is to its share of the solutions, the less the weights vary.

use fastrand::Rng;

use super::Magnitude;
use super::moments::Moments;
use super::proposal::Proposal;
use super::splitting::Splitting;
use crate::analysis::{Caller, Search};
use crate::model::{Literal, Model};
use crate::puzzle::Grid;
use crate::task::pause;

/// Training adds this many imaginary dives that confirm the current chances, to damp its changes.
const CAUTION: f64 = 8.0;

/// This fraction of the probability is spread evenly, so that no solution gets a huge weight.
const BLIND: f64 = 0.03;

#[derive(Clone, Copy)]
struct Choice {
    /// `cell * side + bit`, where `bit` is the position of the chosen height in a domain.
    index: usize,
    chance: f64,
    is_taken: bool,
}

/// A choice that a dive has put aside, to follow once its current path has ended.
struct Branch {
    /// The number of choices on the path before this one.
    depth: usize,
    literal: Literal,
    weight: Magnitude,
}

pub struct Diver {
    pub search: Search,
    random: Rng,
    proposal: Proposal,
    /// For each choice, a factor on its chance that training has learnt.
    merits: Vec<f64>,
    splitting: Splitting,
    /// All the choices that the last descent was offered.
    choices: Vec<Choice>,
    path: Vec<Literal>,
    branches: Vec<Branch>,
    pub nodes: u64,
    /// The unit of all weights, which the first dive that ends in a solution sets.
    pub unit: Option<Magnitude>,
    /// The statistics of the dives since the last round of training began.
    pub moments: Moments,
}

impl Diver {
    pub fn new(model: Model, seed: u64, caller: &Caller) -> Self {
        Self {
            proposal: Proposal::new(&model),
            merits: vec![1.0; model.cells() * model.side()],
            splitting: Splitting::default(),
            search: Search::new(model, None, caller),
            random: Rng::with_seed(seed),
            choices: Vec::new(),
            path: Vec::new(),
            branches: Vec::new(),
            nodes: 0,
            unit: None,
            moments: Moments::default(),
        }
    }

    /// A new diver with the same training and unit, and a seed drawn from this one.
    pub fn sibling(&mut self) -> Self {
        let fresh = Self::new(self.model().clone(), self.random.u64(..), &self.search.caller);
        let (merits, splitting) = (self.merits.clone(), self.splitting.clone());
        Self { merits, splitting, unit: self.unit, ..fresh }
    }

    pub fn model(&self) -> &Model {
        self.search.solver.model()
    }

    /// Makes one dive, and returns its solution and its weight in units. If the dive splits and
    /// reaches several solutions, one is drawn in proportion to its weight, and gets their sum.
    pub async fn dive(&mut self) -> Option<(Grid, f64)> {
        self.path.clear();
        self.splitting.begin_dive();
        let mut end = self.descend(Magnitude::new(1.0)).await;
        while let Some(Branch { depth, literal, weight }) = self.branches.pop() {
            self.path.splice(depth.., [literal]);
            let Some((grid, weight)) = self.descend(weight).await else { continue };
            end = Some(match end {
                None => (grid, weight),
                Some((drawn, total)) => {
                    let growth = 1.0 + weight.over(total);
                    let is_kept = self.random.f64() * growth < 1.0;
                    (if is_kept { drawn } else { grid }, total.times(growth))
                }
            });
        }
        let end = end.map(|(grid, weight)| (grid, weight.over(*self.unit.get_or_insert(weight))));
        self.moments.add(end.as_ref().map_or(0.0, |&(_, weight)| weight));
        end
    }

    /// The mean weight of the dives, which estimates the number of solutions.
    pub fn mean(&self) -> Magnitude {
        self.unit
            .unwrap_or(Magnitude::new(0.0))
            .times(self.moments.sum / self.moments.dives.max(1.0))
    }

    /// Continues a dive from the end of `path`, where its weight is `weight`.
    async fn descend(&mut self, mut weight: Magnitude) -> Option<(Grid, Magnitude)> {
        let side = self.model().side();
        let literal =
            |index: usize| Literal { variable: index / side, values: 1 << (index % side) };
        self.search.solver.assume(&self.path);
        self.choices.clear();
        loop {
            self.nodes += 1;
            if self.nodes.is_multiple_of(32) {
                pause().await;
            }
            self.search.settle().await.then_some(())?;
            let first = self.choices.len();
            self.search.solver.read_domains(&mut self.proposal.domains);
            self.proposal.offer(self.search.solver.model().houses(), |cell, bit, promise| {
                let index = cell * side + bit;
                let chance = self.merits[index] * promise;
                self.choices.push(Choice { index, chance, is_taken: false });
            });
            let offered = &mut self.choices[first..];
            let taken = if offered.is_empty() {
                let grid = self.model().heights().grid(&self.proposal.domains);
                return self.search.caller.confirms(&grid).await.then_some((grid, weight));
            } else if self.splitting.is_due(self.proposal.stage(side), weight, offered.len()) {
                let depth = self.path.len();
                let others = offered[1..].iter().map(|choice| literal(choice.index));
                self.branches.extend(others.map(|literal| Branch { depth, literal, weight }));
                offered[0]
            } else {
                let drawn = draw(offered, &mut self.random);
                weight = weight.times(1.0 / drawn.chance);
                drawn
            };
            self.path.push(literal(taken.index));
            self.search.solver.assume_too(literal(taken.index));
        }
    }

    /// Dives for about `nodes`, and learns where to split. If the model has many constraints, also
    /// fits `merits` to the solutions found (the cross-entropy method). With few constraints, that
    /// would fit noise.
    pub async fn train(&mut self, nodes: u64) {
        let (end, mut splitting) = (self.nodes.saturating_add(nodes), Splitting::default());
        let mut taken_and_offered = vec![(0.0, 0.0); self.merits.len()];
        (self.splitting, self.moments) = Default::default();
        while self.nodes < end {
            let weight = self.dive().await.map_or(0.0, |(_, weight)| weight);
            splitting.learn(&self.splitting, weight);
            for choice in &self.choices {
                let (taken, offered) = &mut taken_and_offered[choice.index];
                *taken += if choice.is_taken { weight } else { 0.0 };
                *offered += weight * choice.chance;
            }
        }
        self.splitting = splitting;
        if self.moments.sum > 0.0 && self.model().constraints().len() >= self.model().side() {
            let prior = CAUTION * self.moments.squares / self.moments.sum;
            for (merit, (taken, offered)) in self.merits.iter_mut().zip(taken_and_offered) {
                *merit *= (taken + prior) / (offered + prior);
            }
        }
    }
}

/// Normalises the chances, mixes in the even share [`BLIND`], and draws a choice by them.
fn draw(offered: &mut [Choice], random: &mut Rng) -> Choice {
    let total: f64 = offered.iter().map(|choice| choice.chance).sum();
    let blind = BLIND / offered.len() as f64;
    offered.iter_mut().for_each(|each| each.chance = each.chance / total * (1.0 - BLIND) + blind);
    let mut left = random.f64();
    let is_drawn = |choice: &Choice| {
        left -= choice.chance;
        left < 0.0
    };
    let drawn = offered.iter().position(is_drawn).unwrap_or(offered.len() - 1);
    offered[drawn].is_taken = true;
    offered[drawn]
}
