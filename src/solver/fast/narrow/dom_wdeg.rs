//! Chooses the cell to branch on, by a variant of dom/wdeg (domain size over weighted degree).
//!
//! Tall buildings decide what is seen. So a cell scores higher the taller its tallest height, the
//! smaller its domain, and the more conflicts its row and column have had. The conflicts of a line
//! count for more near its ends. Once no edge clue can be broken, `pairs.rs` chooses if it can.
//!
//! A cell whose choice failed comes first until it is filled, which quickly
//! undoes the choices that had no part in the failure: Lecoutre, Saïs, Tabary and
//! Vidal, "Reasoning from last conflict(s) in constraint programming" (2009).

use super::board::{Board, Layout, MAX_SIDE, Square};
use super::lines::LineSet;
use super::pairs;
use crate::model::domain::bits;
use crate::solver::fast::lanes::{LANES, Lanes, Words};

/// The score for a domain of n heights, at index n: about 200 / n^1.5, and 0 for a filled cell.
const FEW_HEIGHTS: [u8; 16] = [0, 0, 71, 38, 25, 18, 14, 11, 9, 7, 0, 0, 0, 0, 0, 0];

/// The score for a tallest height h, about 1.35^h. One table is for heights 2 to 5, one for 6 to 9.
const TALL_HEIGHT: [[u8; 16]; 2] = [by_highest_bit([2, 3, 4, 5]), by_highest_bit([7, 9, 12, 16])];

/// The score for a cell's distance from the nearer end of a line: about 8 / (distance + 1)^0.6.
const NEAR_AN_END: [u16; 5] = [8, 5, 4, 3, 3];

/// The cap on a line's weight. It keeps a score within 16 bits: 71 * 16 / 16 * (8 + 8) * 115 / 2.
const MAX_WEIGHT: u16 = 115;

const FIRST_WEIGHT: u16 = 4;

const fn by_highest_bit([a, b, c, d]: [u8; 4]) -> [u8; 16] {
    [0, a, b, b, c, c, c, c, d, d, d, d, d, d, d, d]
}

#[derive(Default)]
pub struct DomWdeg {
    /// The conflict weights of the rows, and of the columns. A column uses its lane on the board.
    weights: [Words; 2],
    /// The [`NEAR_AN_END`] score of each row and column, laid out like `weights`.
    nearness: [Words; 2],
    pub last_choice: Square,
    last_conflict: Option<Square>,
}

impl DomWdeg {
    pub fn new(layout: &Layout) -> Self {
        let mut nearness = [Words::default(); 2];
        for (index, &lane) in layout.lanes[..layout.side].iter().enumerate() {
            nearness[0].0[index] = NEAR_AN_END[index.min(layout.side - 1 - index)];
            nearness[1].0[lane] = nearness[0].0[index];
        }
        Self { nearness, weights: [Words([FIRST_WEIGHT; LANES]); 2], ..Self::default() }
    }

    /// Begins a question, in which the conflicts of the previous one count half as much.
    pub fn fade(&mut self) {
        self.weights = self.weights.map(|words| words.map(|weight| (weight + FIRST_WEIGHT) / 2));
        self.last_conflict = None;
    }

    #[inline(always)]
    pub fn blame_last_choice(&mut self) {
        self.last_conflict.get_or_insert(self.last_choice);
    }

    #[inline(always)]
    pub fn blame_lines(&mut self, lines: LineSet) {
        for line in bits(lines.into()) {
            let weight = &mut self.weights[line / LANES].0[line % LANES];
            *weight += 1;
            if *weight == MAX_WEIGHT {
                self.weights = self.weights.map(|words| words.map(|weight| weight.div_ceil(2)));
            }
        }
    }

    /// Picks an open cell, which must exist. `counted` has the lines whose clues can still be
    /// broken, and `found` is the number of solutions so far.
    #[inline(always)]
    pub fn choose<L: Lanes>(
        &mut self,
        board: &Board,
        counted: LineSet,
        found: u64,
        layout: &Layout,
    ) -> Square {
        self.last_conflict =
            self.last_conflict.filter(|square| !square.get(board).is_power_of_two());
        let urgent = match self.last_conflict {
            None if counted == 0 && found > 1 => pairs::first::<L>(board),
            None if counted == 0 => pairs::most_contested::<L>(board, layout),
            square => square,
        };
        self.last_choice = match urgent {
            Some(square) => square,
            None => self.best::<L>(board, counted),
        };
        self.last_choice
    }

    #[inline(always)]
    fn best<L: Lanes>(&self, board: &Board, counted: LineSet) -> Square {
        let row_weights = weights::<L>(&self.weights[0], counted as u16).words();
        let column_weights = weights::<L>(&self.weights[1], (counted >> LANES) as u16);
        let (mut scores, mut best) = ([L::zero(); MAX_SIDE], L::zero());
        for (row, score) in scores.iter_mut().enumerate() {
            let of_column = column_weights * L::splat(self.nearness[0].0[row]);
            let of_row = L::splat(row_weights.0[row]) * L::load(&self.nearness[1]);
            let weight = (of_column + of_row) >> 1;
            *score = appeal(L::load(&board[row]), counted != 0) * weight;
            best = best.max(*score);
        }
        best = best.max(best.exchanged::<1>());
        best = best.max(best.exchanged::<2>());
        best = best.max(best.exchanged::<4>());
        best = best.max(best.exchanged::<8>());
        for (row, score) in scores.iter().enumerate() {
            if let Some(lane) = bits(score.equals(best).occupied().into()).next() {
                return Square { row, lane };
            }
        }
        unreachable!("some cell has the best score")
    }
}

/// The weights of the rows or of the columns. A line whose clues can no longer be broken weighs 1.
#[inline(always)]
fn weights<L: Lanes>(learnt: &Words, counted: u16) -> L {
    L::load(learnt).without(L::outside(counted)).max(L::splat(1))
}

/// The score that a cell gets from its domain: 1 to 71 for an open cell, and 0 for any other.
#[inline(always)]
fn appeal<L: Lanes>(domains: L, favours_tall: bool) -> L {
    let few = domains.sizes().look_up(&FEW_HEIGHTS);
    if !favours_tall {
        return few;
    }
    let (low, high) = (domains >> 1 & L::splat(15), domains >> 5);
    let tall = low.look_up(&TALL_HEIGHT[0]).max(high.look_up(&TALL_HEIGHT[1]));
    (few * tall) >> 4
}
