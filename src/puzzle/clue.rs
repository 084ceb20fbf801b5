//! Clues, and the places on the edge from which the grid is seen.

use super::Shape;

/// The edge on which a viewer stands. The order is that of their letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    East,
    North,
    South,
    West,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::South, Self::West];

    pub fn looks_along_a_row(self) -> bool {
        matches!(self, Self::East | Self::West)
    }

    /// Whether the viewer meets the cells against reading order.
    pub fn looks_backwards(self) -> bool {
        matches!(self, Self::East | Self::South)
    }
}

/// One end of a row or column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub from: Direction,
    pub index: u8,
}

impl Place {
    /// Both ends of each row, then of each column.
    pub fn all(side: usize) -> impl Iterator<Item = Self> {
        use Direction::*;
        [[West, East], [North, South]].into_iter().flat_map(move |ends| {
            (0..side as u8).flat_map(move |index| ends.map(|from| Self { from, index }))
        })
    }

    /// The rows are numbered first, then the columns.
    pub fn line(self, side: usize) -> usize {
        usize::from(self.index) + if self.from.looks_along_a_row() { 0 } else { side }
    }

    /// Of the cell that is this many steps behind the nearest.
    pub fn row_and_column(self, side: usize, distance: usize) -> (usize, usize) {
        let along = if self.from.looks_backwards() { side - 1 - distance } else { distance };
        let across = usize::from(self.index);
        if self.from.looks_along_a_row() { (across, along) } else { (along, across) }
    }

    pub fn cell(self, side: usize, distance: usize) -> usize {
        let (row, column) = self.row_and_column(side, distance);
        row * side + column
    }

    /// Nearest first.
    pub fn cells(self, side: usize) -> impl Iterator<Item = usize> {
        (0..side).map(move |distance| self.cell(side, distance))
    }
}

/// Where a number can be printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Spot {
    Cell(usize),
    Edge(Place),
}

/// Lists are as the user wrote them. The kinds are in the standard order of their terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Clue {
    Increasing { cells: Box<[usize]> },
    Cage { total: u32, cells: Box<[usize]> },
    Given { height: u8, cell: usize },
    OneOf { heights: Box<[u8]>, cell: usize },
    Sum { total: u32, place: Place },
    View { visible: u8, place: Place },
}

impl Clue {
    pub fn is_given(&self) -> bool {
        matches!(self, Self::Given { .. })
    }

    pub fn spot(&self) -> Option<Spot> {
        match *self {
            Self::Given { cell, .. } => Some(Spot::Cell(cell)),
            Self::Sum { place, .. } | Self::View { place, .. } => Some(Spot::Edge(place)),
            _ => None,
        }
    }

    pub(super) fn fits(&self, shape: &Shape) -> bool {
        let is_height = |height: &u8| shape.heights().range().contains(height);
        let is_cell = |cell: &usize| *cell < shape.cells();
        let is_place = |place: &Place| usize::from(place.index) < shape.side();
        match self {
            Self::Increasing { cells } | Self::Cage { cells, .. } => cells.iter().all(is_cell),
            Self::Given { height, cell } => is_height(height) && is_cell(cell),
            Self::OneOf { heights, cell } => heights.iter().all(is_height) && is_cell(cell),
            Self::Sum { place, .. } => is_place(place),
            Self::View { visible, place } => *visible > 0 && is_height(visible) && is_place(place),
        }
    }
}
