//! Chooses the lines that need a [`Sweep`], and carries them to it and back.

use super::board::{Board, Layout};
use super::lanes::{LANES, Lanes, Words};
use super::sweep::{self, Batch, Sweep};
use crate::solver::heights::bits;
use crate::solver::problem::Views;

/// Bit `r` is row `r`, and bit `LANES + lane` is the column in that lane.
pub type LineSet = u32;

pub struct Lines {
    /// The lines with a clue that their bounds do not already enforce.
    pub counted: LineSet,
    starts: [u16; 2 * LANES],
    /// Each row, and each column, as it last left the sweep.
    swept_rows: Board,
    swept_columns: Board,
    sweep: Option<Box<Sweep>>,
}

impl Lines {
    pub fn new(views: &[Views], layout: &Layout) -> Self {
        let side = layout.side;
        // Wider than any domain, so that every line counts as changed.
        let mut unswept = Board::default();
        unswept[..side].fill(Words(layout.full.0.map(|full| full | full << 1)));
        let mut lines = Self {
            counted: 0,
            starts: [0; 2 * LANES],
            swept_rows: unswept,
            swept_columns: unswept,
            sweep: None,
        };
        for (house, &views) in views.iter().enumerate() {
            if views.iter().any(|&visible| visible > 1) && !views.contains(&(side as u8)) {
                let line = if house < side { house } else { LANES + layout.lanes[house - side] };
                lines.counted |= 1 << line;
                lines.starts[line] = sweep::start(views);
            }
        }
        lines.sweep = (lines.counted != 0).then(Box::default);
        lines
    }

    /// Declares that a sweep would remove nothing from `board`.
    #[inline(always)]
    pub fn mark_swept(&mut self, board: &Board) {
        self.swept_rows = *board;
        self.swept_columns = *board;
    }

    /// The lines of which a sweep might remove something.
    #[inline(always)]
    pub fn changed<L: Lanes>(&self, board: &Board) -> LineSet {
        let (mut rows, mut columns) = (0, L::zero());
        for (row, words) in board.iter().enumerate() {
            let now = L::load(words);
            rows |= LineSet::from(!(now ^ L::load(&self.swept_rows[row])).is_zero()) << row;
            columns = columns | now ^ L::load(&self.swept_columns[row]);
        }
        rows | LineSet::from(columns.occupied()) << LANES
    }

    /// Filters the first sixteen of `wanted`. The error holds the lines that
    /// have no arrangement.
    #[inline(always)]
    pub fn filter<L: Lanes>(&mut self, board: &mut Board, wanted: LineSet, layout: &Layout) -> Result<(), LineSet> {
        let (mut batch, mut starts) = (Batch::default(), Words::default());
        for (slot, line) in bits(wanted.into()).take(LANES).enumerate() {
            starts.0[slot] = self.starts[line];
            for position in 0..batch.len() {
                batch[position].0[slot] = match line.checked_sub(LANES) {
                    None => board[line].0[layout.lanes[position] % LANES],
                    Some(lane) => board[position].0[lane],
                };
            }
        }
        if let Some(sweep) = &mut self.sweep {
            L::compiled(
                #[inline(always)]
                || sweep.filter::<L>(&mut batch, &starts, layout.side),
            );
        }
        let mut failed = 0;
        for (slot, line) in bits(wanted.into()).take(LANES).enumerate() {
            failed |= LineSet::from(batch[0].0[slot] == 0) << line;
            for position in 0..layout.side {
                let domain = batch[position].0[slot];
                match line.checked_sub(LANES) {
                    None => self.swept_rows[line].0[layout.lanes[position] % LANES] = domain,
                    Some(lane) => self.swept_columns[position].0[lane] = domain,
                }
            }
        }
        if failed != 0 {
            return Err(failed);
        }
        for (row, words) in board.iter_mut().enumerate() {
            *words = (L::load(words) & L::load(&self.swept_rows[row]) & L::load(&self.swept_columns[row])).words();
        }
        Ok(())
    }
}
