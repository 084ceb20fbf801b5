//! Depth-first search that copies the board at each choice.
//!
//! Backtracking can be lost for long below one bad choice. So the search keeps
//! the root of the largest subtree around it that has given no solution yet.
//! Once it has worked there for a while, a learning engine scouts that subtree
//! on a share of the time. If the scout finds no solution the subtree is
//! dropped. If it finds one, the subtree is started again, along that solution.

use super::board::{Board, Layout, Spot};
use super::branch::Brancher;
use super::flips::{Flips, has_only_pairs};
use super::houses::{self, Outcome};
use super::lanes::Lanes;
use super::lines::{LineSet, Lines, Progress};
use super::tallies::Tallies;
use crate::solver::heights::{any_of, only, tallest};
use crate::solver::{Problem, Run, Step, learning};

/// Work is counted in nodes, and a sweep takes as long as this many.
const SWEEP_WORK: usize = 6;
const WORK_PER_PAUSE: usize = 500;

/// The scout's fuel for each pause: about a tenth of the time.
const SCOUT_FUEL: isize = 300;

/// Backtracking refutes shallow subtrees well. Below this many choices it is
/// more likely lost, so the scout starts at once and gets most of the time.
const LOST_DEPTH: usize = 14;
const LOST_SCOUT_FUEL: isize = 8000;

/// A sweep costs the same for one line as for sixteen. After the first at a
/// node, fewer changed lines than this wait for the next node.
const LINES_WORTH_A_SWEEP: u32 = 8;

/// The number of solutions after which lines and counts are worth remembering.
const MANY_SOLUTIONS: u64 = 32;

/// The branch of a choice that is still to be searched.
struct Alternative {
    board: Board,
    progress: Progress,
    spot: Spot,
    domain: u16,
}

/// The subtree without a solution so far.
struct Barren {
    root: Board,
    counted: LineSet,
    /// The number of alternatives that lie outside it.
    depth: usize,
    work: usize,
    scout: Option<Box<learning::Search>>,
}

pub struct Search {
    problem: Problem,
    layout: Layout,
    twins: Vec<[Spot; 2]>,
    lines: Lines,
    brancher: Brancher,
    board: Board,
    /// Whether `board` is still to be searched.
    is_fresh: bool,
    alternatives: Vec<Alternative>,
    /// The board that the run's grid was last made from.
    exported: Board,
    flips: Flips,
    /// The board before the last choice, if its opposite is left to `flips`.
    before_flip: Option<Board>,
    found: u64,
    tallies: Option<Tallies>,
    barren: Barren,
    /// A solution below `board`, found by the scout.
    guide: Option<Box<Board>>,
}

