//! What the user said: puzzles and filled grids, valid once constructed.
//!
//! Rows, columns and cells count from 0, cells row by row. Buildings have heights from 1.

mod clue;
mod grid;
pub mod logic;
mod shape;
mod turn;

pub use clue::{Clue, Direction, Label, Part, Place, Relation, Spot};
pub use grid::Grid;
pub use shape::{Heights, House, MAX_SIDE, Shape};
pub use turn::Turn;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    shape: Shape,
    clues: Vec<Clue>,
}

impl Puzzle {
    /// The clues must have been made for `shape`. The reader checks that for a user's.
    pub fn new(shape: Shape, clues: Vec<Clue>) -> Self {
        Self { shape, clues }
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The same shape with other clues.
    pub fn with(&self, clues: impl IntoIterator<Item = Clue>) -> Self {
        Self::new(self.shape.clone(), clues.into_iter().collect())
    }

    /// The same puzzle with only the first occurrence of each clue.
    pub fn without_repeats(&self) -> Self {
        let mut seen = std::collections::HashSet::with_capacity(self.clues.len().min(1000));
        self.with(self.clues.iter().filter(|&clue| seen.insert(clue)).cloned())
    }
}
