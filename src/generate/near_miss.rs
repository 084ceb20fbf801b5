//! A local search for a level that few puzzles have.
//!
//! With givens alone, about one stripped 9x9 in a hundred is hard, and two are extreme. So the
//! generator keeps the hardest puzzle that fell short, adds a few givens of its grid, and strips
//! that again. Such a try is cheaper than a new grid, and likelier to reach the level.

use super::levels::Hardness;
use super::orbits::Orbit;
use crate::puzzle::Clue;

/// How many givens a try adds. With a symmetry, each comes with its images (its orbit).
const ADDED_ORBITS: usize = 3;

/// The tries on one grid, before the generator takes a new one.
const TRIES_PER_GRID: u32 = 50;

#[derive(Default)]
pub struct NearMiss {
    /// The hardest puzzle on the current grid that was still too easy.
    best: Option<(Hardness, Vec<Clue>)>,
    tries: u32,
}

impl NearMiss {
    /// Records a puzzle that is too easy. It wins a tie with the best, so that the search moves on.
    pub fn offer(&mut self, hardness: Hardness, clues: Vec<Clue>) {
        if self.best.as_ref().is_none_or(|(best, _)| hardness >= *best) {
            self.best = Some((hardness, clues));
        }
    }

    pub fn is_beaten_by(&self, hardness: Hardness) -> bool {
        self.best.as_ref().is_none_or(|(best, _)| hardness > *best)
    }

    /// Whether the current grid gets another try. If not, its puzzle is forgotten.
    pub fn tries_again(&mut self) -> bool {
        self.tries += 1;
        let goes_on = self.best.is_some() && self.tries < TRIES_PER_GRID;
        if !goes_on {
            *self = Self::default();
        }
        goes_on
    }

    /// If there is a best puzzle, keeps only its `orbits` and a few more. Returns those removed.
    pub fn narrow(&self, orbits: &mut Vec<Orbit>) -> Vec<Orbit> {
        let Some((_, clues)) = &self.best else { return Vec::new() };
        let mut others = Vec::from_iter(orbits.extract_if(.., |orbit| !clues.contains(&orbit[0])));
        orbits.extend(others.drain(..ADDED_ORBITS.min(others.len())));
        others
    }
}
