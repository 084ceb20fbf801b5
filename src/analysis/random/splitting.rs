//! Splitting, as in rare-event simulation: at some nodes a dive follows all its choices, not one.
//!
//! A dive splits where it is far heavier than usual at its stage (how full the grid is). Splitting
//! keeps the mean weight, and breaks up the rare huge weights that would decide an estimate.

use super::Magnitude;

/// A dive splits when its weight exceeds the usual one by this many powers of two.
const EXCESS_BITS: f64 = 2.0;

/// A dive may split off one branch per this many training dives, which bounds the dive's cost.
const DIVES_PER_BRANCH: usize = 16;

/// The usual weight at each stage. No dive splits until [`Self::learn`] has been called.
#[derive(Clone, Default)]
pub struct Splitting {
    stages: Vec<Stage>,
    dives_learnt: usize,
    /// The number of branches that the current dive has split off.
    branches: usize,
    /// For each node of the current dive, the stage and the logarithm of the weight.
    trace: Vec<(usize, f64)>,
}

/// Two sums, whose ratio is the usual logarithm of a dive's weight at one stage. That ratio is a
/// mean over the training dives, in which each counts by its final weight.
#[derive(Clone, Default)]
struct Stage {
    weighted_logarithms: f64,
    weights: f64,
}

impl Splitting {
    pub fn begin_dive(&mut self) {
        self.branches = 0;
        self.trace.clear();
    }

    /// Whether to follow all the `choices` of the next node.
    pub fn is_due(&mut self, stage: usize, weight: Magnitude, choices: usize) -> bool {
        let logarithm = weight.rough_logarithm();
        self.trace.push((stage, logarithm));
        let is_heavy =
            |usual: &Stage| (logarithm - EXCESS_BITS) * usual.weights > usual.weighted_logarithms;
        let is_due = self.stages.get(stage).is_some_and(is_heavy)
            && self.branches + choices <= self.dives_learnt / DIVES_PER_BRANCH;
        self.branches += if is_due { choices - 1 } else { 0 };
        is_due
    }

    /// Learns from the last dive of `other`, which did not split and ended with `weight`.
    pub fn learn(&mut self, other: &Self, weight: f64) {
        self.dives_learnt += 1;
        for &(stage, logarithm) in &other.trace {
            self.stages.resize(self.stages.len().max(stage + 1), Stage::default());
            self.stages[stage].weighted_logarithms += weight * logarithm;
            self.stages[stage].weights += weight;
        }
    }
}
