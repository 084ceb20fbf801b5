//! The kernel for sides up to 9. The board is nine vectors, one for each row. A line (row or
//! column) whose edge counts can still be broken is filtered exactly, by a sweep: see `sweep.rs`.

mod board;
mod count_cache;
mod dom_wdeg;
mod flips;
mod houses;
mod line_cache;
mod lines;
mod pairs;
mod sweep;
pub mod variant;

use self::board::{Board, Layout, Square};
use self::count_cache::CountCache;
use self::dom_wdeg::DomWdeg;
use self::flips::{Flips, has_only_pairs};
use self::lines::{Lines, Pending};
use super::lanes::Lanes;
use super::portfolio::Help;
use super::search::{Fixpoint, Kernel, Tree, WORK_PER_PAUSE};
use crate::model::constraints::View;
use crate::model::{Domain, Literal, Model};
use crate::solver::{Run, Tuning};

/// A sweep takes as long as this many nodes.
const SWEEP_WORK: usize = 4;

/// The fewest changed lines that justify a further sweep at a node other than the root. A sweep
/// costs the same for one line as for eight, so fewer lines wait for the next node.
const LINES_WORTH_A_SWEEP: u32 = 5;

/// A search that passes this depth without ever backtracking is likely to reach a solution, so from
/// there on it sweeps only at every other node.
const EASY_DEPTH: usize = 4;

/// The number of solutions after which swept lines and subtrees' solution counts are cached.
const MANY_SOLUTIONS: u64 = 32;

/// The line cache's size for listing solutions, and its size for dives, which meet more lines.
const LINES_OF_SOLUTIONS: usize = 1 << 11;
const LINES_OF_DIVES: usize = 1 << 16;

/// A saved branch: a board, the state of its lines, and the `domain` to give `square` on resuming.
#[derive(Default)]
pub struct Node {
    board: Board,
    pending: Pending,
    square: Square,
    domain: u16,
}

#[derive(Default)]
pub struct Narrow {
    layout: Layout,
    views: Vec<View>,
    lines: Lines,
    heuristic: DomWdeg,
    board: Board,
    /// Whether a dive has added an assumption, so that depth 0 is no longer the question's root.
    is_narrowed: bool,
    has_backtracked: bool,
    /// The board that the run's grid was last made from.
    exported: Board,
    flips: Flips,
    counts: Option<CountCache>,
}

impl Kernel for Narrow {
    type Node = Node;

    fn new(model: &Model, tuning: &Tuning) -> Option<Self> {
        let layout =
            Layout::of(model.houses()).filter(|layout| layout.side < tuning.smallest_wide_side)?;
        let views = super::views(model, layout.band)?;
        Some(Self { views, heuristic: DomWdeg::new(&layout), layout, ..Self::default() })
    }

    /// Only the heuristic's weights and the line cache carry over from the previous question.
    fn start(&mut self, domains: &[Domain]) {
        self.board = self.layout.board(domains.iter().copied());
        self.lines.reset(&self.views, domains, &mut self.board, &self.layout);
        self.heuristic.fade();
        (self.has_backtracked, self.is_narrowed) = (false, false);
    }

    fn narrow(&mut self, Literal { variable, values }: Literal) {
        self.layout.square(variable).keep(&mut self.board, values as u16);
        self.is_narrowed = true;
        self.lines.start_caching(LINES_OF_DIVES);
    }

    #[inline(always)]
    fn node(&self) -> Node {
        let (counted, square) = (self.lines.pending.counted, Square::default());
        let pending = Pending { counted, changed: counted };
        Node { board: self.board, pending, square, domain: square.get(&self.board) }
    }

    #[inline(always)]
    fn resume(&mut self, Node { board, pending, square, domain }: &Node, depth: usize, found: u64) {
        self.lines.resume(*pending, board);
        (self.board, self.has_backtracked) = (*board, true);
        self.heuristic.last_choice = *square;
        square.set(&mut self.board, *domain);
        if let Some(counts) = &mut self.counts {
            counts.leave(depth, found);
        }
    }

    fn read_domains(&self, &Node { mut board, square, domain, .. }: &Node, domains: &mut [Domain]) {
        square.set(&mut board, domain);
        self.layout.read_domains(&board, domains);
    }

