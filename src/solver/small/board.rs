//! The domains of a small grid, a row to a vector.
//!
//! The columns of a box share a group of four lanes, so that exchanges over
//! distances 1 and 2 stay within the box. Lanes without a column are zero.

use super::lanes::{LANES, Words};
use crate::puzzle::Shape;
use crate::solver::heights::{Heights, up_to};

pub const MAX_SIDE: usize = 9;

pub type Board = [Words; MAX_SIDE];

/// Where a cell is on the board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub row: usize,
    pub lane: usize,
}

impl Spot {
    #[inline(always)]
    pub fn get(self, board: &Board) -> u16 {
        board[self.row].0[self.lane]
    }

    #[inline(always)]
    pub fn set(self, board: &mut Board, domain: u16) {
        board[self.row].0[self.lane] = domain;
    }
}

pub struct Layout {
    pub shape: Shape,
    pub side: usize,
    /// The lane of each column.
    pub lanes: [usize; MAX_SIDE],
    /// Every height in the lanes that hold a column.
    pub full: Words,
}

impl Layout {
    pub fn new(shape: Shape) -> Self {
        let side = shape.side();
        let width = if shape.has_boxes() { shape.box_width() } else { 4 };
        let mut layout = Self { shape, side, lanes: [0; MAX_SIDE], full: Words::default() };
        for column in 0..side {
            layout.lanes[column] = column / width * 4 + column % width;
            layout.full.0[layout.lanes[column]] = up_to(side) as u16;
        }
        layout
    }

    pub fn spot(&self, cell: usize) -> Spot {
        Spot { row: cell / self.side, lane: self.lanes[cell % self.side] }
    }

    pub fn board(&self, mut domains: impl Iterator<Item = Heights>) -> Board {
        let mut board = Board::default();
        for words in &mut board[..self.side] {
            for (&lane, domain) in self.lanes[..self.side].iter().zip(&mut domains) {
                words.0[lane] = domain as u16;
            }
        }
        board
    }

    /// Copies out the domains of `board`, in the order of the cells.
    pub fn export(&self, board: &Board, domains: &mut [Heights]) {
        for (cell, domain) in domains.iter_mut().enumerate() {
            *domain = self.spot(cell).get(board).into();
        }
    }

    /// Brings `heights`, which were made from `previous`, up to the filled `board`.
    /// Neighbouring solutions share most of their rows.
    #[inline(always)]
    pub fn export_heights(&self, board: &Board, previous: &mut Board, heights: &mut [u8]) {
        for ((words, previous), row) in
            board.iter().zip(previous).zip(heights.chunks_exact_mut(self.side))
        {
            if std::mem::replace(previous, *words) != *words {
                for (&lane, height) in self.lanes.iter().zip(row) {
                    *height = words.0[lane % LANES].trailing_zeros() as u8 + 1;
                }
            }
        }
    }
}
