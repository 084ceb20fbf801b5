//! The houses as data: sets of cells that hold each building once, and else parks.
//!
//! The rows come first and then the columns, each in reading order. Nothing else
//! is assumed of them.

use super::Domain;
use crate::puzzle::{Heights, Shape};

/// A row, a column, a box and both diagonals.
const MOST_HOUSES_OF_A_CELL: usize = 5;

/// A cell's place in one of its houses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Incidence {
    house: u8,
    position: u8,
}

impl Incidence {
    #[inline(always)]
    pub fn house(self) -> usize {
        self.house.into()
    }

    #[inline(always)]
    pub fn position(self) -> usize {
        self.position.into()
    }
}

#[derive(Debug)]
pub struct Houses {
    side: usize,
    heights: Heights,
    /// `side` cells to a house.
    cells: Vec<u16>,
    /// For each cell, the number of its houses and its place in each.
    incidences: Vec<(u8, [Incidence; MOST_HOUSES_OF_A_CELL])>,
}

impl Houses {
    pub(super) fn new(shape: &Shape) -> Self {
        let (side, cells) = (shape.side(), shape.houses());
        let mut incidences = vec![(0, [Incidence::default(); MOST_HOUSES_OF_A_CELL]); side * side];
        for (house, members) in (0..).zip(cells.chunks_exact(side)) {
            for (position, &cell) in (0..).zip(members) {
                let (count, list) = &mut incidences[usize::from(cell)];
                list[usize::from(*count)] = Incidence { house, position };
                *count += 1;
            }
        }
        Self { side, heights: shape.heights(), cells, incidences }
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn heights(&self) -> Heights {
        self.heights
    }

    /// In each house.
    pub fn parks(&self) -> usize {
        self.side - usize::from(self.heights.tallest)
    }

    /// The heights that a house holds once: all, unless it has several parks.
    pub fn unrepeated(&self) -> Domain {
        self.heights.all() & !Domain::from(self.parks() > 1)
    }

    pub fn count(&self) -> usize {
        self.cells.len() / self.side
    }

    #[inline(always)]
    pub fn cells(&self, house: usize) -> &[u16] {
        &self.cells[house * self.side..][..self.side]
    }

    #[inline(always)]
    pub fn cell(&self, house: usize, position: usize) -> usize {
        self.cells[house * self.side + position].into()
    }

    /// The houses of a variable: none unless it is a cell.
    #[inline(always)]
    pub fn of(&self, variable: usize) -> &[Incidence] {
        self.incidences.get(variable).map_or(&[], |(count, list)| &list[..usize::from(*count)])
    }

    pub fn contains(&self, house: usize, variable: usize) -> bool {
        self.of(variable).iter().any(|incidence| incidence.house() == house)
    }

    /// Whether some house has both, and so they differ.
    pub fn keep_apart(&self, first: usize, second: usize) -> bool {
        self.parks() <= 1
            && self.of(first).iter().any(|incidence| self.contains(incidence.house(), second))
    }
}
