//! A cache of the solution counts of searched subtrees, for a caller that only counts.
//!
//! The count below a fixpoint depends only on its residue: the open cells, and the filled cells on
//! lines whose clues could still be broken. Where parts of a grid are independent, each way to fill
//! one part leaves the same residue, which is then counted only once.

use super::board::Board;
use super::lines::LineSet;
use crate::solver::fast::lanes::{LANES, Lanes, Words};

const SLOT_BITS: u32 = 10;

/// The part of a node that determines how many solutions lie below it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Residue {
    board: Board,
    counted: LineSet,
}

/// A subtree that is being searched.
struct OpenSubtree {
    residue: Residue,
    slot: usize,
    /// The number of open branches outside the subtree.
    depth: usize,
    found_before: u64,
}

pub struct CountCache {
    /// Residues and their counts. An empty slot matches no node, because a node has an open cell.
    known: Box<[(Residue, u64)]>,
    open: Vec<OpenSubtree>,
}

impl CountCache {
    pub fn new() -> Self {
        let known = vec![Default::default(); 1 << SLOT_BITS].into();
        Self { known, open: Vec::with_capacity(81) }
    }

    /// The number of solutions below this node, if it is cached. If not, starts counting the node's
    /// subtree, with `found` as the number of solutions before it.
    #[inline(always)]
    pub fn look_up<L: Lanes>(
        &mut self,
        board: &Board,
        counted: LineSet,
        depth: usize,
        found: u64,
    ) -> Option<u64> {
        let is_idle_column = L::outside((counted >> LANES) as u16);
        let (mut residue, mut digest) = (Residue { board: *board, counted }, L::zero());
        for (row, words) in residue.board.iter_mut().enumerate() {
            let is_idle = is_idle_column & L::splat(((counted >> row & 1) as u16).wrapping_sub(1));
            let kept = L::load(words).without(is_idle & L::load(words).rest().vacant());
            digest = digest * L::splat(0x2f45) + kept;
            *words = kept.words();
        }
        let factors = Words(std::array::from_fn(|lane| (lane as u16).wrapping_mul(0x9e36) | 1));
        digest = digest * L::load(&factors);
        let digest = digest.words().0.iter().fold(0_u16, |sum, &word| sum.wrapping_add(word));
        let slot = usize::from(digest.wrapping_mul(0x9e37) >> (16 - SLOT_BITS));

        let (known, count) = &self.known[slot];
        if *known == residue {
            return Some(*count);
        }
        self.open.push(OpenSubtree { residue, slot, depth, found_before: found });
        None
    }

    /// Records the subtrees that end as the search resumes the branch at `index` of its stack.
    #[inline(always)]
    pub fn leave(&mut self, index: usize, found: u64) {
        while let Some(subtree) = self.open.pop_if(|subtree| subtree.depth > index) {
            self.known[subtree.slot] = (subtree.residue, found - subtree.found_before);
        }
    }

    /// Stops counting the open subtrees, because parts of them will not be searched.
    pub fn abandon(&mut self) {
        self.open.clear();
    }
}
