//! A random walk among the solutions that, in the long run, visits each equally often.
//!
//! The walk is a block Gibbs sampler. A move frees some cells, and draws one of the ways to fill
//! them again. Each way would have freed the same cells, so a move is as likely as its reverse.

use fastrand::Rng;

use crate::analysis::{Caller, Search};
use crate::model::Model;
use crate::model::domain::literals;
use crate::puzzle::Grid;

/// Tuning aims at `FEWEST_WAYS` to `MOST_WAYS` ways to refill a block. A move with more is skipped.
const FEWEST_WAYS: u32 = 4;
const MOST_WAYS: u32 = 40;

/// A move is also skipped if finding the next way to refill its cells takes more nodes than this.
const MOST_NODES: u64 = 50;

/// How many moves of each kind are made to tune the share of the grid that the kind frees. The same
/// number then measure how often each cell changes.
const TUNING_MOVES: usize = 50;

/// A walk is long enough that, of the cells that change at all, nine in ten change this many times.
const CHANGES: usize = 5;

#[derive(Clone, Copy)]
enum Block {
    Heights,
    Rows,
    Columns,
    Cells,
}

pub struct Walk {
    search: Search,
    random: Rng,
    /// Each kind of block, with the share of the grid that it frees.
    blocks: [(Block, f64); 4],
    /// The length of a walk, in rounds. A round has one move of every kind.
    rounds: usize,
}

impl Walk {
    /// Tunes the size of the moves and the length of a walk, by a trial walk from `grid`.
    pub async fn new(model: Model, mut grid: Grid, seed: u64, caller: &Caller) -> Self {
        let least = 2.0 / model.side() as f64;
        let blocks =
            [Block::Heights, Block::Rows, Block::Columns, Block::Cells].map(|each| (each, least));
        let mut changes = vec![0; model.cells()];
        let search = Search::new(model, None, caller);
        let mut walk = Self { search, random: Rng::with_seed(seed), blocks, rounds: 1 };
        for kind in (0..blocks.len()).cycle().take(blocks.len() * TUNING_MOVES) {
            let factor = match walk.make_move(walk.blocks[kind], &mut grid).await {
                Some(..FEWEST_WAYS) => 1.06,
                Some(_) => 1.0,
                None => 0.9,
            };
            walk.blocks[kind].1 = (walk.blocks[kind].1 * factor).clamp(least, 1.0);
        }
        for _ in 0..TUNING_MOVES {
            let next = walk.from(grid.clone()).await;
            for (cell, count) in changes.iter_mut().enumerate() {
                *count += usize::from(grid.heights()[cell] != next.heights()[cell]);
            }
            grid = next;
        }
        changes.retain(|&count| count > 0);
        changes.sort_unstable();
        walk.rounds = CHANGES * TUNING_MOVES / changes.get(changes.len() / 10).unwrap_or(&1);
        walk
    }

    /// Where a walk from `grid` ends.
    pub async fn from(&mut self, mut grid: Grid) -> Grid {
        for block in std::iter::repeat_n(self.blocks, self.rounds).flatten() {
            self.make_move(block, &mut grid).await;
        }
        grid
    }

    /// Returns the number of ways to fill the block, or `None` if the move is not made.
    async fn make_move(&mut self, (block, share): (Block, f64), grid: &mut Grid) -> Option<u32> {
        let (side, heights) = (grid.side(), self.search.solver.model().heights());
        let mut domains = Vec::from_iter(heights.domains(grid));
        let parts = match block {
            Block::Heights => heights.range().len(),
            Block::Rows | Block::Columns => side,
            Block::Cells => side * side,
        };
        let count = (share * parts as f64 + self.random.f64()) as usize;
        let mut is_free = Vec::from_iter((0..parts).map(|part| part < count));
        self.random.shuffle(&mut is_free);
        for (cell, domain) in domains.iter_mut().enumerate() {
            let part = match block {
                Block::Heights => domain.trailing_zeros() as usize,
                Block::Rows => cell / side,
                Block::Columns => cell % side,
                Block::Cells => cell,
            };
            *domain = if is_free[part] { !0 } else { *domain };
        }
        self.search.assume(&Vec::from_iter(literals(&domains))).await;

        let (mut ways, mut drawn) = (0, grid.clone());
        while ways <= MOST_WAYS && self.search.next_within(MOST_NODES).await? {
            ways += 1;
            if self.random.u32(..ways) == 0 {
                drawn.clone_from(self.search.solver.grid());
            }
        }
        (ways <= MOST_WAYS).then_some(())?;
        *grid = drawn;
        Some(ways)
    }
}

#[cfg(test)]
mod tests;
