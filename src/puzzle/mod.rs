//! Puzzles and filled grids: valid once constructed, and ignorant of solving.
//!
//! Rows, columns and cells count from 0, cells row by row. Heights count from 1.

mod clue;
mod shape;

pub use clue::{Clue, Direction, Field};
pub use shape::{MAX_SIDE, Shape};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    shape: Shape,
    clues: Vec<Clue>,
}

impl Puzzle {
    /// # Panics
    /// If a clue was made for a larger shape.
    pub fn new(shape: Shape, clues: Vec<Clue>) -> Self {
        assert!(clues.iter().all(|clue| clue.fits(shape)));
        Self { shape, clues }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }
}

/// A height for each cell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid {
    side: usize,
    heights: Vec<u8>,
}

impl Grid {
    /// A grid of ones, to be overwritten.
    pub fn flat(shape: Shape) -> Self {
        Self { side: shape.side(), heights: vec![1; shape.cells()] }
    }

    pub fn heights_mut(&mut self) -> &mut [u8] {
        &mut self.heights
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.heights.chunks_exact(self.side)
    }
}
