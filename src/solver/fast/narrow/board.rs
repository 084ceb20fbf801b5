//! The board of the narrow kernel: the domains of a grid, with one vector for each row.
//!
//! The columns of a box share a group of four lanes, so that swapping lanes at distances 1 and 2
//! stays within the box. Lanes without a column are zero.

use crate::model::Houses;
use crate::model::domain::{Domain, up_to};
use crate::solver::fast::lanes::{LANES, Words};

pub const MAX_SIDE: usize = 9;

pub type Board = [Words; MAX_SIDE];

/// A cell's place on the board: the row's vector, and the lane within it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Square {
    pub row: usize,
    pub lane: usize,
}

impl Square {
    pub fn index(self) -> usize {
        self.row * LANES + self.lane
    }

    #[inline(always)]
    pub fn get(self, board: &Board) -> u16 {
        board[self.row].0[self.lane]
    }

    #[inline(always)]
    pub fn set(self, board: &mut Board, domain: u16) {
        board[self.row].0[self.lane] = domain;
    }

    /// Removes all but `heights` from the square's domain.
    #[inline(always)]
    pub fn keep(self, board: &mut Board, heights: u16) {
        board[self.row].0[self.lane] &= heights;
    }
}

#[derive(Default)]
pub struct Layout {
    pub side: usize,
    /// The number of rows in a box, or 1 if there are no boxes.
    pub band: usize,
    /// The lane of each column.
    pub lanes: [usize; MAX_SIDE],
    columns: [usize; LANES],
    /// A row that has every height in the lanes that hold a column, and zero in the others.
    pub full: Words,
}

impl Layout {
    /// `None` if the side is above [`MAX_SIDE`], or if the grid has parks.
    pub fn of(houses: &Houses) -> Option<Self> {
        let side = houses.side();
        (side <= MAX_SIDE && houses.parks() == 0).then_some(())?;
        let (band, width) = crate::solver::fast::box_size(houses).unwrap_or((1, side));
        let width = if band == 1 { 4 } else { width };
        let mut layout = Self { side, band, ..Self::default() };
        for column in 0..side {
            layout.lanes[column] = column / width * 4 + column % width;
            layout.columns[layout.lanes[column]] = column;
            layout.full.0[layout.lanes[column]] = up_to(side) as u16;
        }
        Some(layout)
    }

    /// The number of rows, columns and boxes on the board. They come first in the model's houses.
    pub fn houses(&self) -> usize {
        self.side * if self.band > 1 { 3 } else { 2 }
    }

    pub fn cell(&self, square: Square) -> usize {
        square.row * self.side + self.columns[square.lane]
    }

    pub fn square(&self, cell: usize) -> Square {
        Square { row: cell / self.side, lane: self.lanes[cell % self.side] }
    }

    pub fn board(&self, mut domains: impl Iterator<Item = Domain>) -> Board {
        let mut board = Board::default();
        for words in &mut board[..self.side] {
            for (&lane, domain) in self.lanes[..self.side].iter().zip(&mut domains) {
                words.0[lane] = domain as u16;
            }
        }
        board
    }

    /// Copies the domains of `board` to `domains`, in reading order.
    pub fn read_domains(&self, board: &Board, domains: &mut [Domain]) {
        for (words, row) in board.iter().zip(domains.chunks_exact_mut(self.side)) {
            for (&lane, domain) in self.lanes.iter().zip(row) {
                *domain = words.0[lane % LANES].into();
            }
        }
    }

    /// Updates `heights`, which were made from `previous`, to match the filled `board`. Only
    /// changed rows are written, because consecutive solutions share most of their rows.
    #[inline(always)]
    pub fn export_heights(&self, board: &Board, previous: &mut Board, heights: &mut [u8]) {
        let rows = heights.chunks_exact_mut(self.side);
        for ((words, previous), row) in board.iter().zip(previous).zip(rows) {
            if std::mem::replace(previous, *words) != *words {
                for (&lane, height) in self.lanes.iter().zip(row) {
                    *height = words.0[lane % LANES].trailing_zeros() as u8 + 1;
                }
            }
        }
    }
}
