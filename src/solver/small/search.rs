//! Depth-first search that copies the board at each choice.

use super::board::{Board, Layout, Spot};
use super::branch::Brancher;
use super::houses::{self, Outcome};
use super::lanes::Lanes;
use super::lines::{LineSet, Lines};
use crate::solver::heights::{any_of, tallest};
use crate::solver::{Problem, Run, Step};

/// The branch of a choice that is still to be searched.
struct Alternative {
    board: Board,
    spot: Spot,
    domain: u16,
}

pub struct Search {
    layout: Layout,
    twins: Vec<[Spot; 2]>,
    lines: Lines,
    brancher: Brancher,
    board: Board,
    /// Whether `board` is still to be searched.
    is_fresh: bool,
    last_choice: Spot,
    alternatives: Vec<Alternative>,
}

const NODES_PER_PAUSE: usize = 128;

impl Search {
    pub fn new(problem: &Problem) -> Self {
        let layout = Layout::new(problem.shape);
        let board = layout.board(&problem.domains);
        let lines = Lines::new(&problem.views, &layout);
        Self {
            twins: problem.twins.iter().map(|pair| pair.map(|cell| layout.spot(cell))).collect(),
            lines,
            brancher: Brancher::new(),
            board,
            is_fresh: true,
            last_choice: Spot::default(),
            alternatives: Vec::with_capacity(problem.shape.cells()),
            layout,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        !self.is_fresh && self.alternatives.is_empty()
    }

    pub fn advance<L: Lanes>(&mut self, run: &mut Run) -> Step {
        L::compiled(
            #[inline(always)]
            || {
                for _ in 0..NODES_PER_PAUSE {
                    if !std::mem::take(&mut self.is_fresh) && !self.backtrack() {
                        return Step::Exhausted;
                    }
                    match self.propagate::<L>() {
                        Ok(Outcome::Filled) => {
                            let height = |domain: u16| domain.trailing_zeros() as u8 + 1;
                            self.layout.export(&self.board, run.grid.heights_mut(), height);
                            return Step::Found;
                        }
                        Ok(_) => self.branch::<L>(run),
                        Err(lines) => {
                            run.statistics.conflicts += 1;
                            self.brancher.blame(lines, self.last_choice);
                        }
                    }
                }
                Step::Paused
            },
        )
    }

    #[inline(always)]
    fn propagate<L: Lanes>(&mut self) -> Result<Outcome, LineSet> {
        loop {
            let outcome = houses::propagate::<L>(&mut self.board, &self.layout);
            if outcome == Outcome::Conflict {
                return Err(0);
            }
            if self.equate_twins() {
                continue;
            }
            if self.lines.counted == 0 {
                return Ok(outcome);
            }
            match self.lines.changed::<L>(&self.board) & self.lines.counted {
                0 => return Ok(outcome),
                changed => self.lines.filter::<L>(&mut self.board, changed, &self.layout)?,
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
        let spot = self.brancher.choose::<L>(&self.board, self.lines.counted, &self.layout);
        let domain = spot.get(&self.board);
        let height = match &mut run.shuffle {
            Some(random) => any_of(domain.into(), random),
            None => tallest(domain.into()),
        } as u16;
        self.alternatives.push(Alternative {
            board: self.board,
            spot,
            domain: domain ^ height,
        });
        self.enter(spot, height);
        self.is_fresh = true;
    }

    #[inline(always)]
    fn backtrack(&mut self) -> bool {
        let Some(alternative) = self.alternatives.pop() else {
            return false;
        };
        self.board = alternative.board;
        self.enter(alternative.spot, alternative.domain);
        true
    }

    #[inline(always)]
    fn enter(&mut self, spot: Spot, domain: u16) {
        self.lines.mark_swept(&self.board);
        spot.set(&mut self.board, domain);
        self.last_choice = spot;
    }
}
