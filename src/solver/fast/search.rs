//! Depth-first search that copies the board at each choice, for any kernel.

use super::lanes::Lanes;
use super::portfolio::Help;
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

/// How far the search has come. A kernel reads this, and adds its branches and its work.
#[derive(Default)]
pub struct Tree<Node> {
    /// The open branches: the stack of alternatives still to be tried.
    pub branches: Vec<Node>,
    /// The number of solutions so far.
    pub found: u64,
    /// The work done since the search last returned to its caller.
    pub work: usize,
    pub subtree: Subtree<Node>,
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
    /// Returns to `node`, with `depth` other branches still open and `found` solutions so far.
    fn resume(&mut self, node: &Self::Node, depth: usize, found: u64);
    fn read_domains(&self, node: &Self::Node, domains: &mut [Domain]);
    /// Propagates the board to a fixpoint. Like `branch`, it adds its cost to `tree.work`.
    fn propagate<L: Lanes>(&mut self, tree: &mut Tree<Self::Node>) -> Fixpoint;
    /// Keeps one side of a choice on the board. Pushes the other onto `tree`, unless the kernel
    /// has refuted that side or lists its solutions itself (see `has_more`).
    fn branch<L: Lanes>(&mut self, tree: &mut Tree<Self::Node>, run: &mut Run);
    /// Records `count` solutions. If `run.is_read`, it must write the filled board to `run.grid`.
    fn report(&mut self, count: u64, found_before: u64, run: &mut Run);
    /// When to call on clause learning below `root`: first if backtracking thrashes, and second if
    /// it is merely slow. `patience` is [`Tuning::patience`].
    fn help_policy(&self, root: &Self::Node, patience: usize) -> [Help; 2];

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
    /// Counts the filled board and the further solutions that the kernel holds, and drops those.
    fn take_count(&mut self) -> u64 {
        1
    }
    /// The number of solutions of an open board, if that is known without branching.
    fn known_count<L: Lanes>(&mut self, _: &Tree<Self::Node>) -> Option<u64> {
        None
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
    /// Whether clause learning has been asked about the subtree.
    pub is_asked: bool,
    /// Whether clause learning has found a solution in the subtree.
    pub is_solvable: bool,
}

/// The state of the depth-first search.
pub struct Backtracker<K: Kernel> {
    pub kernel: K,
    /// Whether the kernel's board is still to be searched.
    is_fresh: bool,
    pub tree: Tree<K::Node>,
}

impl<K: Kernel> Backtracker<K> {
    pub fn new(kernel: K, cells: usize) -> Self {
        let tree = Tree { branches: Vec::with_capacity(cells.min(81)), ..Tree::default() };
        Self { kernel, is_fresh: false, tree }
    }

    pub fn start(&mut self, domains: &[Domain]) {
        self.stop();
        self.kernel.start(domains);
        self.is_fresh = true;
        self.move_subtree();
    }

    pub fn narrow(&mut self, literal: Literal) {
        self.kernel.narrow(literal);
        self.tree.subtree.root = self.kernel.node();
    }

    pub fn stop(&mut self) {
        self.tree.branches.clear();
        self.kernel.abandon(true);
        (self.is_fresh, self.tree.found) = (false, 0);
    }

    pub fn is_exhausted(&self) -> bool {
        !self.is_fresh && self.tree.branches.is_empty() && !self.kernel.has_more()
    }

    /// Removes and returns the oldest open branch, for another solver to search.
    pub fn split_off(&mut self) -> Option<K::Node> {
        let oldest = (!self.tree.branches.is_empty()).then(|| self.tree.branches.remove(0))?;
        self.kernel.abandon(false);
        match self.tree.subtree.depth.checked_sub(1) {
            Some(depth) => self.tree.subtree.depth = depth,
            // The branch lay within the subtree, so a smaller one starts here.
            None => self.move_subtree(),
        }
        Some(oldest)
    }

