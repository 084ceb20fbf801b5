//! Chooses the lines that need a [`Sweep`], packs them into its batches, and applies the results.

use super::board::{Board, Layout, MAX_SIDE, Square};
use super::line_cache::{Entry, LineCache};
use super::sweep::{self, Batch, Sweep};
use crate::model::constraints::View;
use crate::model::domain::{Domain, bits, only, up_to};
use crate::solver::fast::lanes::{LANES, Lanes, Words};

/// Bit `r` is row `r`, and bit `LANES + lane` is the column in that lane.
pub type LineSet = u32;

#[derive(Clone, Copy, Default)]
pub struct Pending {
    /// The lines with a clue that could still be broken. A line that leaves this set is "settled".
    pub counted: LineSet,
    /// The lines that have changed since they were swept.
    pub changed: LineSet,
}

#[derive(Default)]
pub struct Lines {
    pub pending: Pending,
    /// For each line, the allowed numbers of visible buildings, in reading order and against it.
    counts: [[u16; 2]; 2 * LANES],
    /// For each line, its start state in a sweep, and a mask with 0xff in the byte of each end that
    /// has no clue.
    starts: [[u16; 2]; 2 * LANES],
    /// The lines whose clues allow a count of 9, so that they may be the staircase 1..9 or 9..1.
    may_be_stairs: LineSet,
    /// The line at which the round-robin choice of the next batch starts.
    turn: u32,
    /// `swept_rows` has each row as its last sweep left it, or as it was when the search resumed.
    /// `swept_columns` has the same for each column.
    swept_rows: Board,
    swept_columns: Board,
    sweep: Option<Box<Sweep>>,
    cache: Option<LineCache>,
}

impl Lines {
    /// Begins a question, with the counts that `domains` allow for each of `views`.
    pub fn reset(
        &mut self,
        views: &[View],
        domains: &[Domain],
        board: &mut Board,
        layout: &Layout,
    ) {
        let (side, any) = (layout.side, up_to(layout.side) as u16);
        let (mut counted, mut forced) = (0, 0);
        let counts_before = std::mem::replace(&mut self.counts, [[any; 2]; 2 * LANES]);
        for view in views {
            let (counts, index) = (domains[view.count], usize::from(view.place.index));
            let is_row = view.place.from.looks_along_a_row();
            let line = if is_row { index } else { LANES + layout.lanes[index] };
            self.counts[line][usize::from(view.place.from.looks_backwards())] &= counts as u16;
            post_bounds(view, counts, board, layout);
            // For a count of 1 or `side`, the bounds and all-different suffice without a sweep.
            counted |= LineSet::from(counts != only(1) && counts != any.into()) << line;
            forced |= LineSet::from(counts == only(side)) << line;
        }
        counted &= !forced;
        self.may_be_stairs = 0;
        for line in bits(counted.into()) {
            let [near, far] = self.counts[line];
            let unclued =
                u16::from_le_bytes([near, far].map(|counts| u8::from(counts == any) * 0xff));
            self.starts[line] = [sweep::start([near, far]), unclued];
            self.may_be_stairs |= LineSet::from(near >> 8 & far | far >> 8 & near) << line;
        }
        if counted != 0 {
            self.sweep.get_or_insert_default();
        }
        self.cache.take_if(|_| self.counts != counts_before);
        self.resume(Pending { counted, changed: counted }, board);
    }

    /// Starts the line cache, which pays only over many solutions or dives. New clues discard it.
    pub fn start_caching(&mut self, slots: usize) {
        if self.cache.is_none() && self.sweep.is_some() {
            self.cache = Some(LineCache::new(slots));
        }
    }

    /// Returns to a saved node. `pending` must already record every change that led to `board`.
    #[inline(always)]
    pub fn resume(&mut self, pending: Pending, board: &Board) {
        self.pending = pending;
        if pending.counted != 0 {
            self.swept_rows = *board;
            self.swept_columns = *board;
        }
    }

    /// Adds newly changed lines to `pending.changed`, and returns the size of that set.
    #[inline(always)]
    pub fn note_changes<L: Lanes>(&mut self, board: &Board) -> u32 {
        let (mut rows, mut columns) = (0, L::zero());
        for (row, words) in board.iter().enumerate() {
            let now = L::load(words);
            rows |= LineSet::from(!(now ^ L::load(&self.swept_rows[row])).is_zero()) << row;
            columns = columns | now ^ L::load(&self.swept_columns[row]);
        }
        let Pending { counted, changed } = &mut self.pending;
        *changed = (*changed | rows | LineSet::from(columns.occupied()) << LANES) & *counted;
        changed.count_ones()
    }

    /// Filters up to one batch of changed lines, plus those in the cache, and drops settled lines
    /// from `counted`. The error holds the lines that cannot be filled.
    #[inline(always)]
    pub fn filter<L: Lanes>(&mut self, board: &mut Board, layout: &Layout) -> Result<(), LineSet> {
        let (mut failed, mut wanted) = (0, self.pending.changed);
        for line in bits(wanted.into()) {
            let Some(cache) = &self.cache else { break };
            if let Some(result) = cache.get(&read(board, line, layout)) {
                failed |= self.accept(line, &result, layout);
                wanted ^= 1 << line;
            }
        }
        if failed == 0 && wanted != 0 {
            let batch = self.next_batch(wanted);
            failed = self.sweep::<L>(board, batch, layout);
        }
        if failed != 0 {
            return Err(failed);
        }
        for (row, words) in board.iter_mut().enumerate() {
            let swept = L::load(&self.swept_rows[row]) & L::load(&self.swept_columns[row]);
            *words = (L::load(words) & swept).words();
        }
        Ok(())
    }

