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

/// About a second's work. A node costs less without constraints, and most so on a small grid.
pub fn default_nodes(model: &Model) -> u64 {
    let work = match (model.constraints().len(), model.side()) {
        (0, ..=9) => 90_000_000,
        (0, _) => 50_000_000,
        _ => 40_000_000,
    };
    work / model.cells().max(81) as u64
}
