//! Questions about all the solutions of a puzzle, asked through the interface of the solver. Each
//! is a [task](crate::task) that its caller may stop.

mod caller;
mod candidates;
mod count;
mod deletion;
pub mod random;
mod search;
mod split;
mod subsets;
mod symmetry;
mod workers;

pub use caller::{Caller, Progress, Request};
pub use candidates::candidates;
pub use count::{count, unique};
pub use deletion::{Deletion, Known};
pub use search::Search;
pub use split::split;
pub use subsets::{conflict, minimize, redundant};
pub use symmetry::Symmetry;