    #[inline(always)]
    fn propagate<L: Lanes>(&mut self, tree: &mut Tree<Node>) -> Fixpoint {
        let mut sweeps = 0;
        let fixpoint = self.fixpoint::<L>(tree.branches.len(), &mut sweeps);
        self.flips.end_group::<L>(&self.board);
        tree.work += 1 + SWEEP_WORK * sweeps;
        if fixpoint == Fixpoint::Conflict {
            self.heuristic.blame_last_choice();
            self.flips.clear();
        }
        fixpoint
    }

    #[inline(always)]
    fn branch<L: Lanes>(&mut self, tree: &mut Tree<Node>, run: &mut Run) {
        run.statistics.nodes += 1;
        let pending = self.lines.pending;
        let square =
            self.heuristic.choose::<L>(&self.board, pending.counted, tree.found, &self.layout);
        let domain = square.get(&self.board);
        let height = run.first_try(|| self.layout.cell(square), domain.into()) as u16;
        if pending.counted == 0 && has_only_pairs::<L>(&self.board) {
            self.flips.begin_group(&self.board);
        } else {
            tree.branches.push(Node {
                board: self.board,
                pending,
                square,
                domain: domain ^ height,
            });
            self.lines.resume(pending, &self.board);
        }
        square.set(&mut self.board, height);
    }

    #[inline(always)]
    fn report(&mut self, count: u64, found: u64, run: &mut Run) {
        if std::mem::take(&mut run.is_grid_stale) {
            self.exported = Board::default();
        }
        if run.is_read {
            self.layout.export_heights(&self.board, &mut self.exported, run.grid.heights_mut());
        }
        if self.flips.is_done() {
            self.flips.clear();
        }
        if found < MANY_SOLUTIONS && found + count >= MANY_SOLUTIONS {
            self.lines.start_caching(LINES_OF_SOLUTIONS);
            self.counts = (!run.is_read).then(CountCache::new);
        }
    }

    fn help_policy(&self, root: &Node, patience: usize) -> [Help; 2] {
        // Without edge clues a long search is rare, so help comes sooner.
        let wait = if root.pending.counted == 0 { patience / 8 } else { patience };
        let slow = Help { depth: 0, wait, steps: 300 }; // About a tenth of the time.
        [Help { depth: 14, wait: WORK_PER_PAUSE, steps: 8000 }, slow]
    }

    #[inline(always)]
    fn has_more(&self) -> bool {
        !self.flips.is_done()
    }

    #[inline(always)]
    fn take_more<L: Lanes>(&mut self) {
        self.flips.flip::<L>(&mut self.board);
    }

    /// No pause is allowed during a choice that `flips` records: its other side is on no stack.
    #[inline(always)]
    fn may_pause(&self) -> bool {
        !self.flips.is_collecting()
    }

    #[inline(always)]
    fn take_count(&mut self) -> u64 {
        self.flips.take_count()
    }

    #[inline(always)]
    fn known_count<L: Lanes>(&mut self, tree: &Tree<Node>) -> Option<u64> {
        let counts = self.counts.as_mut().filter(|_| self.flips.is_done())?;
        counts.look_up::<L>(
            &self.board,
            self.lines.pending.counted,
            tree.branches.len(),
            tree.found,
        )
    }

    fn abandon(&mut self, all: bool) {
        if all {
            self.flips.clear();
            self.counts = None;
        }
        self.counts.iter_mut().for_each(CountCache::abandon);
    }
}

impl Narrow {
    #[inline(always)]
    fn fixpoint<L: Lanes>(&mut self, depth: usize, sweeps: &mut usize) -> Fixpoint {
        loop {
            let fixpoint = houses::propagate::<L>(&mut self.board, &self.layout);
            if fixpoint == Fixpoint::Conflict || self.lines.pending.counted == 0 {
                return fixpoint;
            }
            let changed = self.lines.note_changes::<L>(&self.board);
            if changed == 0 || fixpoint == Fixpoint::Open && self.may_wait(depth, changed, *sweeps)
            {
                return fixpoint;
            }
            *sweeps += 1;
            if let Err(failed) = self.lines.filter::<L>(&mut self.board, &self.layout) {
                self.heuristic.blame_lines(failed);
                return Fixpoint::Conflict;
            }
        }
    }

    /// Whether the `changed` lines may wait for the next node, given the `sweeps` done at this one.
    #[inline(always)]
    fn may_wait(&self, depth: usize, changed: u32, sweeps: usize) -> bool {
        let is_easy_going = !self.has_backtracked && depth > EASY_DEPTH && depth % 2 == 1;
        is_easy_going
            || sweeps > 0 && changed < LINES_WORTH_A_SWEEP && (self.is_narrowed || depth > 0)
    }
}
