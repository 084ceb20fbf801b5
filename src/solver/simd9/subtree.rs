//! The largest subtree around the search that has given no solution yet.
//!
//! Backtracking can thrash for long below one bad choice. The work done in this
//! subtree tells when that may be happening, and its root is what to ask another
//! engine about.

use super::board::Board;
use super::lines::LineSet;

#[derive(Default)]
pub struct Subtree {
    pub root: Board,
    pub counted: LineSet,
    /// The number of open branches that lie outside it.
    pub depth: usize,
    pub work: usize,
    /// Differs from that of every subtree before it.
    pub serial: u64,
    /// Whether a solution in it is known.
    pub is_solvable: bool,
}

impl Subtree {
    #[inline(always)]
    pub fn move_to(&mut self, root: &Board, counted: LineSet, depth: usize) {
        let serial = self.serial + 1;
        *self = Self { root: *root, counted, depth, work: 0, serial, is_solvable: false };
    }
}
