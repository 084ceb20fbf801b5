//! What each kind of clue means in a model.
//!
//! Each clue is one literal. So a question can assume a clue, leave it out or
//! deny it, and what the solver learns meanwhile stays true.

use super::constraints::View;
use super::domain::only;
use super::{Literal, Model};
use crate::puzzle::{Clue, MAX_SIDE, Place, Puzzle};

impl Model {
    /// Every clue holds.
    pub fn new(puzzle: &Puzzle) -> Self {
        let (mut model, clues) = Self::with_optional_clues(puzzle);
        clues.into_iter().for_each(|clue| model.require(clue));
        model
    }

    /// No clue holds. With it comes, for each clue, the literal that says it does.
    pub fn with_optional_clues(puzzle: &Puzzle) -> (Self, Vec<Literal>) {
        let mut model = Self::blank(puzzle.shape());
        let counts = model.count_views(puzzle.clues());
        let literal = |clue: &Clue| match *clue {
            Clue::Given { height, cell } => Literal { variable: cell, values: only(height.into()) },
            Clue::View { visible, place } => Literal {
                variable: counts[place.from as usize][usize::from(place.index)].into(),
                values: only(visible.into()),
            },
        };
        (model, puzzle.clues().iter().map(literal).collect())
    }

    /// Adds a variable for the count at each place that has a clue. Returns them
    /// by direction and index.
    fn count_views(&mut self, clues: &[Clue]) -> [[u16; MAX_SIDE]; 4] {
        let (side, mut counts) = (self.side(), [[0; MAX_SIDE]; 4]);
        for clue in clues {
            if let Clue::View { place, .. } = clue {
                counts[place.from as usize][usize::from(place.index)] = 1;
            }
        }
        for place in Place::all(side) {
            let slot = &mut counts[place.from as usize][usize::from(place.index)];
            if *slot != 0 {
                let count = self.add_variable(side);
                self.post(View::new(place, side, count));
                *slot = count as u16;
            }
        }
        counts
    }
}
