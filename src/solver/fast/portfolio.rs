//! The fast path, with clause learning as its cure for thrashing.
//!
//! Once backtracking has worked in a subtree for a while without a solution, the
//! CDCL engine is asked about that subtree, on a share of the time. If it finds no
//! solution the subtree is skipped. If it finds one, the subtree is searched again
//! along that solution. So the solutions all come from the fast path, each once.

use super::search::{Kernel, Search};
use crate::model::domain::literals;
use crate::model::{Domain, Literal, Model};
use crate::solver::cdcl::Cdcl;
use crate::solver::{Exchange, Run, Status, Tuning};

/// What [`crate::solver::Solver`] asks of any kernel.
pub(in crate::solver) trait FastPath: Send + Sync {
    fn is_plain(&self) -> bool;
    fn join(&mut self, exchange: Exchange);
    fn require(&mut self, literal: Literal);
    /// False if clause learning had better take the whole question.
    fn assume(&mut self, model: &Model, assumptions: &[Literal], run: &mut Run) -> bool;
    fn assume_too(&mut self, literal: Literal);
    fn advance(&mut self, model: &Model, run: &mut Run) -> Status;
    fn propagate(&mut self, run: &mut Run) -> Status;
    fn read_domains(&self, domains: &mut [Domain]);
    fn is_exhausted(&self) -> bool;
    fn split_off(&mut self, model: &Model) -> Option<Vec<Literal>>;
}

pub struct Portfolio<K: Kernel> {
    search: Search<K>,
    /// Made when it is first needed, and then kept with all that it learns.
    cdcl: Option<Box<Cdcl>>,
    exchange: Option<Exchange>,
    /// The subtree that it is working on.
    serial: u64,
    /// By variable, under the assumptions.
    domains: Vec<Domain>,
}

impl<K: Kernel> Portfolio<K> {
    pub(super) fn boxed(model: &Model, tuning: &Tuning) -> Option<Box<dyn FastPath>> {
        let search = Search::new(K::new(model, tuning)?, model.cells());
        Some(Box::new(Self { search, cdcl: None, exchange: None, serial: 0, domains: Vec::new() }))
    }

    #[cold]
    fn learn(&mut self, budget: isize, model: &Model, run: &mut Run) {
        let serial = self.search.subtree.serial;
        let subtree = (std::mem::replace(&mut self.serial, serial) != serial)
            .then(|| self.within(&self.search.subtree.root, model));
        let cdcl = self.cdcl.get_or_insert_with(|| Box::new(Cdcl::new(model, run.tuning)));
        cdcl.exchange = cdcl.exchange.take().or(self.exchange.take());
        subtree.into_iter().for_each(|assumptions| cdcl.assume(assumptions));
        match cdcl.advance(budget, run) {
            Status::Found => self.search.restart_subtree(run),
            Status::Exhausted => self.search.skip_subtree(),
            Status::Paused | Status::Consult => {}
        }
    }

    /// The assumptions, with the domains of `node` for the cells.
    fn within(&self, node: &K::Node, model: &Model) -> Vec<Literal> {
        let mut domains = self.domains.clone();
        self.search.kernel.read_domains(node, &mut domains[..model.cells()]);
        literals(&domains).collect()
    }
}

impl<K: Kernel> FastPath for Portfolio<K> {
    fn is_plain(&self) -> bool {
        K::IS_PLAIN
    }

    fn join(&mut self, exchange: Exchange) {
        self.exchange = Some(exchange);
    }

    fn require(&mut self, literal: Literal) {
        self.cdcl.iter_mut().for_each(|cdcl| cdcl.require(literal));
    }

    fn assume(&mut self, model: &Model, assumptions: &[Literal], run: &mut Run) -> bool {
        model.domains().clone_into(&mut self.domains);
        assumptions.iter().for_each(|each| self.domains[each.variable] &= each.values);
        if self.domains.contains(&0) {
            self.search.stop();
            return true;
        }
        self.search.start(&self.domains);
        let may_decline = K::MAY_DECLINE && !run.tuning.takes_loose;
        !(may_decline && self.propagate(run) == Status::Found && self.search.kernel.declines())
    }

    fn assume_too(&mut self, literal: Literal) {
        self.search.narrow(literal);
    }

    fn advance(&mut self, model: &Model, run: &mut Run) -> Status {
        let status = run.tuning.instructions.advance(&mut self.search, run, true);
        let Search { kernel, subtree, .. } = &self.search;
        if status == Status::Paused
            && !subtree.is_solvable
            && let Some(budget) = kernel.help(subtree, self.search.depth_in_subtree(), &run.tuning)
        {
            self.learn(budget, model, run);
        }
        status
    }

    fn propagate(&mut self, run: &mut Run) -> Status {
        run.tuning.instructions.advance(&mut self.search, run, false)
    }

    fn read_domains(&self, domains: &mut [Domain]) {
        self.search.kernel.read_domains(&self.search.kernel.node(), domains);
    }

    fn is_exhausted(&self) -> bool {
        self.search.is_exhausted()
    }

    fn split_off(&mut self, model: &Model) -> Option<Vec<Literal>> {
        self.search.split_off().map(|node| self.within(&node, model))
    }
}
