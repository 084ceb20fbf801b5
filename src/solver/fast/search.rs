//! Depth-first search that copies the board at each choice, for any kernel.

use super::lanes::Lanes;
use super::portfolio::HelpPolicy;
use crate::model::{Domain, Literal, Model};
use crate::solver::{Run, Status, Tuning};

/// The work between two pauses. The unit of work is the time of one node of the narrow kernel.
pub const WORK_PER_PAUSE: usize = 500;

/// How propagation ended: in a dead end, with cells still open, or with every cell filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixpoint {
    Conflict,
    Open,
    Filled,
}

#[derive(Clone, Copy)]
pub struct Counters {
    /// `depth` counts the open branches (untried alternatives). `found` counts solutions so far.
    pub depth: usize,
    pub found: u64,
    /// The work done in the current [`Subtree`], which has given no solution yet.
    pub work: usize,
}

/// A board representation, with its own propagation and branching heuristic.
pub trait Kernel: Sized + Send + Sync + 'static {
    /// A snapshot of the board, from which the search can resume.
    type Node: Default + Send + Sync;

    /// Whether the kernel handles only rows, columns, rectangular boxes and edge counts.
    const IS_PLAIN: bool = true;

    /// `None` unless the kernel supports `model`.
    fn new(model: &Model, tuning: &Tuning) -> Option<Self>;
    /// Begins a search within `domains`, of which none is empty.
    fn start(&mut self, domains: &[Domain]);
    /// Adds an assumption before the search has branched, as one step of a random dive.
    fn narrow(&mut self, literal: Literal);
    fn node(&self) -> Self::Node;
    fn resume(&mut self, node: &Self::Node, counters: Counters);
    fn read_domains(&self, node: &Self::Node, domains: &mut [Domain]);
    /// Propagates the board to a fixpoint. Like `branch`, it adds its cost to `work`.
    fn propagate<L: Lanes>(&mut self, depth: usize, work: &mut usize) -> Fixpoint;
    /// Keeps one side of a choice on the board. Pushes the other onto `branches`, unless the kernel
    /// has refuted that side or lists its solutions itself (see `has_more`).
    fn branch<L: Lanes>(
        &mut self,
        branches: &mut Vec<Self::Node>,
        counters: Counters,
        run: &mut Run,
        work: &mut usize,
    );
    /// Records `count` solutions. If `run.is_read`, it must write the filled board to `run.grid`.
    fn report(&mut self, count: u64, found_before: u64, run: &mut Run);
    /// When to call on clause learning below `root`. `patience` is [`Tuning::patience`].
    fn help_policy(&self, root: &Self::Node, patience: usize) -> HelpPolicy;

    /// Whether to call `declines` at the first fixpoint. If it says yes, CDCL takes the question.
    const MAY_DECLINE: bool = false;
    fn declines(&self) -> bool {
        false
    }

    // The remaining methods are optional shortcuts for puzzles with many solutions.

    /// Whether the kernel holds further solutions that are in none of the open branches.
    fn has_more(&self) -> bool {
        false
    }
    /// Puts the next of the solutions that the kernel holds on the board.
    fn take_more<L: Lanes>(&mut self) {}
    fn may_pause(&self) -> bool {
        true
    }
    /// The number of solutions of a board without a conflict, if that is known without branching.
    fn known_count<L: Lanes>(
        &mut self,
        fixpoint: Fixpoint,
        _: Counters,
        _is_read: bool,
    ) -> Option<u64> {
        (fixpoint == Fixpoint::Filled).then_some(1)
    }
    /// Tells the kernel that some open branches, or `all` of them, will not be searched here.
    fn abandon(&mut self, _all: bool) {}
}

/// The largest subtree that contains the current node and has given no solution yet. Backtracking
/// can thrash for a long time below one bad choice. The work done in the subtree shows when that
/// may be happening, and its root is what clause learning is then asked about.
#[derive(Default)]
pub struct Subtree<Node> {
    pub root: Node,
    /// The number of open branches that lie outside the subtree.
    depth: usize,
    pub work: usize,
    /// A number that tells this subtree from every earlier one.
    pub serial: u64,
    /// Whether clause learning has found a solution in the subtree.
    pub is_solvable: bool,
}

/// The state of the depth-first search. `branches` is the stack of alternatives still to be tried.
pub struct Backtracker<K: Kernel> {
    pub kernel: K,
    /// Whether the kernel's board is still to be searched.
    is_fresh: bool,
    branches: Vec<K::Node>,
    found: u64,
    pub subtree: Subtree<K::Node>,
}

