//! Skyscraper Sudoku as a native SWI-Prolog predicate.
//!
//! A call flows one way: term → [`puzzle::Puzzle`] → [`model::Model`] →
//! [`solver::Solver`] → [`puzzle::Grid`] → term. Only [`prolog`] knows about Prolog.

mod analysis;
mod diagram;
mod explain;
mod generate;
mod grading;
mod model;
mod packing;
mod prolog;
mod puzzle;
mod solver;
mod sources;
mod task;
#[cfg(test)]
mod testing;
mod user_constraints;
