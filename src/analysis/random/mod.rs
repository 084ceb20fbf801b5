//! Counts and samples where there are too many solutions to list, by random dives.

mod dive;
mod estimate;
mod magnitude;
mod sample;
mod survey;

pub use estimate::{Estimate, estimate};
pub use magnitude::Magnitude;
pub use sample::Sampler;

use crate::model::Model;

/// About a second's work.
pub fn default_nodes(model: &Model) -> u64 {
    40_000_000 / model.cells().max(81) as u64
}
