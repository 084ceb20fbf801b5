//! The number of solutions, as the mean weight of many dives.

use super::dive::Diver;
use super::moments::Moments;
use super::survey::Survey;
use super::{Magnitude, default_nodes};
use crate::analysis::workers::in_parallel;
use crate::analysis::{Caller, Symmetry};
use crate::model::Model;

/// The dives are divided into this many parts, each with its own seed, however many threads run.
const PARTS: u64 = 8;

/// The least effective sample size for which the standard error is trusted. Below it, rare heavy
/// dives may be missing, so crude bounds are used.
const TRUSTED: f64 = 40.0;

/// An estimate of the number of families. A family is a set of solutions that differ only by
/// renaming heights, and its size is the product of `factors`.
pub struct Estimate {
    pub factors: Vec<u32>,
    /// The number of families that were counted, which is a lower bound.
    pub found: u64,
    /// Empty if `found` is exact. Otherwise the mean, and the ends of a 95% confidence interval,
    /// which errs on the wide side.
    pub about: Vec<Magnitude>,
}

pub async fn estimate(
    mut model: Model,
    seed: u64,
    nodes: Option<u64>,
    threads: usize,
    caller: &Caller,
) -> anyhow::Result<Estimate> {
    let nodes = nodes.unwrap_or(default_nodes(&model));
    let factors = Symmetry::break_in(&mut model, caller).await.factors();
    let survey = Survey::new(&model, seed, nodes, caller).await;
    let (mut diver, found) = (survey.diver, survey.found);
    if survey.has_counted_all {
        return Ok(Estimate { factors, found, about: Vec::new() });
    }
    // Without a solution in training, there is no unit in which to add up the parts' weights.
    let parts = if diver.unit.is_some() { 0..PARTS } else { 0..0 };
    let parts = parts.map(|_| measure(diver.sibling(), nodes / 4 * 3 / PARTS)).collect();
    // Only this thread can ask the caller.
    let threads = if caller.has_a_say(&model) { 1 } else { threads };
    let measured = in_parallel(parts, threads).await?;
    diver.moments = measured.into_iter().fold(Moments::default(), Moments::and);
    let (mean, effective) = (diver.mean(), diver.moments.effective());
    let (low, high) = if effective >= TRUSTED {
        // Rare heavy weights skew the mean, so the interval is wider than two standard errors.
        let error = (1.0 / effective - 1.0 / diver.moments.dives).max(0.0).sqrt();
        let factor = 1.0 + (2.0 + 30.0 / effective.sqrt()) * error;
        (mean.times(1.0 / factor), mean.times(factor))
    } else {
        // The lower bound is Markov's inequality. The upper is the product of the domains' sizes.
        let sizes = model.domains()[..model.cells()].iter().map(|each| each.count_ones().into());
        (mean.times(1.0 / 20.0), sizes.fold(Magnitude::new(1.0), Magnitude::times))
    };
    Ok(Estimate { factors, found, about: vec![mean, low, high] })
}

async fn measure(mut diver: Diver, nodes: u64) -> Moments {
    while diver.nodes < nodes {
        diver.dive().await;
    }
    diver.moments
}
