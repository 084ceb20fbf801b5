//! The search, as a resumable iterator of grids. It knows nothing of Prolog.

mod hall;
pub mod heights;
mod learning;
mod problem;
mod small;

pub use problem::Problem;

use crate::puzzle::Grid;

pub fn knob(i: usize, default: f32) -> f32 {
    static K: std::sync::LazyLock<Vec<Option<f32>>> = std::sync::LazyLock::new(|| (0..64).map(|i| std::env::var(format!("K{i}")).ok().map(|v| v.parse().unwrap())).collect());
    K[i].unwrap_or(default)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// Choices made.
    pub nodes: u64,
    /// Dead ends met.
    pub conflicts: u64,
}

/// Why an engine returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Found,
    Exhausted,
    Paused,
}

/// What the engines share.
struct Run {
    grid: Grid,
    statistics: Statistics,
    shuffle: Option<fastrand::Rng>,
}

enum Engine {
    Small(Box<small::Search>),
    Learning(Box<learning::Search>),
    Done,
}

pub struct Solutions {
    engine: Engine,
    instructions: small::Instructions,
    run: Run,
}

impl Solutions {
    pub fn new(problem: Problem, seed: Option<u64>) -> Self {
        let run = Run {
            grid: Grid::flat(problem.shape),
            statistics: Statistics::default(),
            shuffle: seed.map(fastrand::Rng::with_seed),
        };
        let engine = if problem.is_refuted() {
            Engine::Done
        } else if problem.shape.side() <= small::MAX_SIDE && knob(63, 0.0) == 0.0 {
            Engine::Small(Box::new(small::Search::new(&problem)))
        } else {
            Engine::Learning(Box::new(learning::Search::new(&problem)))
        };
        Self { engine, instructions: small::Instructions::best(), run }
    }

    /// Searches on, for a millisecond or so at most. The caller stops the search
    /// by not calling again.
    pub fn advance(&mut self) -> Step {
        match &mut self.engine {
            Engine::Small(search) => self.instructions.advance(search, &mut self.run),
            Engine::Learning(search) => search.advance(&mut self.run),
            Engine::Done => Step::Exhausted,
        }
    }

    /// The solution, after [`Step::Found`].
    pub fn grid(&self) -> &Grid {
        &self.run.grid
    }

    /// Whether it is known, without more search, that no solution is left.
    pub fn is_exhausted(&self) -> bool {
        match &self.engine {
            Engine::Small(search) => search.is_exhausted(),
            Engine::Learning(search) => search.is_exhausted(),
            Engine::Done => true,
        }
    }

    pub fn statistics(&self) -> Statistics {
        self.run.statistics
    }
}
