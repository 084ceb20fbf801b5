//! One resumable interface to two searches: the fast path and clause learning (CDCL).
//!
//! A solver answers a series of questions about one model. A question is a set of assumptions, and
//! its answer is the solutions that satisfy them. What the solver learns is kept for the next one.

mod cdcl;
mod fast;
#[cfg(test)]
mod tests;

pub use self::cdcl::Consultation;

use self::cdcl::Cdcl;
use self::fast::{FastPath, fast_path};
use crate::model::domain::{any_of, tallest};
use crate::model::{Domain, Literal, Model};
use crate::puzzle::{Grid, Heights};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub nodes: u64,
    pub conflicts: u64,
}

/// Why [`Solver::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Found,
    Exhausted,
    Paused,
    /// The caller must propagate one of its own constraints: see [`Solver::consultation`].
    Consult,
}

/// The thresholds that steer a search. Tests change them, so that puzzles small enough to check
/// take the code paths of large or hard ones.
#[derive(Clone, Copy)]
struct Tuning {
    instructions: fearless_simd::Level,
    has_fast_path: bool,
    /// The smallest side for which the fast path uses its wide kernel.
    smallest_wide_side: usize,
    /// Whether the wide kernel may leave an under-constrained question to clause learning.
    may_decline: bool,
    /// The fast path's work without a solution before clause learning helps. Each kernel scales it.
    patience: usize,
    /// The number of propagation steps that clause learning takes between pauses.
    budget: isize,
    /// The least number of conflicts between restarts.
    restart_unit: u64,
    /// The mean conflict level above which decimation is used. A long search lowers it by up to 3.
    shallow_level: u64,
    /// The number of learnt clauses at which a question first deletes half of them.
    clause_limit: usize,
    /// The smallest side at which every other restart fills the grid in reading order.
    smallest_orderly_side: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            instructions: fearless_simd::Level::new(),
            has_fast_path: true,
            smallest_wide_side: 10,
            may_decline: true,
            patience: 4000,
            budget: 10_000,
            restart_unit: 100,
            shallow_level: 9,
            clause_limit: 1000,
            smallest_orderly_side: 26,
        }
    }
}

/// The state that both searches share: the latest solution, the statistics and the settings.
struct Run {
    grid: Grid,
    heights: Heights,
    /// Whether the caller looks at `grid`.
    is_read: bool,
    /// Whether clause learning has overwritten `grid` since the fast path last wrote it.
    is_grid_stale: bool,
    /// The number of solutions that the last [`Status::Found`] stands for.
    batch: u64,
    statistics: Statistics,
    shuffle: Option<fastrand::Rng>,
    /// For each cell, the heights to try first, until the next solution.
    phases: Option<Vec<Domain>>,
    tuning: Tuning,
}

impl Run {
    /// Picks the height of `domain` to try first in `cell`, favouring those in `phases`.
    #[inline(always)]
    fn first_try(&mut self, cell: impl FnOnce() -> usize, domain: Domain) -> Domain {
        let phase = self.phases.as_ref().map_or(0, |phases| phases[cell()]);
        let choices = if domain & phase != 0 { domain & phase } else { domain };
        self.shuffle.as_mut().map_or(tallest(choices), |random| any_of(choices, random))
    }
}

enum Searcher {
    Fast(Box<dyn FastPath>),
    Cdcl(Box<Cdcl>),
    Refuted,
}

/// Gives each solution of a question once, in an order that depends only on the model, the seed
/// and the calls so far. Memory does not grow with the number of solutions.
pub struct Solver {
    model: Model,
    searcher: Searcher,
    /// The search that is not in use. There is one only after the fast path declined a question.
    spare: Option<Searcher>,
    run: Run,
}

impl Solver {
    /// Begins a first question, without assumptions. A `seed` shuffles the order of solutions.
    pub fn new(model: Model, seed: Option<u64>) -> Self {
        Self::tuned(model, seed, Tuning::default())
    }

    /// A solver for a caller that only counts, and so reads [`Self::batch`] but not [`Self::grid`].
    pub fn unread(model: Model) -> Self {
        let mut solver = Self::new(model, None);
        solver.run.is_read = false;
        solver
    }

    /// A solver that skips the fast path, which would only repeat another thread's search. It
    /// pauses often, because the thread that finishes first waits for the others to pause.
    pub fn learning(model: Model) -> Self {
        Self::tuned(model, None, Tuning { has_fast_path: false, budget: 2500, ..Tuning::default() })
    }

    /// Whether the search is on the fast path with only givens and counts, where nodes cost least.
    pub fn is_plain(&self) -> bool {
        matches!(&self.searcher, Searcher::Fast(fast) if fast.is_plain())
    }