impl<K: Kernel> Backtracker<K> {
    pub fn new(kernel: K, cells: usize) -> Self {
        Self {
            kernel,
            is_fresh: false,
            branches: Vec::with_capacity(cells.min(81)),
            found: 0,
            subtree: Subtree::default(),
        }
    }

    pub fn start(&mut self, domains: &[Domain]) {
        self.stop();
        self.kernel.start(domains);
        self.is_fresh = true;
        self.move_subtree();
    }

    pub fn narrow(&mut self, literal: Literal) {
        self.kernel.narrow(literal);
        self.subtree.root = self.kernel.node();
    }

    pub fn stop(&mut self) {
        self.branches.clear();
        self.kernel.abandon(true);
        (self.is_fresh, self.found) = (false, 0);
    }

    pub fn is_exhausted(&self) -> bool {
        !self.is_fresh && self.branches.is_empty() && !self.kernel.has_more()
    }

    /// Removes and returns the oldest open branch, for another solver to search.
    pub fn split_off(&mut self) -> Option<K::Node> {
        let oldest = (!self.branches.is_empty()).then(|| self.branches.remove(0))?;
        self.kernel.abandon(false);
        match self.subtree.depth.checked_sub(1) {
            Some(depth) => self.subtree.depth = depth,
            // The branch lay within the subtree, so a smaller one starts here.
            None => self.move_subtree(),
        }
        Some(oldest)
    }

    /// The number of open branches within the subtree.
    pub fn depth_in_subtree(&self) -> usize {
        self.branches.len().saturating_sub(self.subtree.depth)
    }

    /// Drops the rest of the subtree, as when clause learning has shown that it has no solution.
    pub fn skip_subtree(&mut self) {
        self.kernel.abandon(false);
        self.branches.truncate(self.subtree.depth);
        self.is_fresh = false;
    }

    /// Searches the subtree again, trying first the heights of the solution in the run's grid.
    pub fn restart_subtree(&mut self, run: &mut Run) {
        self.skip_subtree();
        run.phases = Some(run.heights.domains(&run.grid).collect());
        // The grid is no longer the one that the kernel last wrote.
        run.is_grid_stale = true;
        self.kernel.resume(&self.subtree.root, self.counters());
        (self.is_fresh, self.subtree.is_solvable) = (true, true);
    }

    #[inline(always)]
    fn counters(&self) -> Counters {
        Counters { depth: self.branches.len(), found: self.found, work: self.subtree.work }
    }

    #[inline(always)]
    fn move_subtree(&mut self) {
        let (root, depth, serial) =
            (self.kernel.node(), self.branches.len(), self.subtree.serial + 1);
        self.subtree = Subtree { root, depth, work: 0, serial, is_solvable: false };
    }

    /// Runs the search. Without `may_branch`, a fixpoint with no conflict is [`Status::Found`].
    #[inline(always)]
    pub(super) fn advance<L: Lanes>(&mut self, run: &mut Run, may_branch: bool) -> Status {
        if self.kernel.has_more() {
            self.kernel.take_more::<L>();
            return self.report(1, run);
        }
        let mut work = 0;
        while work < WORK_PER_PAUSE.min(run.tuning.patience) || !self.kernel.may_pause() {
            if !std::mem::take(&mut self.is_fresh) && !self.backtrack() {
                return Status::Exhausted;
            }
            let before = work;
            match self.kernel.propagate::<L>(self.branches.len(), &mut work) {
                Fixpoint::Conflict => run.statistics.conflicts += 1,
                _ if !may_branch => {
                    self.is_fresh = true;
                    return Status::Found;
                }
                fixpoint => {
                    match self.kernel.known_count::<L>(fixpoint, self.counters(), run.is_read) {
                        None => {
                            let counters = self.counters();
                            self.kernel.branch::<L>(&mut self.branches, counters, run, &mut work);
                            self.is_fresh = true;
                        }
                        Some(0) => {}
                        Some(count) => return self.report(count, run),
                    }
                }
            }
            self.subtree.work += work - before;
        }
        Status::Paused
    }

    #[inline(always)]
    fn report(&mut self, count: u64, run: &mut Run) -> Status {
        self.kernel.report(count, self.found, run);
        self.found = self.found.saturating_add(count);
        run.batch = count;
        self.subtree.depth = self.branches.len();
        Status::Found
    }

    #[inline(always)]
    fn backtrack(&mut self) -> bool {
        let Some(node) = self.branches.last() else { return false };
        let depth = self.branches.len() - 1;
        self.kernel.resume(node, Counters { depth, ..self.counters() });
        self.branches.truncate(depth);
        if depth < self.subtree.depth {
            self.move_subtree();
        }
        true
    }
}
