//! The counts of subtrees already searched, for a caller that only counts.
//!
//! Below a fixpoint only the open cells matter, and the filled ones on lines
//! that are still counted. Where parts of a grid are independent, each way to
//! fill one part leaves the same rest, which is then counted once.

use super::board::Board;
use super::lanes::{LANES, Lanes, Words};
use super::lines::LineSet;

const SLOT_BITS: u32 = 10;

/// What decides the solutions below a node.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Rest {
    board: Board,
    counted: LineSet,
}

/// A subtree that is being searched.
struct Begun {
    rest: Rest,
    slot: usize,
    /// The number of alternatives outside it.
    depth: usize,
    found_before: u64,
}

pub struct Tallies {
    /// An empty slot matches no node, for a node has an open cell.
    known: Box<[(Rest, u64)]>,
    begun: Vec<Begun>,
}

impl Tallies {
    pub fn new() -> Self {
        Self {
            known: vec![Default::default(); 1 << SLOT_BITS].into(),
            begun: Vec::with_capacity(81),
        }
    }

    /// The number of solutions below this node, if it is known. If not, the
    /// node's subtree is taken to begin, after `found` solutions.
    #[inline(always)]
    pub fn look_up<L: Lanes>(
        &mut self,
        board: &Board,
        counted: LineSet,
        depth: usize,
        found: u64,
    ) -> Option<u64> {
        let lane_bits = L::load(&Words(std::array::from_fn(|lane| 1 << lane)));
        let is_idle_column = (L::splat((counted >> LANES) as u16) & lane_bits).vacant();
        let (mut rest, mut digest) = (Rest { board: *board, counted }, L::zero());
        for (row, words) in rest.board.iter_mut().enumerate() {
            let is_idle = is_idle_column & L::splat(((counted >> row & 1) as u16).wrapping_sub(1));
            let kept = L::load(words).without(is_idle & L::load(words).rest().vacant());
            digest = digest.times(L::splat(0x2f45)).plus(kept);
            *words = kept.words();
        }
        digest = digest.times(L::load(&Words(std::array::from_fn(|lane| {
            (lane as u16).wrapping_mul(0x9e36) | 1
        }))));
        let digest = digest.words().0.iter().fold(0_u16, |sum, &word| sum.wrapping_add(word));
        let slot = usize::from(digest.wrapping_mul(0x9e37) >> (16 - SLOT_BITS));

        let (known, count) = &self.known[slot];
        if *known == rest {
            return Some(*count);
        }
        self.begun.push(Begun { rest, slot, depth, found_before: found });
        None
    }

    /// Records the subtrees that end as the search takes the alternative at `index`.
    #[inline(always)]
    pub fn leave(&mut self, index: usize, found: u64) {
        while let Some(begun) = self.begun.pop_if(|begun| begun.depth > index) {
            self.known[begun.slot] = (begun.rest, found - begun.found_before);
        }
    }

    /// For subtrees that will not be searched whole.
    pub fn abandon(&mut self) {
        self.begun.clear();
    }
}