    /// The steps for clause learning at this pause, or `None` if the subtree needs no help now.
    pub fn help(&self, patience: usize) -> Option<isize> {
        let Tree { branches, subtree, .. } = &self.tree;
        let depth = branches.len().saturating_sub(subtree.depth);
        let is_due = |help: &Help| depth >= help.depth && subtree.work >= help.wait;
        let help = self.kernel.help_policy(&subtree.root, patience).into_iter().find(is_due)?;
        (!subtree.is_solvable).then_some(help.steps)
    }

    /// Drops the rest of the subtree, as when clause learning has shown that it has no solution.
    pub fn skip_subtree(&mut self) {
        self.kernel.abandon(false);
        self.tree.branches.truncate(self.tree.subtree.depth);
        self.is_fresh = false;
    }

    /// Searches the subtree again, trying first the heights of the solution in the run's grid.
    pub fn restart_subtree(&mut self, run: &mut Run) {
        self.skip_subtree();
        run.phases = Some(run.heights.domains(&run.grid).collect());
        // The grid is no longer the one that the kernel last wrote.
        run.is_grid_stale = true;
        self.kernel.resume(&self.tree.subtree.root, self.tree.branches.len(), self.tree.found);
        (self.is_fresh, self.tree.subtree.is_solvable) = (true, true);
    }

    #[inline(always)]
    fn move_subtree(&mut self) {
        let (root, depth) = (self.kernel.node(), self.tree.branches.len());
        self.tree.subtree = Subtree { root, depth, work: 0, is_asked: false, is_solvable: false };
    }

    /// Runs the search. Without `may_branch`, a fixpoint with no conflict is [`Status::Found`].
    pub(super) fn advance<L: Lanes>(&mut self, run: &mut Run, may_branch: bool) -> Status {
        L::compiled(
            #[inline(always)]
            || self.search::<L>(run, may_branch),
        )
    }

    #[inline(always)]
    fn search<L: Lanes>(&mut self, run: &mut Run, may_branch: bool) -> Status {
        if self.kernel.has_more() {
            self.kernel.take_more::<L>();
            return self.report(1, run);
        }
        self.tree.work = 0;
        while self.tree.work < WORK_PER_PAUSE.min(run.tuning.patience) || !self.kernel.may_pause() {
            if !std::mem::take(&mut self.is_fresh) && !self.backtrack() {
                return Status::Exhausted;
            }
            let before = self.tree.work;
            let solutions = match self.kernel.propagate::<L>(&mut self.tree) {
                Fixpoint::Conflict => {
                    run.statistics.conflicts += 1;
                    Some(0)
                }
                Fixpoint::Open | Fixpoint::Filled if !may_branch => {
                    self.is_fresh = true;
                    return Status::Found;
                }
                Fixpoint::Open => self.kernel.known_count::<L>(&self.tree),
                Fixpoint::Filled => Some(if run.is_read { 1 } else { self.kernel.take_count() }),
            };
            match solutions {
                None => {
                    self.kernel.branch::<L>(&mut self.tree, run);
                    self.is_fresh = true;
                }
                Some(0) => {}
                Some(count) => return self.report(count, run),
            }
            self.tree.subtree.work += self.tree.work - before;
        }
        Status::Paused
    }

    #[inline(always)]
    fn report(&mut self, count: u64, run: &mut Run) -> Status {
        self.kernel.report(count, self.tree.found, run);
        self.tree.found = self.tree.found.saturating_add(count);
        run.batch = count;
        self.tree.subtree.depth = self.tree.branches.len();
        Status::Found
    }

    #[inline(always)]
    fn backtrack(&mut self) -> bool {
        let Some(node) = self.tree.branches.last() else { return false };
        let depth = self.tree.branches.len() - 1;
        self.kernel.resume(node, depth, self.tree.found);
        self.tree.branches.truncate(depth);
        if depth < self.tree.subtree.depth {
            self.move_subtree();
        }
        true
    }
}
