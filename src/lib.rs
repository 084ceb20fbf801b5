//! Skyscraper Sudoku as a native SWI-Prolog predicate.
//!
//! A call flows one way: term → [`puzzle::Puzzle`] → [`solver::Solutions`] →
//! [`puzzle::Grid`] → term. Only [`prolog`] knows of Prolog.

mod analysis;
mod packing;
#[allow(unsafe_code)]
mod prolog;
mod puzzle;
mod solver;
#[cfg(test)]
mod testing;
