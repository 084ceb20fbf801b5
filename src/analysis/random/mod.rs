//! Counts and samples where there are too many solutions to list, by random dives.

mod dive;
mod estimate;
mod magnitude;
mod moments;
mod proposal;
mod sample;
mod splitting;
mod survey;
mod walk;

pub use estimate::{Estimate, estimate};
pub use magnitude::Magnitude;
pub use sample::Sampler;

use crate::model::Model;
use crate::solver::Solver;

/// The default effort in nodes, about a second's work. Unless the search is on the fast path
/// without a variant's rules, the cost of a node grows with the grid.
fn default_nodes(model: &Model) -> u64 {
    let cells = model.cells().max(160) as u64;
    match (Solver::new(model.clone(), None).is_plain(), model.constraints().is_empty()) {
        (true, true) => 1_100_000,
        (true, false) => 750_000,
        (false, true) => 50_000_000 / cells,
        (false, false) => 30_000_000 / cells,
    }
}
