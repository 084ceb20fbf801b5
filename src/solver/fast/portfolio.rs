//! Combines the fast path with clause learning, which rescues it when backtracking thrashes.
//!
//! Once backtracking has worked in a subtree for a while without a solution, clause learning gets a
//! share of the time to search that subtree. If it proves that there is no solution, the subtree is
//! skipped. If it finds one, backtracking starts the subtree again, guided by that solution. So
//! every solution is reported by the fast path, exactly once.

use super::instructions::advance;
use super::search::{Backtracker, Kernel};
use crate::model::domain::literals;
use crate::model::{Domain, Literal, Model};
use crate::solver::cdcl::Cdcl;
use crate::solver::{Run, Status, Tuning};

/// What [`crate::solver::Solver`] asks of any kernel.
pub(in crate::solver) trait FastPath: Send + Sync {
    fn is_plain(&self) -> bool;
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
pub struct Help {
    /// The fewest open branches in the subtree. Backtracking refutes shallow subtrees well. In a
    /// deep one it is more likely thrashing, so there help starts sooner and gets more steps.
    pub depth: usize,
    pub wait: usize,
    pub steps: isize,
}

pub struct Portfolio<K: Kernel> {
    backtracker: Backtracker<K>,
    /// The clause-learning search, made when first needed and then kept with all that it learns.
    cdcl: Option<Box<Cdcl>>,
    /// The domain of each variable under the current assumptions.
    domains: Vec<Domain>,
}

impl<K: Kernel> Portfolio<K> {
    pub(super) fn boxed(model: &Model, tuning: &Tuning) -> Option<Box<dyn FastPath>> {
        let backtracker = Backtracker::new(K::new(model, tuning)?, model.cells());
        Some(Box::new(Self { backtracker, cdcl: None, domains: Vec::new() }))
    }

    /// Gives clause learning `budget` steps on the current subtree, and acts on its answer.
    #[cold]
    fn learn(&mut self, budget: isize, model: &Model, run: &mut Run) {
        let is_new = !std::mem::replace(&mut self.backtracker.tree.subtree.is_asked, true);
        let subtree = is_new.then(|| self.within(&self.backtracker.tree.subtree.root, model));
        let cdcl = self.cdcl.get_or_insert_with(|| Box::new(Cdcl::new(model, run.tuning)));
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
        let status = advance(&mut self.backtracker, run, true);
        if status == Status::Paused
            && let Some(budget) = self.backtracker.help(run.tuning.patience)
        {
            self.learn(budget, model, run);
        }
        status
    }

    fn propagate(&mut self, run: &mut Run) -> Status {
        advance(&mut self.backtracker, run, false)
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
