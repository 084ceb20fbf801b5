//! Questions about all the solutions of a problem, asked through the solver's
//! public face. Like the solver, each works in short steps that a caller may stop.

mod count;

pub use count::Count;
