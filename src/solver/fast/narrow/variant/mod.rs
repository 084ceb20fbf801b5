//! The kernel for variants up to side 9. It uses the narrow board, and adds a filter for each extra
//! house and each constraint other than a count.

mod equation;
mod filters;
mod impacts;
mod pair;
mod propagation;
mod subsets;

use self::filters::Filters;
use self::impacts::Impacts;
use self::propagation::{Propagation, State};
use super::board::{Layout, Square};
use super::houses;
use super::lines::{Lines, Pending};
use crate::model::{Domain, Literal, Model};
use crate::solver::fast::lanes::Lanes;
use crate::solver::fast::portfolio::Help;
use crate::solver::fast::search::{Fixpoint, Kernel, Tree};
use crate::solver::{Run, Tuning};

/// The work charged for one propagation, measured in search nodes of a plain grid.
const WORK: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Node {
    state: State,
    pending: Pending,
    /// `placement` is the square and height bit of a choice not yet propagated, if it filled a
    /// cell. `size` is the number of candidates on the board after the last propagation.
    placement: Option<(Square, usize)>,
    size: u16,
}

pub struct Variant {
    layout: Layout,
    filters: Filters,
    propagation: Propagation,
    lines: Lines,
    impacts: Impacts,
    node: Node,
}

impl Kernel for Variant {
    type Node = Node;

    const IS_PLAIN: bool = false;

    fn new(model: &Model, tuning: &Tuning) -> Option<Self> {
        let layout =
            Layout::of(model.houses()).filter(|_| model.side() < tuning.smallest_wide_side)?;
        let filters = Filters::of(model, &layout)?;
        let (impacts, (lines, node)) = (Impacts::new(model, &filters), Default::default());
        Some(Self { layout, filters, propagation: Propagation::new(), lines, impacts, node })
    }

    fn start(&mut self, domains: &[Domain]) {
        let mut state = State::new(&self.layout, domains, &self.filters);
        self.lines.reset(&self.filters.views, domains, &mut state.board, &self.layout);
        self.node = Node { state, pending: self.lines.pending, placement: None, size: 0 };
    }

    fn narrow(&mut self, Literal { variable, values }: Literal) {
        self.layout.square(variable).keep(&mut self.node.state.board, values as u16);
    }

    fn node(&self) -> Node {
        self.node
    }

    #[inline(always)]
    fn resume(&mut self, node: &Node, _: usize, _: u64) {
        self.node = *node;
    }

    fn read_domains(&self, node: &Node, domains: &mut [Domain]) {
        self.layout.read_domains(&node.state.board, domains);
    }

    #[inline(always)]
    fn propagate<L: Lanes>(&mut self, tree: &mut Tree<Node>) -> Fixpoint {
        tree.work += WORK;
        let (fixpoint, mut sizes) = (self.fixpoint::<L>(), L::zero());
        for words in &self.node.state.board {
            sizes = sizes + L::load(words).sizes();
        }
        let size = sizes.words().0.iter().sum();
        let removed = std::mem::replace(&mut self.node.size, size).wrapping_sub(size);
        if let Some((square, bit)) = self.node.placement.take() {
            self.impacts.learn(square, bit, (fixpoint != Fixpoint::Conflict).then_some(removed));
        }
        fixpoint
    }

    #[inline(always)]
    fn branch<L: Lanes>(&mut self, tree: &mut Tree<Node>, run: &mut Run) {
        run.statistics.nodes += 1;
        let (square, bit) = self.impacts.choose::<L>(&self.node.state.board, &self.layout);
        let domain = square.get(&self.node.state.board);
        let heights = if run.phases.is_some() || run.shuffle.is_some() { domain } else { 1 << bit };
        let height = run.first_try(|| self.layout.cell(square), heights.into()) as u16;
        let keep = |node: &mut Node, kept: u16| {
            square.set(&mut node.state.board, kept);
            node.placement =
                kept.is_power_of_two().then_some((square, kept.trailing_zeros() as usize));
        };
        tree.branches.push(self.node);
        tree.branches.last_mut().into_iter().for_each(|other| keep(other, domain ^ height));
        keep(&mut self.node, height);
    }

    fn report(&mut self, _: u64, _: u64, run: &mut Run) {
        if run.is_read {
            let (board, heights) = (&self.node.state.board, run.grid.heights_mut());
            self.layout.export_heights(board, &mut Default::default(), heights);
        }
    }

    fn help_policy(&self, _: &Node, patience: usize) -> [Help; 2] {
        let wait = 10 * patience; // Clause learning seldom helps with sums.
        [Help { depth: 20, wait: patience, steps: 8000 }, Help { depth: 0, wait, steps: 500 }]
    }
}

impl Variant {
    /// Propagates until nothing changes: the houses first, then the filters, and last the counts.
    #[inline(always)]
    fn fixpoint<L: Lanes>(&mut self) -> Fixpoint {
        let Self { layout, filters, propagation, lines, impacts, node } = self;
        let Node { state, pending, .. } = node;
        propagation.clear();
        lines.resume(*pending, &state.known);
        loop {
            let fixpoint = houses::propagate::<L>(&mut state.board, layout);
            if fixpoint == Fixpoint::Conflict {
                return fixpoint;
            } else if propagation.note_changes::<L>(state, filters) {
                if let Err(failed) = propagation.run::<L>(state, filters) {
                    impacts.blame(&filters.list[failed].squares, 1.0);
                    return Fixpoint::Conflict;
                }
            } else if lines.pending.counted == 0 || lines.note_changes::<L>(&state.board) == 0 {
                *pending = lines.pending;
                return fixpoint;
            } else if lines.filter::<L>(&mut state.board, layout).is_err() {
                return Fixpoint::Conflict;
            }
        }
    }
}
