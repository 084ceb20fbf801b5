//! Givens and edge clues.

use super::Shape;

/// The edge on which a viewer stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn looks_along_a_row(self) -> bool {
        matches!(self, Self::East | Self::West)
    }

    /// Whether the viewer meets the cells against reading order.
    pub fn looks_backwards(self) -> bool {
        matches!(self, Self::East | Self::South)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clue {
    Given { height: u8, row: u8, column: u8 },
    View { visible: u8, from: Direction, index: u8 },
}

/// One of the numbers in a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Height,
    Row,
    Column,
    Visible,
}

/// A number, as people write it, that is not between 1 and the side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfRange;

impl Field {
    /// What the index of an edge clue counts.
    pub fn index_from(direction: Direction) -> Self {
        if direction.looks_along_a_row() { Self::Row } else { Self::Column }
    }

    /// The value that a [`Clue`] holds for a number as people write it.
    pub fn value(self, written: i64, shape: Shape) -> Result<u8, OutOfRange> {
        if !(1..=shape.side() as i64).contains(&written) {
            return Err(OutOfRange);
        }
        Ok(match self {
            Self::Height | Self::Visible => written as u8,
            Self::Row | Self::Column => written as u8 - 1,
        })
    }
}

impl Clue {
    pub(super) fn fits(self, shape: Shape) -> bool {
        let side = shape.side() as u8;
        match self {
            Self::Given { height, row, column } => {
                (1..=side).contains(&height) && row < side && column < side
            }
            Self::View { visible, index, .. } => (1..=side).contains(&visible) && index < side,
        }
    }
}
