//! Estimates the count and draws samples, by random paths (dives) down the search tree.

mod dive;
mod estimate;
mod magnitude;
mod moments;
mod proposal;
mod sample;
mod splitting;
mod survey;
mod walk;

pub use estimate::estimate;
pub use magnitude::Magnitude;
pub use sample::sample;

use crate::model::Model;
use crate::solver::Solver;

/// The default effort in nodes, about a second's work. The cost of a node grows with the grid,
/// except on the fast path with only givens and counts.
fn default_nodes(model: &Model) -> u64 {
    let cells = model.cells().max(160) as u64;
    match (Solver::new(model.clone(), None).is_plain(), model.constraints().is_empty()) {
        (true, true) => 1_100_000,
        (true, false) => 750_000,
        (false, true) => 50_000_000 / cells,
        (false, false) => 30_000_000 / cells,
    }
}
