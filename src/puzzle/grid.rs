//! A filled grid, and the clues that it gives.

use super::{Clue, Place};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid {
    side: usize,
    heights: Vec<u8>,
}

impl Grid {
    /// A grid of ones, to be overwritten.
    pub fn flat(side: usize) -> Self {
        Self { side, heights: vec![1; side * side] }
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn heights(&self) -> &[u8] {
        &self.heights
    }

    pub fn heights_mut(&mut self) -> &mut [u8] {
        &mut self.heights
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.heights.chunks_exact(self.side)
    }

    pub fn givens(&self) -> impl Iterator<Item = Clue> {
        self.heights.iter().enumerate().map(|(cell, &height)| Clue::Given { height, cell })
    }

    /// The heights that are seen from `place`, nearest first.
    pub fn seen(&self, place: Place) -> impl Iterator<Item = u8> {
        let mut tallest = 0;
        let line = place.cells(self.side).map(|cell| self.heights[cell]);
        line.filter(move |&height| {
            let shows = height > tallest;
            tallest = tallest.max(height);
            shows
        })
    }

    pub fn views(&self) -> impl Iterator<Item = Clue> {
        Place::all(self.side)
            .map(|place| Clue::View { visible: self.seen(place).count() as u8, place })
    }
}
