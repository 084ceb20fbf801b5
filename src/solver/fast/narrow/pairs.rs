//! Chooses a cell with two heights (a pair) to branch on, when no edge clue can guide the search.

use fearless_simd::SimdBase;

use super::board::{Board, Layout, MAX_SIDE, Square};
use crate::model::domain::bits;
use crate::solver::fast::lanes::{LANES, Lanes};

/// How much it is worth to remove one height from a cell, indexed by the size of its domain.
const STAKE: [u8; 16] = [0, 0, 6, 3, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0];

#[inline(always)]
fn lanes_with_a_pair<L: Lanes>(row: L) -> u64 {
    (row.rest() & row.rest().rest().vacant()).occupied().into()
}

/// The first cell with two heights. Any cell will do when most choices lead to solutions.
#[inline(always)]
pub fn first<L: Lanes>(board: &Board) -> Option<Square> {
    for (row, words) in board.iter().enumerate() {
        if let Some(lane) = bits(lanes_with_a_pair(L::load(words))).next() {
            return Some(Square { row, lane });
        }
    }
    None
}

/// Picks the pair whose rivals (peers that share a height) have the greatest total [`STAKE`].
#[inline(always)]
pub fn most_contested<L: Lanes>(board: &Board, layout: &Layout) -> Option<Square> {
    // Four rows are packed into one word, so that there are fewer loop exits to mispredict.
    let (mut pairs, mut stakes) = ([0; 3], [L::zero(); MAX_SIDE]);
    for (row, words) in board.iter().enumerate() {
        pairs[row / 4] |= lanes_with_a_pair(L::load(words)) << (row % 4 * LANES);
        stakes[row] = L::load(words).sizes().look_up(&STAKE);
    }
    let (mut most, mut best) = (0, None);
    for (word, &set) in pairs.iter().enumerate() {
        for bit in bits(set) {
            let square = Square { row: 4 * word + bit / LANES, lane: bit % LANES };
            let stake = stake_of(square, &stakes, board, layout.band);
            (most, best) = if stake > most { (stake, Some(square)) } else { (most, best) };
        }
    }
    best
}

/// The sum of the `stakes` of the cells that share a house and a height with `square`.
#[inline(always)]
fn stake_of<L: Lanes>(square: Square, stakes: &[L; MAX_SIDE], board: &Board, band: usize) -> u16 {
    let heights = L::splat(square.get(board));
    let (mut rivals, mut in_all_rows, mut in_band) = (*stakes, L::zero(), L::zero());
    for (rivals, words) in rivals.iter_mut().zip(board) {
        *rivals = rivals.where_any(L::load(words) & heights);
        in_all_rows = in_all_rows + *rivals;
    }
    for &rivals in &rivals[square.row / band * band..][..band] {
        in_band = in_band + rivals;
    }
    let in_column = in_all_rows.without(L::outside(1 << square.lane));
    let in_box = in_band.without(L::outside(15 << (square.lane & !3)));
    // In each lane, the largest of the three sums includes the others, so no cell counts twice.
    in_column.max(in_box).max(rivals[square.row]).into().reduce_sum()
}