impl Search {
    pub fn new(problem: Problem) -> Self {
        let layout = Layout::new(problem.shape);
        let board = layout.board(problem.domains.iter().copied());
        let lines = Lines::new(&problem.views, &board, &layout);
        Self {
            twins: problem.twins.iter().map(|pair| pair.map(|cell| layout.spot(cell))).collect(),
            brancher: Brancher::new(),
            board,
            is_fresh: true,
            alternatives: Vec::with_capacity(problem.shape.cells()),
            barren: Barren {
                root: board,
                counted: lines.progress.counted,
                depth: 0,
                work: 0,
                scout: None,
            },
            guide: None,
            flips: Flips::default(),
            before_flip: None,
            exported: Board::default(),
            found: 0,
            tallies: None,
            problem,
            layout,
            lines,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        !self.is_fresh && self.alternatives.is_empty() && self.flips.is_done()
    }

    pub fn split_off(&mut self) -> Option<Problem> {
        if self.alternatives.is_empty() {
            return None;
        }
        let Alternative { mut board, spot, domain, .. } = self.alternatives.remove(0);
        spot.set(&mut board, domain);
        self.tallies.iter_mut().for_each(Tallies::abandon);
        let mut part = self.problem.clone();
        self.layout.export(&board, &mut part.domains);
        if self.barren.depth > 0 {
            self.barren.depth -= 1;
        } else {
            // The branch lay within the barren subtree, so a smaller one starts here.
            let (counted, depth) = (self.lines.progress.counted, self.alternatives.len());
            self.barren = Barren { root: self.board, counted, depth, work: 0, scout: None };
            self.guide = None;
        }
        Some(part)
    }

    pub fn advance<L: Lanes>(&mut self, run: &mut Run) -> Step {
        let step = L::compiled(
            #[inline(always)]
            || self.search::<L>(run),
        );
        if step == Step::Paused && self.guide.is_none() {
            let is_lost = self.alternatives.len() >= self.barren.depth + LOST_DEPTH;
            if is_lost && self.barren.work >= WORK_PER_PAUSE {
                self.scout(LOST_SCOUT_FUEL, run);
            } else if self.barren.work >= run.tuning.patience {
                self.scout(SCOUT_FUEL, run);
            }
        }
        step
    }

    #[inline(always)]
    fn search<L: Lanes>(&mut self, run: &mut Run) -> Step {
        if !self.flips.is_done() {
            self.flips.flip::<L>(&mut self.board);
            return self.report(1, run);
        }
        let mut work = 0;
        // No pause falls within a dive that collects flips.
        while work < WORK_PER_PAUSE.min(run.tuning.patience) || self.before_flip.is_some() {
            if !std::mem::take(&mut self.is_fresh) && !self.backtrack() {
                return Step::Exhausted;
            }
            let mut sweeps = 0;
            let outcome = self.propagate::<L>(&mut sweeps);
            if let Some(before) = self.before_flip.take() {
                self.flips.add::<L>(before, &self.board);
            }
            work += 1 + SWEEP_WORK * sweeps;
            self.barren.work += 1 + SWEEP_WORK * sweeps;
            match outcome {
                Outcome::Open => match self.known_count::<L>() {
                    None => self.branch::<L>(run),
                    Some(0) => {}
                    Some(count) => return self.report(count, run),
                },
                Outcome::Conflict => {
                    run.statistics.conflicts += 1;
                    self.brancher.blame_last_choice();
                    self.flips.clear();
                }
                Outcome::Filled if run.is_read => return self.report(1, run),
                Outcome::Filled => {
                    let count = self.flips.take_count();
                    return self.report(count, run);
                }
            }
        }
        Step::Paused
    }

    /// Not within a dive that collects flips, whose other branches are not on the stack.
    #[inline(always)]
    fn known_count<L: Lanes>(&mut self) -> Option<u64> {
        let tallies = self.tallies.as_mut().filter(|_| self.flips.is_done())?;
        tallies.look_up::<L>(
            &self.board,
            self.lines.progress.counted,
            self.alternatives.len(),
            self.found,
        )
    }

    #[inline(always)]
    fn report(&mut self, count: u64, run: &mut Run) -> Step {
        if run.is_read {
            self.layout.export_heights(&self.board, &mut self.exported, run.grid.heights_mut());
        }
        if self.flips.is_done() {
            self.flips.clear();
        }
        if self.found < MANY_SOLUTIONS && self.found + count >= MANY_SOLUTIONS {
            self.lines.start_remembering();
            self.tallies = (!run.is_read && self.twins.is_empty()).then(Tallies::new);
        }
        self.found = self.found.saturating_add(count);
        run.batch = count;
        self.barren.depth = self.alternatives.len();
        self.guide = None;
        Step::Found
    }

    #[inline(always)]
    fn propagate<L: Lanes>(&mut self, sweeps: &mut usize) -> Outcome {
        loop {
            let outcome = houses::propagate::<L>(&mut self.board, &self.layout);
            if outcome != Outcome::Conflict && self.equate_twins() {
                continue;
            }
            if outcome == Outcome::Conflict || self.lines.progress.counted == 0 {
                return outcome;
            }
            let changed = self.lines.note_changes::<L>(&self.board);
            let may_wait = outcome == Outcome::Open && *sweeps > 0 && !self.alternatives.is_empty();
            if changed == 0 || may_wait && changed < LINES_WORTH_A_SWEEP {
                return outcome;
            }
            *sweeps += 1;
            if let Err(failed) = self.lines.filter::<L>(&mut self.board, &self.layout) {
                self.brancher.blame_lines(failed);
                return Outcome::Conflict;
            }
        }
    }

    /// Returns whether a domain shrank.
    #[inline(always)]
    fn equate_twins(&mut self) -> bool {
        let mut shrank = false;
        for &[first, second] in &self.twins {
            let (a, b) = (first.get(&self.board), second.get(&self.board));
            first.set(&mut self.board, a & b);
            second.set(&mut self.board, a & b);
            shrank |= a != b;
        }
        shrank
    }

    #[inline(always)]
    fn branch<L: Lanes>(&mut self, run: &mut Run) {
        run.statistics.nodes += 1;
        let progress = self.lines.progress;
        let spot = self.brancher.choose::<L>(&self.board, progress.counted, &self.layout);
        let domain = spot.get(&self.board);
        let height = match (&self.guide, &mut run.shuffle) {
            (Some(guide), _) => spot.get(guide),
            (None, Some(random)) => any_of(domain.into(), random) as u16,
            (None, None) => tallest(domain.into()) as u16,
        };
        if progress.counted == 0 && self.twins.is_empty() && has_only_pairs::<L>(&self.board) {
            self.before_flip = Some(self.board);
        } else {
            self.alternatives.push(Alternative {
                board: self.board,
                progress,
                spot,
                domain: domain ^ height,
            });
            self.lines.resume(progress, &self.board);
        }
        spot.set(&mut self.board, height);
        self.is_fresh = true;
    }

    #[inline(always)]
    fn backtrack(&mut self) -> bool {
        let Some(Alternative { board, progress, spot, domain }) = self.alternatives.last() else {
            return false;
        };
        self.lines.resume(*progress, board);
        self.board = *board;
        self.brancher.last_choice = *spot;
        spot.set(&mut self.board, *domain);
        let depth = self.alternatives.len() - 1;
        if let Some(tallies) = &mut self.tallies {
            tallies.leave(depth, self.found);
        }
        if depth < self.barren.depth {
            self.barren.root = *board;
            spot.set(&mut self.barren.root, *domain);
            (self.barren.counted, self.barren.depth) = (progress.counted, depth);
            (self.barren.work, self.barren.scout) = (0, None);
        }
        self.alternatives.truncate(depth);
        true
    }

    #[cold]
    fn scout(&mut self, fuel: isize, run: &mut Run) {
        let scout = self.barren.scout.get_or_insert_with(|| {
            self.layout.export(&self.barren.root, &mut self.problem.domains);
            Box::new(learning::Search::new(self.problem.clone(), run.tuning))
        });
        let step = scout.advance(fuel, run);
        if step == Step::Paused {
            return;
        }
        self.barren.scout = None;
        self.tallies.iter_mut().for_each(Tallies::abandon);
        self.alternatives.truncate(self.barren.depth);
        self.is_fresh = step == Step::Found;
        if step == Step::Found {
            self.exported = Board::default();
            let heights = run.grid.rows().flatten().map(|&height| only(height.into()));
            self.guide = Some(Box::new(self.layout.board(heights)));
            self.board = self.barren.root;
            let counted = self.barren.counted;
            self.lines.resume(Progress { counted, changed: counted }, &self.board);
        }
    }
}
