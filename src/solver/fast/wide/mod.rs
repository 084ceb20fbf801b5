//! The kernel for sides 10 to 16. Its filters are weaker than the narrow kernel's, and lookahead
//! makes up for that. At each node it picks a few dilemmas (two-way choices) whose sides have
//! removed the most heights before, probes both sides of each, and branches on the best. See
//! Refalo, "Impact-based search strategies" (2004).

mod board;
mod dilemmas;
mod houses;
mod lines;

use std::array::from_fn;

use self::board::{Board, Geometry};
use self::dilemmas::{PLACEMENTS, Placement, unpacked};
use super::lanes::{LANES, Lanes, Words};
use super::portfolio::Help;
use super::search::{Fixpoint, Kernel, Tree};
use crate::model::constraints::View;
use crate::model::domain::bits;
use crate::model::{Domain, Literal, Model};
use crate::solver::{Run, Tuning};

/// One propagation takes as long as this many nodes of the narrow kernel.
const WORK: usize = 4;

/// The mean domain size above which this kernel leaves a question to clause learning. Puzzles with
/// one solution stay well below it.
const UNDER_CONSTRAINED: f32 = 6.25;

/// The most dilemmas that lookahead probes at one node.
const TRIES: usize = 6;
/// From this depth on, lookahead stops at a dilemma whose gains have a geometric mean above
/// `GOOD_GAIN`. A probe's gain is the weighted number of heights that it removes.
const HASTY_LEVEL: u32 = 4;
const GOOD_GAIN: f32 = 28.0;
const GAIN_OF_A_CONFLICT: f32 = 200.0;

/// After two solutions, lookahead is skipped until a subtree takes this much work with no solution.
const EASY_WORK: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Node {
    board: Board,
    /// The result of propagating the board, or `None` if that is still to be done.
    fixpoint: Option<Fixpoint>,
    /// The number of choices on the path to this node.
    level: u32,
}

pub struct Wide {
    geometry: Geometry,
    views: Vec<View>,
    node: Node,
    /// For each placement (a height in a cell), a moving average of its gain when probed.
    impacts: Box<[f32; PLACEMENTS]>,
    /// For [`Self::size`]: a weight for each cell, and for the heights in each nibble of a domain.
    cell_weights: Board,
    nibble_weights: [[u8; 16]; 4],
    /// A reused buffer for the dilemmas of one board, with their scores.
    dilemmas: Vec<(f32, [Placement; 2])>,
}

impl Kernel for Wide {
    type Node = Node;

    fn new(model: &Model, tuning: &Tuning) -> Option<Self> {
        let side = model.side();
        (tuning.smallest_wide_side..=LANES).contains(&side).then_some(())?;
        let (height, width) = super::box_size(model.houses()).unwrap_or((1, side));
        let views = super::views(model, height)?;
        let nearness =
            |index: usize| (4 / (index + 1).min(side.saturating_sub(index)).max(1)) as u16;
        let weigh = |nibble: usize, set: usize| {
            bits(set as u64).map(|bit| 1 + u8::from(4 * nibble + bit + 6 >= side)).sum()
        };
        let impact = |placement: usize| {
            40.0 * (1.0 + (placement % LANES).pow(2) as f32 / (side * side) as f32)
        };
        Some(Self {
            geometry: Geometry::new(height, width),
            views,
            node: Node::default(),
            impacts: Box::new(from_fn(impact)),
            cell_weights: from_fn(|row| Words(from_fn(|lane| 5 + nearness(row) + nearness(lane)))),
            nibble_weights: from_fn(|nibble| from_fn(|set| weigh(nibble, set))),
            dilemmas: Vec::new(),
        })
    }

    fn start(&mut self, domains: &[Domain]) {
        let side = self.geometry.side;
        self.geometry.count(&self.views, domains);
        self.node = Node::default();
        let rows = domains[..side * side].chunks_exact(side);
        for (words, row) in self.node.board.iter_mut().zip(rows) {
            words.0.iter_mut().zip(row).for_each(|(word, &domain)| *word = domain as u16);
        }
    }

