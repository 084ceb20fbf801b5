//! Enumerates without search once no edge clue can be broken and every open cell has two heights.
//!
//! At such a fixpoint, each unplaced height has two places in each house. So one choice fills a
//! whole group of cells and affects no other, and the opposite choice flips every cell of the group
//! to its other height. One dive finds the groups. All the solutions then follow by flipping one
//! group at a time, in Gray code order.

use super::board::Board;
use crate::solver::fast::lanes::Lanes;

#[derive(Default)]
pub struct Flips {
    /// For each group, both heights of each of its cells.
    groups: Vec<Board>,
    /// The number of solutions still to come.
    left: u32,
    /// The board before the latest choice, while the group that this choice fills is not yet known.
    before: Option<Board>,
}

#[inline(always)]
pub fn has_only_pairs<L: Lanes>(board: &Board) -> bool {
    let mut third = L::zero();
    for words in board {
        third = third | L::load(words).rest().rest();
    }
    third.is_zero()
}

impl Flips {
    pub fn is_done(&self) -> bool {
        self.left == 0
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.groups.clear();
        (self.left, self.before) = (0, None);
    }

    /// Returns the number of solutions left, including the current one, and marks them as done.
    #[inline(always)]
    pub fn take_count(&mut self) -> u64 {
        u64::from(std::mem::take(&mut self.left)) + 1
    }

    /// Notes that a choice is about to be made on `board`. Flipping will give its opposite.
    #[inline(always)]
    pub fn begin_group(&mut self, board: &Board) {
        self.before = Some(*board);
    }

    pub fn is_collecting(&self) -> bool {
        self.before.is_some()
    }

    /// Adds the group of cells that the choice filled, if [`Self::begin_group`] was called for it.
    #[inline(always)]
    pub fn end_group<L: Lanes>(&mut self, after: &Board) {
        let Some(mut before) = self.before.take() else { return };
        for (before, after) in before.iter_mut().zip(after) {
            *before = L::load(before).without(L::load(before).equals(L::load(after))).words();
        }
        self.groups.push(before);
        self.left = 2 * self.left + 1;
    }

    /// Turns the solution on `board` into the next one, which must exist.
    #[inline(always)]
    pub fn flip<L: Lanes>(&mut self, board: &mut Board) {
        let flipped = &self.groups[self.left.trailing_zeros() as usize];
        for (words, group) in board.iter_mut().zip(flipped) {
            *words = (L::load(words) ^ L::load(group)).words();
        }
        self.left -= 1;
    }
}
