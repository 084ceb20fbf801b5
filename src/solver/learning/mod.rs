//! The engine for large and for stubborn puzzles: conflict-driven learning on
//! bit-mask domains, with explanations made on demand, after Ohrimenko, Stuckey
//! and Codish, "Propagation via lazy clause generation" (2009).
//!
//! A literal says that a cell lies in a set of heights, so one kind of literal
//! serves for "equals", "differs" and "at least". A reason is a list of
//! literals that are false: sets of heights that their cells have lost.

mod agenda;
mod analyze;
mod branch;
mod clauses;
mod houses;
mod model;
mod narrowing;
mod places;
mod search;
mod trail;
mod views;
mod visibility;

pub use narrowing::Narrowing;
pub use search::Search;
