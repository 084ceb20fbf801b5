//! The wide kernel's board: a vector for each row and a lane for each column. Spare lanes are zero.

use std::array::from_fn;

use super::houses::Boxes;
use super::lines::{self, Ends};
use crate::model::Domain;
use crate::model::constraints::View;
use crate::model::domain::up_to;
use crate::solver::fast::lanes::{LANES, Lanes, Words};
use crate::solver::fast::search::Fixpoint;

pub type Board = [Words; LANES];

#[inline(always)]
pub fn load<L: Lanes>(board: &Board) -> [L; LANES] {
    let mut rows = [L::zero(); LANES];
    for (row, words) in rows.iter_mut().zip(board) {
        *row = L::load(words);
    }
    rows
}

/// The masks and tables of the boxes and edge counts, which stay fixed during a search. `boxes` and
/// `ends` have one entry for the board as it is, and one for the board transposed.
pub struct Geometry {
    pub side: usize,
    pub boxes: [Boxes; 2],
    ends: [[Ends; 2]; 2],
    full: Words,
}

impl Geometry {
    /// A box has `height` rows and `width` columns. Without boxes, they are 1 and the side.
    pub fn new(height: usize, width: usize) -> Self {
        let side = height * width;
        let boxes = if height == 1 {
            [Boxes::new(side, 1); 2]
        } else {
            [Boxes::new(height, width), Boxes::new(width, height)]
        };
        let full = Words(from_fn(|lane| if lane < side { up_to(side) as u16 } else { 0 }));
        Self { side, boxes, ends: Default::default(), full }
    }

    /// Sets the edge counts to those that `domains` allow for each of `views`.
    pub fn count(&mut self, views: &[View], domains: &[Domain]) {
        let mut counts = [[[up_to(self.side); LANES]; 2]; 2];
        for View { place, count, .. } in views {
            let (turn, end) = (place.from.looks_along_a_row(), place.from.looks_backwards());
            counts[usize::from(turn)][usize::from(end)][usize::from(place.index)] &=
                domains[*count];
        }
        self.ends = counts.map(|pair| pair.map(|counts| Ends::new(counts, self.side)));
    }

    /// Filters the houses to a fixpoint before each pass over the counts of the columns or rows.
    #[inline(always)]
    pub fn propagate<L: Lanes>(&self, board: &mut Board) -> Fixpoint {
        L::compiled(
            #[inline(always)]
            || self.fixpoint::<L>(board).unwrap_or(Fixpoint::Conflict),
        )
    }

    /// `turn` is 1 while the board is transposed, and `due` is the orientation whose counts come
    /// next. The `calm_` counters count passes in a row that removed nothing. `None` is a conflict.
    #[inline(always)]
    fn fixpoint<L: Lanes>(&self, board: &mut Board) -> Option<Fixpoint> {
        let (mut rows, full) = (load::<L>(board), L::load(&self.full));
        let (mut turn, mut due, mut calm_houses, mut calm_lines) = (0, 0, 0, 0);
        while calm_lines < 2 {
            if calm_houses < 2 {
                calm_houses =
                    if self.boxes[turn].filter(&mut rows, full)? { 0 } else { calm_houses + 1 };
            }
            if calm_houses == 2 && turn == due {
                due ^= 1;
                calm_lines += 1;
                if lines::filter(&mut rows, self.side, &self.ends[turn]) {
                    (calm_houses, calm_lines) = (0, 0);
                    continue;
                }
            }
            if calm_lines < 2 || turn == 1 {
                L::transpose(&mut rows);
                turn ^= 1;
            }
        }
        let mut open = L::zero();
        for (words, row) in board.iter_mut().zip(rows) {
            (*words, open) = (row.words(), open | row.rest());
        }
        Some(if open.is_zero() { Fixpoint::Filled } else { Fixpoint::Open })
    }
}