    fn narrow(&mut self, Literal { variable, values }: Literal) {
        self.node.board[variable / self.geometry.side].0[variable % self.geometry.side] &=
            values as u16;
        self.node.fixpoint = None;
    }

    #[inline(always)]
    fn node(&self) -> Node {
        self.node
    }

    #[inline(always)]
    fn resume(&mut self, node: &Node, _: usize, _: u64) {
        self.node = *node;
    }

    fn read_domains(&self, node: &Node, domains: &mut [Domain]) {
        for (row, words) in domains.chunks_exact_mut(self.geometry.side).zip(&node.board) {
            row.iter_mut().zip(words.0).for_each(|(domain, word)| *domain = word.into());
        }
    }

    #[inline(always)]
    fn propagate<L: Lanes>(&mut self, tree: &mut Tree<Node>) -> Fixpoint {
        if self.node.fixpoint.is_none() {
            tree.work += WORK;
            self.node.fixpoint = Some(self.geometry.propagate::<L>(&mut self.node.board));
        }
        self.node.fixpoint.unwrap_or(Fixpoint::Conflict)
    }

    #[inline(always)]
    fn branch<L: Lanes>(&mut self, tree: &mut Tree<Node>, run: &mut Run) {
        // Where solutions lie close together, any choice will do.
        let is_easy_going = tree.found > 1 && tree.subtree.work < EASY_WORK;
        self.dilemmas.clear();
        if !is_easy_going {
            let (impacts, dilemmas) = (&self.impacts, &mut self.dilemmas);
            let score = |[a, b]: [Placement; 2]| impacts[a % PLACEMENTS] * impacts[b % PLACEMENTS];
            dilemmas::for_each::<L>(&self.node.board, &self.geometry, |pair| {
                dilemmas.push((score(pair), pair))
            });
        }
        let sides = if self.dilemmas.is_empty() {
            Some(self.smallest_cell(run))
        } else {
            self.look_ahead::<L>(run, &mut tree.work)
        };
        if let Some([first, second]) = sides {
            run.statistics.nodes += 1;
            let level = self.node.level + 1;
            self.node = Node { level, ..first };
            tree.branches.push(Node { level, ..second });
        }
    }

    fn report(&mut self, _: u64, _: u64, run: &mut Run) {
        let rows = run.grid.heights_mut().chunks_exact_mut(self.geometry.side);
        for (row, words) in rows.zip(&self.node.board) {
            let heights = words.0.iter().map(|word| word.trailing_zeros() as u8 + 1);
            row.iter_mut().zip(heights).for_each(|(cell, height)| *cell = height);
        }
    }

    const MAY_DECLINE: bool = true;

    /// Declines under-constrained grids, which have many solutions and mislead the weak filters.
    fn declines(&self) -> bool {
        let heights =
            self.node.board.iter().flat_map(|words| words.0).map(u16::count_ones).sum::<u32>();
        heights as f32 > UNDER_CONSTRAINED * self.geometry.side.pow(2) as f32
    }

    fn help_policy(&self, _: &Node, patience: usize) -> [Help; 2] {
        let thrashing = Help { depth: 18, wait: patience.div_ceil(2), steps: 10_000 };
        [thrashing, Help { depth: 0, wait: 25 * patience, steps: 1000 }]
    }
}

impl Wide {
    /// A weighted count of the heights left. Tall heights and cells near the edge weigh more.
    #[inline(always)]
    fn size<L: Lanes>(&self, board: &Board) -> f32 {
        let (mut sums, nibble, [a, b, c, d]) = (L::zero(), L::splat(15), &self.nibble_weights);
        for (words, weights) in board.iter().zip(&self.cell_weights).take(self.geometry.side) {
            let row = L::load(words);
            let (second, third) = (row >> 4, row >> 8);
            let low = (row & nibble).look_up(a) + (second & nibble).look_up(b);
            let high = (third & nibble).look_up(c) + (row >> 12).look_up(d);
            sums = sums + (low + high) * L::load(weights);
        }
        sums.words().0.into_iter().map(u32::from).sum::<u32>() as f32 / 8.0
    }

