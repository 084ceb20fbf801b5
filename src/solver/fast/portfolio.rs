//! Combines the fast path with clause learning, which rescues it when backtracking thrashes.
//!
//! Once backtracking has worked in a subtree for a while without a solution, clause learning gets a
//! share of the time to search that subtree. If it proves that there is no solution, the subtree is
//! skipped. If it finds one, backtracking starts the subtree again, guided by that solution. So
//! every solution is reported by the fast path, exactly once.

use super::search::{Backtracker, Kernel};
use crate::model::domain::literals;
use crate::model::{Domain, Literal, Model};
use crate::solver::cdcl::Cdcl;
use crate::solver::{Exchange, Run, Status, Tuning};

/// What [`crate::solver::Solver`] asks of any kernel.
pub(in crate::solver) trait FastPath: Send + Sync {
    fn is_plain(&self) -> bool;
    fn join(&mut self, exchange: Exchange);
    fn require(&mut self, literal: Literal);
    /// Begins a question. Returns false if clause learning should take the whole question instead.
    fn assume(&mut self, model: &Model, assumptions: &[Literal], run: &mut Run) -> bool;
    fn assume_too(&mut self, literal: Literal);
    fn advance(&mut self, model: &Model, run: &mut Run) -> Status;
    fn propagate(&mut self, run: &mut Run) -> Status;
    fn read_domains(&self, domains: &mut [Domain]);
    fn is_exhausted(&self) -> bool;
    fn split_off(&mut self, model: &Model) -> Option<Vec<Literal>>;
}

/// When a kernel gets help from clause learning. Help starts after `wait` work in a subtree without
/// a solution, and clause learning then gets `steps` of propagation at each pause.
pub struct HelpPolicy {
    pub wait: usize,
    pub steps: isize,
    /// Backtracking refutes shallow subtrees well. With this many open branches in the subtree it
    /// is more likely thrashing, so the next two fields apply: help starts sooner and gets more.
    pub thrashing_depth: usize,
    pub thrashing_wait: usize,
    pub thrashing_steps: isize,
}

impl HelpPolicy {
    /// The steps for clause learning at this pause, or `None` if it is too early for help.
    fn budget(&self, work: usize, depth: usize) -> Option<isize> {
        let is_thrashing = depth >= self.thrashing_depth && work >= self.thrashing_wait;
        is_thrashing.then_some(self.thrashing_steps).or((work >= self.wait).then_some(self.steps))
    }
}

pub struct Portfolio<K: Kernel> {
    backtracker: Backtracker<K>,
    /// The clause-learning search, made when first needed and then kept with all that it learns.
    cdcl: Option<Box<Cdcl>>,
    exchange: Option<Exchange>,
    /// The serial number of the subtree that clause learning is working on.
    serial: u64,
    /// The domain of each variable under the current assumptions.
    domains: Vec<Domain>,
}

impl<K: Kernel> Portfolio<K> {
    pub(super) fn boxed(model: &Model, tuning: &Tuning) -> Option<Box<dyn FastPath>> {
        let backtracker = Backtracker::new(K::new(model, tuning)?, model.cells());
        let (cdcl, exchange, serial, domains) = Default::default();
        Some(Box::new(Self { backtracker, cdcl, exchange, serial, domains }))
    }

    /// Gives clause learning `budget` steps on the current subtree, and acts on its answer.
    #[cold]
    fn learn(&mut self, budget: isize, model: &Model, run: &mut Run) {
        let serial = self.backtracker.subtree.serial;
        let subtree = (std::mem::replace(&mut self.serial, serial) != serial)
            .then(|| self.within(&self.backtracker.subtree.root, model));
        let cdcl = self.cdcl.get_or_insert_with(|| Box::new(Cdcl::new(model, run.tuning)));
        cdcl.exchange = cdcl.exchange.take().or(self.exchange.take());
        subtree.into_iter().for_each(|assumptions| cdcl.assume(assumptions));
        match cdcl.advance(budget, run) {
            Status::Found => self.backtracker.restart_subtree(run),
            Status::Exhausted => self.backtracker.skip_subtree(),
            Status::Paused | Status::Consult => {}
        }
    }

    /// The literals that describe `node`: its cells' domains, and the assumptions on the rest.
    fn within(&self, node: &K::Node, model: &Model) -> Vec<Literal> {
        let mut domains = self.domains.clone();
        self.backtracker.kernel.read_domains(node, &mut domains[..model.cells()]);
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
            self.backtracker.stop();
            return true;
        }
        self.backtracker.start(&self.domains);
        let may_decline = K::MAY_DECLINE && run.tuning.may_decline;
        !(may_decline && self.propagate(run) == Status::Found && self.backtracker.kernel.declines())
    }

    fn assume_too(&mut self, literal: Literal) {
        self.backtracker.narrow(literal);
    }

    fn advance(&mut self, model: &Model, run: &mut Run) -> Status {
        let status = run.tuning.instructions.advance(&mut self.backtracker, run, true);
        let Backtracker { kernel, subtree, .. } = &self.backtracker;
        if status == Status::Paused
            && !subtree.is_solvable
            && let policy = kernel.help_policy(&subtree.root, run.tuning.patience)
            && let Some(budget) = policy.budget(subtree.work, self.backtracker.depth_in_subtree())
        {
            self.learn(budget, model, run);
        }
        status
    }

    fn propagate(&mut self, run: &mut Run) -> Status {
        run.tuning.instructions.advance(&mut self.backtracker, run, false)
    }

    fn read_domains(&self, domains: &mut [Domain]) {
        self.backtracker.kernel.read_domains(&self.backtracker.kernel.node(), domains);
    }

    fn is_exhausted(&self) -> bool {
        self.backtracker.is_exhausted()
    }

    fn split_off(&mut self, model: &Model) -> Option<Vec<Literal>> {
        self.backtracker.split_off().map(|node| self.within(&node, model))
    }
}
