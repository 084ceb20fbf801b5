//! Makes puzzles with one solution.
//!
//! A puzzle starts as a random solution grid with every clue that the [`Order`] allows. The
//! generator strips it of the clues that it can do without, and gives some back if it is then too
//! hard. If the result misses a wish (one requirement of the order), it tries another grid.

mod few;
mod grids;
mod levels;
mod near_miss;
mod orbits;
mod order;
mod strip;
mod tour;
mod wishes;

pub use order::{Conflict, Dropping, Order, Views};
pub use tour::tour;
pub use wishes::Wish;

use fastrand::Rng;

use self::near_miss::NearMiss;
use crate::analysis::{Caller, Progress, Search};
use crate::model::Model;
use crate::puzzle::{Clue, Grid, Puzzle};

/// Where the local search of [`few`] suits the order, one try in this many uses it.
const GRIDS_FOR_A_SEARCH: u64 = 10;

/// The effort, in search nodes, that is charged for making the clues of one extra rule.
const EXTRA_EFFORT: u64 = 3000;

pub enum Unmet {
    OutOfEffort,
    /// The effort ran out, and the best try failed at this wish.
    Missed(Wish),
    Conflict(Conflict),
    /// No grid has both the shape and the clues to keep.
    NoGrid,
}

struct Generator {
    order: Order,
    max_nodes: u64,
    /// The model before any clue is added.
    blank: Model,
    random: Rng,
    effort_left: u64,
    /// The number of grids tried so far, and the wish at which the best try failed.
    tried: u64,
    missed: Option<Wish>,
    /// Whether some try had too low a score, or did not need its edge clues, diagonals or regions.
    was_too_easy: bool,
    near_miss: NearMiss,
    caller: Caller,
}

/// Returns the clues of a puzzle that meets `order`, unsorted.
pub async fn generate(
    order: Order,
    (seed, max_nodes): (u64, u64),
    blank: Model,
    caller: &Caller,
) -> Result<Vec<Clue>, Unmet> {
    let (random, effort_left, caller) = (order.random(seed), max_nodes, caller.clone());
    let mut generator = Generator {
        order,
        max_nodes,
        blank,
        random,
        effort_left,
        tried: 0,
        missed: None,
        was_too_easy: false,
        near_miss: NearMiss::default(),
        caller,
    };
    generator.try_grids().await.map_err(|unmet| match (unmet, generator.missed) {
        (Unmet::OutOfEffort, Some(wish)) => Unmet::Missed(wish),
        (unmet, _) => unmet,
    })
}

impl Generator {
    async fn try_grids(&mut self) -> Result<Vec<Clue>, Unmet> {
        let mut grid = self.random_grid().await?;
        self.order.conflict().map_or(Ok(()), |conflict| Err(Unmet::Conflict(conflict)))?;
        loop {
            let draft = if self.tried % GRIDS_FOR_A_SEARCH == GRIDS_FOR_A_SEARCH - 1
                && self.order.may_search_clues()
            {
                self.few_clues().await?
            } else {
                self.strip(&grid).await?
            };
            let result = match draft {
                Ok(draft) => self.finish(draft).await,
                Err(wish) => Err(wish),
            };
            match result {
                Ok(clues) => return Ok(clues),
                Err(wish) => self.missed = self.missed.max(Some(wish)),
            }
            if self.near_miss.tries_again() {
                continue;
            }
            self.tried += 1;
            self.caller.progress.put(Progress::Grids(self.tried));
            grid = self.next_grid(grid).await?;
        }
    }

    /// Whether less than 1/`parts` of the effort is spent.
    fn has_spent_less(&self, parts: u64) -> bool {
        self.max_nodes - self.effort_left < self.max_nodes / parts
    }

    fn puzzle(&self, clues: Vec<Clue>) -> Puzzle {
        Puzzle::new(self.order.shape.clone(), clues)
    }

    fn shuffled(&mut self, clues: impl Iterator<Item = Clue>) -> Vec<Clue> {
        let mut clues: Vec<_> = clues.collect();
        self.random.shuffle(&mut clues);
        clues
    }

    /// The clues that hold in `grid`: its edge clues, shuffled, and a list for each extra rule.
    async fn true_clues(&mut self, grid: &Grid) -> (Vec<Clue>, Vec<Vec<Clue>>) {
        let mut made = match self.order.edge_rule.is_none() && self.order.extra_rules.is_empty() {
            true => vec![Vec::new()],
            false => self.caller.true_clues(grid, self.random.u32(..)).await,
        };
        let mut on_edge = made.remove(0);
        on_edge.extend(grid.views().filter(|_| self.order.edge_rule.is_none()));
        self.spend(EXTRA_EFFORT * made.len() as u64);
        (self.shuffled(on_edge.into_iter()), made)
    }

    fn spend(&mut self, effort: u64) {
        self.effort_left = self.effort_left.saturating_sub(effort);
    }

    /// Looks for a random solution of `clues` and the clues to keep. The result is `Some(None)` if
    /// there is no solution, and `None` if the search is undecided after `nodes`.
    async fn solve(
        &mut self,
        mut clues: Vec<Clue>,
        nodes: u64,
    ) -> Result<Option<Option<Grid>>, Unmet> {
        clues.extend_from_slice(&self.order.keep);
        crate::task::pause().await;
        if self.effort_left == 0 {
            return Err(Unmet::OutOfEffort);
        }
        let (model, seed) = (self.blank.clone().with_clues(&clues), self.random.u64(..));
        let mut search = Search::new(model, Some(seed), &self.caller);
        let is_found = search.next_within(nodes.min(self.effort_left)).await;
        self.spend(search.effort());
        Ok(is_found.map(|is_found| is_found.then(|| search.solver.grid().clone())))
    }
}