    /// Probes `placement`. Returns the propagated node and its gain, or `None` on a conflict.
    #[inline(always)]
    fn probe<L: Lanes>(&mut self, placement: Placement, size: f32) -> Option<(Node, f32)> {
        let ([row, lane, bit], mut node) = (unpacked(placement), self.node);
        node.board[row].0[lane] &= 1 << bit;
        node.fixpoint = Some(self.geometry.propagate::<L>(&mut node.board));
        let lives = node.fixpoint != Some(Fixpoint::Conflict);
        let gain =
            if lives { size - self.size::<L>(&node.board) + 1.0 } else { GAIN_OF_A_CONFLICT };
        let impact = &mut self.impacts[placement % PLACEMENTS];
        *impact += 0.85 * (gain - *impact);
        lives.then_some((node, gain))
    }

    /// Returns the two sides of the best dilemma, in the order to try. If a probe fails, returns
    /// `None`, and the node becomes the other side, or a conflict if both probes fail.
    #[inline(always)]
    fn look_ahead<L: Lanes>(&mut self, run: &mut Run, work: &mut usize) -> Option<[Node; 2]> {
        let size = self.size::<L>(&self.node.board);
        let mut best: Option<(f32, Placement, [Node; 2])> = None;
        for _ in 0..TRIES.min(self.dilemmas.len()) {
            // Scores are positive floats, so their bit patterns sort in the same order.
            let scores = self.dilemmas.iter().map(|(score, _)| u64::from(score.to_bits()));
            let ranks = scores.zip(0..).map(|(score, index)| score << 32 | index);
            let (_, [a, b]) = self.dilemmas.swap_remove(ranks.max()? as u32 as usize);
            *work += 2 * WORK;
            let (one, other) = (self.probe::<L>(a, size), self.probe::<L>(b, size));
            let (Some((first, gain)), Some((second, other_gain))) = (one, other) else {
                run.statistics.nodes += 1;
                let conflict = Node { fixpoint: Some(Fixpoint::Conflict), ..self.node };
                self.node = one.or(other).map_or(conflict, |(node, _)| node);
                return None;
            };
            // A height that both sides remove is ruled out whichever side holds.
            let rows = first.board.iter().zip(&second.board);
            for (words, (one, other)) in self.node.board.iter_mut().zip(rows) {
                *words = (L::load(one) | L::load(other)).words();
            }
            if best.as_ref().is_none_or(|(most, ..)| gain * other_gain > *most) {
                let (placement, sides) =
                    if gain < other_gain { (a, [first, second]) } else { (b, [second, first]) };
                best = Some((gain * other_gain, placement, sides));
            }
            if self.node.level >= HASTY_LEVEL && gain * other_gain > GOOD_GAIN * GOOD_GAIN {
                break;
            }
        }
        let (_, placement, [first, second]) = best?;
        let ([row, lane, bit], side) = (unpacked(placement), self.geometry.side);
        let is_second_first = match (&run.phases, &mut run.shuffle) {
            (Some(phases), _) => phases[row * side + lane] >> bit & 1 == 0,
            (None, random) => random.as_mut().is_some_and(|random| random.bool()),
        };
        Some(if is_second_first { [second, first] } else { [first, second] })
    }

    /// Branches on an open cell with the fewest heights: it either takes one of them or loses it.
    fn smallest_cell(&self, run: &mut Run) -> [Node; 2] {
        let cells = self.node.board.iter().flat_map(|words| words.0).zip(0_u32..);
        let ranks = cells.map(|(domain, cell)| domain.count_ones().wrapping_sub(2) << 8 | cell);
        let best = ranks.min().unwrap_or(0) as usize % 256;
        let (row, lane) = (best / LANES, best % LANES);
        let domain = self.node.board[row].0[lane].into();
        let height = run.first_try(|| row * self.geometry.side + lane, domain) as u16;
        [height, !height].map(|kept| {
            let mut node = Node { fixpoint: None, ..self.node };
            node.board[row].0[lane] &= kept;
            node
        })
    }
}
