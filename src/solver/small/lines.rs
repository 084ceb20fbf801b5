//! Chooses the lines that need a [`Sweep`], and carries them to it and back.

use super::board::{Board, Layout};
use super::lanes::{LANES, Lanes, Words};
use super::memo::{Entry, Memo};
use super::sweep::{self, Batch, Sweep};
use crate::solver::heights::bits;
use crate::solver::problem::Views;

/// Bit `r` is row `r`, and bit `LANES + lane` is the column in that lane.
pub type LineSet = u32;

/// What a node of the search knows of the lines.
#[derive(Clone, Copy)]
pub struct Progress {
    /// The lines with a clue that could still be broken.
    pub counted: LineSet,
    /// The lines that have changed since they were swept.
    pub changed: LineSet,
}

pub struct Lines {
    pub progress: Progress,
    starts: [u16; 2 * LANES],
    /// Each row, and each column, as it last left the sweep.
    swept_rows: Board,
    swept_columns: Board,
    sweep: Option<Box<Sweep>>,
    memo: Option<Memo>,
}

impl Lines {
    pub fn new(views: &[Views], board: &Board, layout: &Layout) -> Self {
        let side = layout.side;
        let (mut counted, mut starts) = (0, [0; 2 * LANES]);
        for (house, &views) in views.iter().enumerate() {
            // The problem's bounds enforce a clue of 1, and a clue of the side.
            if views.iter().any(|&visible| visible > 1) && !views.contains(&(side as u8)) {
                let line = if house < side { house } else { LANES + layout.lanes[house - side] };
                counted |= 1 << line;
                starts[line] = sweep::start(views);
            }
        }
        Self {
            progress: Progress { counted, changed: counted },
            starts,
            swept_rows: *board,
            swept_columns: *board,
            sweep: (counted != 0).then(Box::default),
            memo: None,
        }
    }

    /// Worth its cost only in a search with many solutions.
    pub fn start_remembering(&mut self) {
        self.memo = self.sweep.is_some().then(Memo::new);
    }

    /// Returns to a node, whose changes up to `board` are noted in `progress`.
    #[inline(always)]
    pub fn resume(&mut self, progress: Progress, board: &Board) {
        self.progress = progress;
        if progress.counted != 0 {
            self.swept_rows = *board;
            self.swept_columns = *board;
        }
    }

    /// Returns the number of counted lines that have changed.
    #[inline(always)]
    pub fn note_changes<L: Lanes>(&mut self, board: &Board) -> u32 {
        let (mut rows, mut columns) = (0, L::zero());
        for (row, words) in board.iter().enumerate() {
            let now = L::load(words);
            rows |= LineSet::from(!(now ^ L::load(&self.swept_rows[row])).is_zero()) << row;
            columns = columns | now ^ L::load(&self.swept_columns[row]);
        }
        let Progress { counted, changed } = &mut self.progress;
        *changed = (*changed | rows | LineSet::from(columns.occupied()) << LANES) & *counted;
        changed.count_ones()
    }

    /// Filters up to sixteen changed lines, and stops counting those that are
    /// settled. The error holds the lines that have no arrangement.
    #[inline(always)]
    pub fn filter<L: Lanes>(&mut self, board: &mut Board, layout: &Layout) -> Result<(), LineSet> {
        let (mut failed, mut wanted) = (0, self.progress.changed);
        if self.memo.is_some() {
            for line in bits(wanted.into()) {
                if let Some(result) =
                    self.memo.as_ref().and_then(|memo| memo.get(&read(board, line, layout)))
                {
                    failed |= self.accept(line, &result, layout);
                    wanted ^= 1 << line;
                }
            }
        }
        if failed == 0 && wanted != 0 {
            failed = self.sweep::<L>(board, wanted, layout);
        }
        if failed != 0 {
            return Err(failed);
        }
        for (row, words) in board.iter_mut().enumerate() {
            *words = (L::load(words)
                & L::load(&self.swept_rows[row])
                & L::load(&self.swept_columns[row]))
            .words();
        }
        Ok(())
    }

    /// Returns the lines that have no arrangement.
    #[inline(always)]
    fn sweep<L: Lanes>(&mut self, board: &Board, wanted: LineSet, layout: &Layout) -> LineSet {
        let (mut batch, mut starts) = (Batch::default(), Words::default());
        for (slot, line) in bits(wanted.into()).take(LANES).enumerate() {
            starts.0[slot] = self.starts[line];
            for (words, domain) in batch.iter_mut().zip(read(board, line, layout).domains) {
                words.0[slot] = domain;
            }
        }
        if let Some(sweep) = &mut self.sweep {
            sweep.filter::<L>(&mut batch, &starts, layout.side);
        }
        let unsettled = unsettled::<L>(&batch, L::load(&starts), layout.side);
        let mut failed = 0;
        for (slot, line) in bits(wanted.into()).take(LANES).enumerate() {
            let mut result = Entry { tag: !unsettled >> slot & 1, ..Entry::default() };
            for (domain, words) in result.domains.iter_mut().zip(&batch) {
                *domain = words.0[slot];
            }
            failed |= self.accept(line, &result, layout);
            if let Some(memo) = &mut self.memo {
                memo.put(read(board, line, layout), result);
            }
        }
        failed
    }

    /// Notes what a sweep made of `line`. Returns the line if nothing is left.
    #[inline(always)]
    fn accept(&mut self, line: usize, result: &Entry, layout: &Layout) -> LineSet {
        self.progress.changed &= !(1 << line);
        self.progress.counted &= !(LineSet::from(result.tag) << line);
        for (position, &domain) in result.domains[..layout.side].iter().enumerate() {
            match line.checked_sub(LANES) {
                None => self.swept_rows[line].0[layout.lanes[position] % LANES] = domain,
                Some(lane) => self.swept_columns[position].0[lane] = domain,
            }
        }
        LineSet::from(result.domains[0] == 0) << line
    }
}

#[inline(always)]
fn read(board: &Board, line: usize, layout: &Layout) -> Entry {
    let mut entry = Entry { tag: line as u16, ..Entry::default() };
    for (position, domain) in entry.domains.iter_mut().enumerate() {
        *domain = match line.checked_sub(LANES) {
            None => board[line].0[layout.lanes[position] % LANES],
            Some(lane) => board[position].0[lane],
        };
    }
    entry
}

/// The slots of a swept batch in which some way to fill the line might break a
/// clue. In the others each cell is surely seen or surely hidden, so every
/// arrangement has the counts of the one that the sweep found.
#[inline(always)]
fn unsettled<L: Lanes>(batch: &Batch, starts: L, side: usize) -> u16 {
    let tallest = L::splat(1 << (side - 1));
    let mut doubts = L::zero();
    for backwards in [false, true] {
        let unclued = L::splat(if backwards { 0xff00 } else { 0x00ff });
        // What may stand in front, and the heights that could rise above all that.
        let (mut in_front, mut may_show) =
            (L::zero(), (starts & unclued).equals(unclued).vacant().without(tallest));
        for distance in 0..side {
            let domain = L::load(&batch[if backwards { side - 1 - distance } else { distance }]);
            let above = domain ^ L::zero().minus(domain);
            let may_hide = (in_front | domain & tallest) & above;
            doubts = doubts | may_hide.without((domain & may_show).vacant());
            in_front = in_front | domain;
            may_show = may_show & above;
        }
    }
    doubts.occupied()
}
