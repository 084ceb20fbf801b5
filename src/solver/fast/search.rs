//! Depth-first search that copies the board at each choice, for any kernel.

use super::lanes::Lanes;
use super::portfolio::HelpPolicy;
use crate::model::{Domain, Literal, Model};
use crate::solver::{Run, Status, Tuning};

/// Work is counted in nodes of the narrow kernel.
pub const WORK_PER_PAUSE: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixpoint {
    Conflict,
    Open,
    Filled,
}

/// Where the search is.
#[derive(Clone, Copy)]
pub struct Counters {
    /// The open branches, and the solutions so far.
    pub depth: usize,
    pub found: u64,
    /// Since the last of those.
    pub work: usize,
}

/// A board, with its propagation and its choices.
pub trait Kernel: Sized + Send + Sync + 'static {
    /// All that it takes to go on from a board.
    type Node: Default + Send + Sync;

    /// Whether it takes only the usual houses, and counts.
    const IS_PLAIN: bool = true;

    /// `None` unless it supports `model`.
    fn new(model: &Model, tuning: &Tuning) -> Option<Self>;
    /// Begins a search within `domains`, of which none is empty.
    fn start(&mut self, domains: &[Domain]);
    /// A step of a random dive, before the first choice.
    fn narrow(&mut self, literal: Literal);
    fn node(&self) -> Self::Node;
    fn resume(&mut self, node: &Self::Node, counters: Counters);
    fn read_domains(&self, node: &Self::Node, domains: &mut [Domain]);
    /// Both add to `work`.
    fn propagate<L: Lanes>(&mut self, depth: usize, work: &mut usize) -> Fixpoint;
    /// Goes on with a part of the board's solutions. The others are in what it adds to `branches`.
    fn branch<L: Lanes>(
        &mut self,
        branches: &mut Vec<Self::Node>,
        counters: Counters,
        run: &mut Run,
        work: &mut usize,
    );
    /// Writes the filled board to the run, if that is read. It stands for `count` solutions.
    fn report(&mut self, count: u64, found_before: u64, run: &mut Run);
    /// When to call on clause learning below `root`. `patience` is [`Tuning::patience`].
    fn help_policy(&self, root: &Self::Node, patience: usize) -> HelpPolicy;

    /// Whether it gives up the whole question, asked at the first fixpoint.
    const MAY_DECLINE: bool = false;
    fn declines(&self) -> bool {
        false
    }

    // The rest are for shortcuts through many solutions.

    /// Whether it keeps solutions to come that no branch has.
    fn has_more(&self) -> bool {
        false
    }
    /// Moves to the next of those.
    fn take_more<L: Lanes>(&mut self) {}
    fn may_pause(&self) -> bool {
        true
    }
    /// The solutions of a board that is not in conflict, if they are known without a choice.
    fn known_count<L: Lanes>(
        &mut self,
        fixpoint: Fixpoint,
        _: Counters,
        _is_read: bool,
    ) -> Option<u64> {
        (fixpoint == Fixpoint::Filled).then_some(1)
    }
    /// Some branches will not be searched here. With `all`, none will.
    fn abandon(&mut self, _all: bool) {}
}

/// The largest subtree around the search that has given no solution yet. Backtracking can thrash
/// for long below one bad choice. The work done here tells when that may be happening, and its
/// root is what to ask another engine about.
#[derive(Default)]
pub struct Subtree<Node> {
    pub root: Node,
    /// The number of open branches that lie outside it.
    depth: usize,
    pub work: usize,
    /// Differs from that of every subtree before it.
    pub serial: u64,
    /// Whether a solution in it is known.
    pub is_solvable: bool,
}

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

    /// Gives up the oldest open branch.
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

    /// For a subtree that is known to have no solution.
    pub fn skip_subtree(&mut self) {
        self.kernel.abandon(false);
        self.branches.truncate(self.subtree.depth);
        self.is_fresh = false;
    }

    /// Searches the subtree again, along the solution that is in the run's grid.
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

    /// With `may_branch` false, stops at the first fixpoint, which is [`Status::Found`].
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
