//! Clues, and the places on the edge from which the grid is seen.

use std::sync::Arc;

use crate::diagram::Diagram;

/// The edge on which a viewer stands. The variants are in alphabetical order.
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

    /// The number of this place's line. The rows are numbered first, then the columns.
    pub fn line(self, side: usize) -> usize {
        usize::from(self.index) + if self.from.looks_along_a_row() { 0 } else { side }
    }

    /// The row and column of the cell at `distance` from this place, where 0 is the nearest.
    pub fn row_and_column(self, side: usize, distance: usize) -> (usize, usize) {
        let along = if self.from.looks_backwards() { side - 1 - distance } else { distance };
        let across = usize::from(self.index);
        if self.from.looks_along_a_row() { (across, along) } else { (along, across) }
    }

    pub fn cell(self, side: usize, distance: usize) -> usize {
        let (row, column) = self.row_and_column(side, distance);
        row * side + column
    }

    /// The cells of this place's line, nearest first.
    pub fn cells(self, side: usize) -> impl Iterator<Item = usize> {
        (0..side).map(move |distance| self.cell(side, distance))
    }
}

/// Where a given or an edge clue can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Spot {
    Cell(usize),
    Edge(Place),
}

/// The caller's own encoding of a clue. The engine only compares it and hands it back.
pub type Label = Arc<[u8]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Relation {
    Different,
    /// The heights add up to this total.
    Total(u32),
    /// The heights all differ, and add up to this total.
    Cage(u32),
    Diagram(Arc<Diagram>),
    Not(Box<Relation>),
    /// All the parts of at least one branch hold. The relation's cells are those of all the parts.
    Any(Arc<[Vec<Part>]>),
}

/// A relation that a clue imposes on a list of cells. A cell may occur in the list more than once.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Part {
    pub cells: Box<[usize]>,
    pub relation: Relation,
}

/// Only givens and counts (`View`) are known by name. Other rules arrive as relations or diagrams.
///
/// `Parts` says that all of its parts hold. In a worked solution, `technique` names the steps that
/// use a part. `Edge` says that the diagram accepts the line, nearest cell first.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Clue {
    Parts { parts: Arc<[Part]>, technique: &'static str, label: Label },
    Given { height: u8, cell: usize },
    Edge { place: Place, diagram: Arc<Diagram>, label: Label },
    View { visible: u8, place: Place },
}

impl Clue {
    pub fn is_given(&self) -> bool {
        matches!(self, Self::Given { .. })
    }

    pub fn spot(&self) -> Option<Spot> {
        match *self {
            Self::Given { cell, .. } => Some(Spot::Cell(cell)),
            Self::Edge { place, .. } | Self::View { place, .. } => Some(Spot::Edge(place)),
            Self::Parts { .. } => None,
        }
    }

    pub fn parts(&self) -> &[Part] {
        match self {
            Self::Parts { parts, .. } => parts,
            Self::Given { .. } | Self::Edge { .. } | Self::View { .. } => &[],
        }
    }
}