    /// As many lines of `wanted` as fit in one sweep, taken round-robin so that none starves.
    #[inline(always)]
    fn next_batch(&mut self, wanted: LineSet) -> LineSet {
        let in_turn = wanted.rotate_right(self.turn);
        let rest = (0..sweep::LINES).fold(in_turn, |rest, _| rest & rest.wrapping_sub(1));
        let batch = (in_turn ^ rest).rotate_left(self.turn);
        self.turn = (self.turn + rest.trailing_zeros()) % LineSet::BITS;
        batch
    }

    /// Sweeps the `wanted` lines, and returns those that cannot be filled.
    #[inline(always)]
    fn sweep<L: Lanes>(&mut self, board: &Board, wanted: LineSet, layout: &Layout) -> LineSet {
        let (mut batch, mut starts, mut unclued) = <(Batch, Words, Words)>::default();
        for (slot, line) in bits(wanted.into()).enumerate() {
            [starts.0[slot], unclued.0[slot]] = self.starts[line];
            for (words, domain) in batch.iter_mut().zip(read(board, line, layout).domains) {
                words.0[slot] = domain;
            }
        }
        if let Some(sweep) = &mut self.sweep {
            sweep.filter::<L>(&mut batch, &starts, layout.side);
        }
        if wanted & self.may_be_stairs != 0 {
            self.restore_stairs(&mut batch, board, wanted, layout);
        }
        let unsettled = unsettled::<L>(&batch, L::load(&unclued), layout.side);
        let mut failed = 0;
        for (slot, line) in bits(wanted.into()).enumerate() {
            let mut result = Entry { tag: !unsettled >> slot & 1, ..Entry::default() };
            for (domain, words) in result.domains.iter_mut().zip(&batch) {
                *domain = words.0[slot];
            }
            failed |= self.accept(line, &result, layout);
            if let Some(cache) = &mut self.cache {
                cache.put(read(board, line, layout), result);
            }
        }
        failed
    }

    /// Puts back the staircases 1..9 and 9..1 where allowed. The sweep cannot hold a count of 9.
    #[cold]
    fn restore_stairs(&self, batch: &mut Batch, board: &Board, wanted: LineSet, layout: &Layout) {
        let slots = bits(wanted.into()).enumerate();
        for (slot, line) in slots.filter(|&(_, line)| self.may_be_stairs >> line & 1 == 1) {
            let (domains, [near, far]) = (read(board, line, layout).domains, self.counts[line]);
            for (foot, is_allowed) in [(0, near >> 8 & far), (MAX_SIDE - 1, far >> 8 & near)] {
                let step = |position: usize| 1 << position.abs_diff(foot);
                if is_allowed != 0 && (0..MAX_SIDE).all(|at| domains[at] & step(at) != 0) {
                    (0..MAX_SIDE).for_each(|at| batch[at].0[slot] |= step(at));
                }
            }
        }
    }

    /// Records the result of sweeping `line`. Returns the line's bit if it cannot be filled.
    #[inline(always)]
    fn accept(&mut self, line: usize, result: &Entry, layout: &Layout) -> LineSet {
        self.pending.changed &= !(1 << line);
        self.pending.counted &= !(LineSet::from(result.tag) << line);
        for (position, &domain) in result.domains[..layout.side].iter().enumerate() {
            match line.checked_sub(LANES) {
                None => self.swept_rows[line].0[layout.lanes[position] % LANES] = domain,
                Some(lane) => self.swept_columns[position].0[lane] = domain,
            }
        }
        LineSet::from(result.domains[0] == 0) << line
    }
}

/// Limits the heights near the viewer by the lowest of `counts`. A count of 1 fixes the first cell.
fn post_bounds(view: &View, counts: Domain, board: &mut Board, layout: &Layout) {
    let (side, least) = (layout.side, counts.trailing_zeros() as usize + 1);
    for distance in 0..least {
        // At most `distance + 1` buildings are seen up to here. The other seen ones must be taller.
        let allowed =
            if counts == only(1) { only(side) } else { up_to(side + 1 + distance - least) };
        let (row, column) = view.place.row_and_column(side, distance);
        Square { row, lane: layout.lanes[column] }.keep(board, allowed as u16);
    }
}

/// The domains of `line`, as a key for the line cache.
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

/// A bit for each line of a swept batch that could still be filled so as to break a clue. In the
/// other lines each cell is certainly visible or certainly hidden, so every way to fill the line
/// has the same counts as the valid one that the sweep found.
#[inline(always)]
fn unsettled<L: Lanes>(batch: &Batch, unclued: L, side: usize) -> u16 {
    let tallest = L::splat(1 << (side - 1));
    let mut doubts = L::zero();
    for backwards in [false, true] {
        let end = L::splat(if backwards { 0xff00 } else { 0x00ff });
        // `in_front` has the heights that earlier cells may hold. `may_show` has those that may be
        // taller than all of them, except the tallest. It is empty if this end has no clue.
        let (mut in_front, mut may_show) = (L::zero(), (unclued & end).vacant().without(tallest));
        for distance in 0..side {
            let domain = L::load(&batch[if backwards { side - 1 - distance } else { distance }]);
            let above = domain.above();
            let may_hide = (in_front | domain & tallest) & above;
            doubts = doubts | may_hide.where_any(domain & may_show);
            in_front = in_front | domain;
            may_show = may_show & above;
        }
    }
    doubts.occupied()
}
