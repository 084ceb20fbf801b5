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
    /// `None` if `found` is exact. Otherwise the mean, and the ends of a 95% confidence interval,
    /// which errs on the wide side.
    pub about: Option<[Magnitude; 3]>,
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
    let Survey { counter, mut diver, unit, .. } = Survey::new(&model, seed, nodes, caller).await;
    if counter.is_done {
        return Ok(Estimate { factors, found: counter.found, about: None });
    }
    let mut moments = Moments::default();
    if let Some(unit) = unit {
        let parts = (0..PARTS).map(|_| measure(diver.sibling(), unit, nodes / 4 * 3 / PARTS));
        // Only this thread can ask the caller.
        let threads = if caller.has_a_say(&model) { 1 } else { threads };
        let measured = in_parallel(parts.collect(), threads, |_| false).await?;
        moments = measured.into_iter().fold(moments, Moments::and);
    }
    let mean = unit.unwrap_or(Magnitude::new(0.0)).times(moments.mean());
    let effective = moments.effective();
    let (low, high) = if effective >= TRUSTED {
        // Rare heavy weights skew the mean, so the interval is wider than two standard errors.
        let error = (1.0 / effective - 1.0 / moments.dives).max(0.0).sqrt();
        let factor = 1.0 + (2.0 + 30.0 / effective.sqrt()) * error;
        (mean.times(1.0 / factor), mean.times(factor))
    } else {
        // The lower bound is Markov's inequality. The upper is the product of the domains' sizes.
        let sizes =
            model.domains()[..model.cells()].iter().map(|domain| domain.count_ones().into());
        (mean.times(1.0 / 20.0), sizes.fold(Magnitude::new(1.0), Magnitude::times))
    };
    Ok(Estimate { factors, found: counter.found, about: Some([mean, low, high]) })
}

async fn measure(mut diver: Diver, unit: Magnitude, nodes: u64) -> Moments {
    let mut moments = Moments::default();
    while diver.nodes < nodes {
        moments.add(diver.dive().await.map_or(0.0, |(_, weight)| weight.over(unit)));
    }
    moments
}