    fn tuned(model: Model, seed: Option<u64>, tuning: Tuning) -> Self {
        let run = Run {
            grid: Grid::flat(model.side()),
            heights: model.heights(),
            is_read: true,
            is_grid_stale: false,
            batch: 1,
            statistics: Statistics::default(),
            shuffle: seed.map(fastrand::Rng::with_seed),
            phases: None,
            tuning,
        };
        let searcher = if model.domains().contains(&0) {
            Searcher::Refuted
        } else if let Some(fast) = fast_path(&model, &tuning) {
            Searcher::Fast(fast)
        } else {
            Searcher::Cdcl(Box::new(Cdcl::new(&model, tuning)))
        };
        let mut solver = Self { model, searcher, spare: None, run };
        solver.assume(&[]);
        solver
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn assume(&mut self, assumptions: &[Literal]) {
        self.run.phases = None;
        if let Some(spare @ Searcher::Fast(_)) = &mut self.spare {
            std::mem::swap(spare, &mut self.searcher);
        }
        if let Searcher::Fast(fast) = &mut self.searcher
            && !fast.assume(&self.model, assumptions, &mut self.run)
        {
            let new = || Searcher::Cdcl(Box::new(Cdcl::new(&self.model, self.run.tuning)));
            std::mem::swap(self.spare.get_or_insert_with(new), &mut self.searcher);
        }
        if let Searcher::Cdcl(cdcl) = &mut self.searcher {
            cdcl.assume(assumptions.to_vec());
        }
    }

    /// A step of a random dive: adds an assumption on an open cell, after [`Self::propagate`]
    /// has reached its fixpoint.
    pub fn assume_too(&mut self, literal: Literal) {
        match &mut self.searcher {
            Searcher::Fast(fast) => fast.assume_too(literal),
            Searcher::Cdcl(cdcl) => cdcl.assume_too(literal),
            Searcher::Refuted => {}
        }
    }

    /// Adds `literal` to the model for all later questions. Call [`Self::assume`] to search again.
    pub fn require(&mut self, literal: Literal) {
        self.model.require(literal);
        if self.model.domains()[literal.variable] == 0 {
            (self.searcher, self.spare) = (Searcher::Refuted, None);
        }
        for searcher in self.spare.iter_mut().chain([&mut self.searcher]) {
            match searcher {
                Searcher::Fast(fast) => fast.require(literal),
                Searcher::Cdcl(cdcl) => cdcl.require(literal),
                Searcher::Refuted => {}
            }
        }
    }

    /// Sets, for each cell, the heights to try first on the way to this question's next solution.
    pub fn prefer(&mut self, phases: Vec<Domain>) {
        self.run.phases = Some(phases);
    }

    /// Continues the search for a few milliseconds at most. To stop the search, do not call again.
    pub fn advance(&mut self) -> Status {
        let status = match &mut self.searcher {
            Searcher::Fast(fast) => fast.advance(&self.model, &mut self.run),
            Searcher::Cdcl(cdcl) => cdcl.advance(self.run.tuning.budget, &mut self.run),
            Searcher::Refuted => Status::Exhausted,
        };
        if status == Status::Found {
            self.run.phases = None;
        }
        status
    }

    /// Propagates the assumptions at the start of a question, without branching. The statuses are
    /// those of [`Self::advance`], but [`Status::Found`] means that the fixpoint is reached.
    pub fn propagate(&mut self) -> Status {
        let run = &mut self.run;
        match &mut self.searcher {
            Searcher::Fast(fast) => fast.propagate(run),
            Searcher::Cdcl(cdcl) => cdcl.propagate(&mut { run.tuning.budget }, run),
            Searcher::Refuted => Status::Exhausted,
        }
    }

    /// Copies out the cells' domains after [`Self::propagate`]. Every solution lies within them.
    pub fn read_domains(&self, domains: &mut [Domain]) {
        match &self.searcher {
            Searcher::Fast(fast) => fast.read_domains(domains),
            Searcher::Cdcl(cdcl) => domains.copy_from_slice(&cdcl.domains()[..domains.len()]),
            Searcher::Refuted => domains.fill(0),
        }
    }

    /// The solution, after [`Status::Found`].
    pub fn grid(&self) -> &Grid {
        &self.run.grid
    }

    /// How many solutions the last [`Status::Found`] stands for: 1, except with [`Self::unread`].
    pub fn batch(&self) -> u64 {
        self.run.batch
    }

    /// After [`Status::Consult`], what the caller is to be asked.
    pub fn consultation(&self) -> Consultation {
        match &self.searcher {
            Searcher::Cdcl(cdcl) => cdcl.consultation(),
            Searcher::Fast(_) | Searcher::Refuted => Consultation::default(),
        }
    }

    /// Takes the caller's reply to a consultation: the narrowed domains, or `None` for a failure.
    pub fn narrow(&mut self, narrowed: Option<&[Domain]>) {
        if let Searcher::Cdcl(cdcl) = &mut self.searcher {
            cdcl.narrow(narrowed, &mut self.run);
        }
    }

    /// After a question without a solution, an unsatisfiable core: a subset of the assumptions that
    /// has no solution either. `None` if the search cannot tell, as the fast path never can.
    pub fn core(&mut self) -> Option<Vec<Literal>> {
        match &mut self.searcher {
            Searcher::Fast(_) => None,
            Searcher::Cdcl(cdcl) => cdcl.core(),
            Searcher::Refuted => Some(Vec::new()),
        }
    }

    /// Whether it is known, without more search, that no solution is left.
    pub fn is_exhausted(&self) -> bool {
        match &self.searcher {
            Searcher::Fast(fast) => fast.is_exhausted(),
            Searcher::Cdcl(cdcl) => cdcl.is_exhausted(),
            Searcher::Refuted => true,
        }
    }

    /// Removes the oldest unsearched branch, if any, and returns it as a model for another solver.
    /// Each remaining solution then belongs to exactly one of the two.
    pub fn split_off(&mut self) -> Option<Model> {
        let branch = match &mut self.searcher {
            Searcher::Fast(fast) => fast.split_off(&self.model),
            Searcher::Cdcl(cdcl) => cdcl.split_off(),
            Searcher::Refuted => None,
        }?;
        let mut part = self.model.clone();
        branch.into_iter().for_each(|literal| part.require(literal));
        Some(part)
    }

    /// The totals over all questions so far.
    pub fn statistics(&self) -> Statistics {
        self.run.statistics
    }
}
