//! The search, as a resumable iterator of grids. It knows nothing of Prolog.

mod hall;
pub mod heights;
mod learning;
mod problem;
mod small;
#[cfg(test)]
mod tests;

pub use learning::Narrowing;
pub use problem::Problem;

use crate::puzzle::Grid;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// Choices made.
    pub nodes: u64,
    /// Dead ends met.
    pub conflicts: u64,
}

/// Why [`Solutions::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Found,
    Exhausted,
    Paused,
}

/// What decides the path that a search takes. Only tests change it, to force
/// the paths that large or stubborn puzzles take on ones that they can check.
#[derive(Clone, Copy)]
struct Tuning {
    instructions: small::Instructions,
    largest_small_side: usize,
    /// The work that the small engine does without a solution before it scouts.
    patience: usize,
    /// The learning engine's steps between pauses.
    fuel: isize,
    /// The least number of conflicts between restarts.
    restart_unit: u64,
    /// The number of learnt clauses at which half are first forgotten.
    clause_limit: usize,
    /// From this side on, every other restart fills the grid in reading order.
    smallest_orderly_side: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            instructions: small::Instructions::best(),
            largest_small_side: small::MAX_SIDE,
            patience: 4000,
            fuel: 10_000,
            restart_unit: 100,
            clause_limit: 1000,
            smallest_orderly_side: 26,
        }
    }
}

/// What the engines share.
struct Run {
    grid: Grid,
    /// Whether the caller looks at `grid`.
    is_read: bool,
    /// The number of solutions that the last [`Step::Found`] stands for.
    batch: u64,
    statistics: Statistics,
    shuffle: Option<fastrand::Rng>,
    tuning: Tuning,
}

enum Engine {
    Small(Box<small::Search>),
    Learning(Box<learning::Search>),
    Refuted,
}

/// Each solution of a problem once, in an order that depends only on the
/// problem and the seed. Memory does not grow with their number.
pub struct Solutions {
    engine: Engine,
    run: Run,
}

impl Solutions {
    /// A seed shuffles the order.
    pub fn new(problem: Problem, seed: Option<u64>) -> Self {
        Self::tuned(problem, seed, Tuning::default())
    }

    /// For a caller that only counts, and asks for [`Self::batch`] instead of [`Self::grid`].
    pub fn unread(problem: Problem) -> Self {
        let mut solutions = Self::new(problem, None);
        solutions.run.is_read = false;
        solutions
    }

    fn tuned(problem: Problem, seed: Option<u64>, tuning: Tuning) -> Self {
        let run = Run {
            grid: Grid::flat(problem.shape),
            is_read: true,
            batch: 1,
            statistics: Statistics::default(),
            shuffle: seed.map(fastrand::Rng::with_seed),
            tuning,
        };
        let engine = if problem.is_refuted() {
            Engine::Refuted
        } else if problem.shape.side() <= tuning.largest_small_side {
            Engine::Small(Box::new(small::Search::new(problem)))
        } else {
            Engine::Learning(Box::new(learning::Search::new(problem, tuning)))
        };
        Self { engine, run }
    }

    /// Searches on, for a few milliseconds at most. The caller stops the search
    /// by not calling again.
    pub fn advance(&mut self) -> Step {
        match &mut self.engine {
            Engine::Small(search) => self.run.tuning.instructions.advance(search, &mut self.run),
            Engine::Learning(search) => search.advance(self.run.tuning.fuel, &mut self.run),
            Engine::Refuted => Step::Exhausted,
        }
    }

    /// The solution, after [`Step::Found`].
    pub fn grid(&self) -> &Grid {
        &self.run.grid
    }

    /// The number of solutions found, after [`Step::Found`]. It is 1 if they are read.
    pub fn batch(&self) -> u64 {
        self.run.batch
    }

    /// Whether it is known, without more search, that no solution is left.
    pub fn is_exhausted(&self) -> bool {
        match &self.engine {
            Engine::Small(search) => search.is_exhausted(),
            Engine::Learning(search) => search.is_exhausted(),
            Engine::Refuted => true,
        }
    }

    /// Gives up the oldest branch that is still to be searched, if there is one.
    /// Its solutions and those that this search has left make up what it had left.
    pub fn split_off(&mut self) -> Option<Problem> {
        match &mut self.engine {
            Engine::Small(search) => search.split_off(),
            Engine::Learning(search) => search.split_off(),
            Engine::Refuted => None,
        }
    }

    pub fn statistics(&self) -> Statistics {
        self.run.statistics
    }
}
