//! The conflict-driven loop, and enumeration without blocking clauses, after Gebser, Kaufmann,
//! Neumann and Schaub, "Conflict-driven answer set enumeration" (2007).
//!
//! Level 0 holds only what follows from the model. So every learnt clause follows from the model
//! too, and stays valid for the next question. Level 1 holds the assumptions, and each higher level
//! starts with a decision.
//!
//! Once the subtree of a decision is exhausted, the decision's negation is asserted on the previous
//! level. No clause implies that negation, so no backjump or restart may undo it: the levels up to
//! `floor` are left only by chronological backtracking.

use super::analyze::Analyzer;
use super::clauses::MOST_CLAUSES;
use super::consult::{Consultation, Consultations};
use super::decimation::Advice;
use super::propagation::{ANY_SIZE, Propagation};
use super::restarts::Restarts;
use super::trail::{Conflict, Reason};
use super::vsids::Vsids;
use crate::model::domain::{literals, tallest};
use crate::model::{Domain, Literal, Model};
use crate::solver::{Run, Status, Tuning};

const ASSUMPTION_LEVEL: usize = 1;

pub struct Cdcl {
    state: Propagation,
    analyzer: Analyzer,
    vsids: Vsids,
    consultations: Consultations,
    /// Literals that follow from the model, to be asserted at the next visit to level 0.
    facts: Vec<Literal>,
    /// Whether the model has no solution under any assumptions.
    is_refuted: bool,
    question: Question,
}

#[derive(Default)]
struct Question {
    assumptions: Vec<Literal>,
    /// The lowest level to which a backjump or a restart may return.
    floor: usize,
    /// The number of decisions whose other branch [`Cdcl::split_off`] has given away.
    given_away: usize,
    is_on_solution: bool,
    is_done: bool,
    /// The conflict that ended the question, if that conflict depended on no decision.
    last_conflict: Option<Conflict>,
    restarts: Restarts,
    /// What this question has added so far to `Tuning::clause_limit`.
    extra_clauses: usize,
}

impl Cdcl {
    /// No domain of `model` may be empty.
    pub(in crate::solver) fn new(model: &Model, tuning: Tuning) -> Self {
        Self {
            state: Propagation::new(model),
            analyzer: Analyzer::new(model.domains().len()),
            vsids: Vsids::new(model, model.side() >= tuning.smallest_orderly_side),
            consultations: Consultations::new(model),
            facts: literals(&model.domains()[..model.cells()]).collect(),
            is_refuted: false,
            question: Question::default(),
        }
    }

    /// Adds `literal` as a fact, which holds from the next question on.
    pub fn require(&mut self, literal: Literal) {
        self.facts.push(literal);
    }

    pub fn assume(&mut self, assumptions: Vec<Literal>) {
        self.state.backtrack(0);
        self.state.hall_sizes = ANY_SIZE;
        self.question = Question { assumptions, is_done: self.is_refuted, ..Question::default() };
    }

    /// Adds an assumption at the fixpoint of the others. `literal` must be neither true nor false.
    pub fn assume_too(&mut self, literal: Literal) {
        // Large Hall sets cost half a dive's time, and seldom avert a dead end unless parks repeat.
        let houses = &self.state.trail.places.houses;
        if houses.parks() <= 1 {
            self.state.hall_sizes = 2..=houses.side() as u32 / 3 + 1;
        }
        self.question.assumptions.push(literal);
        self.state.trail.assign(literal, Reason::Assumption);
    }

    pub fn is_exhausted(&self) -> bool {
        self.question.is_done || self.question.is_on_solution && !self.has_open_branch()
    }

    fn has_open_branch(&self) -> bool {
        self.state.trail.level() > ASSUMPTION_LEVEL + self.question.given_away
    }

    /// Searches for the next solution, and pauses after about `budget` steps of propagation.
    pub(in crate::solver) fn advance(&mut self, mut budget: isize, run: &mut Run) -> Status {
        if std::mem::take(&mut self.question.is_on_solution) {
            self.leave(self.state.trail.level());
        }
        loop {
            let step = self.propagate(&mut budget, run);
            if step != Status::Found {
                return step;
            } else if self.question.restarts.is_due(&run.tuning) {
                self.restart(&run.tuning);
            } else if let Some(work) = self.branch(run) {
                budget -= work;
            } else {
                let cells = run.grid.heights_mut().iter_mut().zip(&self.state.trail.domains);
                cells.for_each(|(cell, &domain)| *cell = run.heights.first(domain));
                self.question.is_on_solution = true;
                self.question.restarts.stop_decimation();
                return Status::Found;
            }
        }
    }

    /// Propagates and learns. [`Status::Found`] means only that a fixpoint has been reached.
    pub(in crate::solver) fn propagate(&mut self, budget: &mut isize, run: &mut Run) -> Status {
        while !self.question.is_done {
            let trail = &mut self.state.trail;
            let level = trail.level();
            if level == 0
                && !self.facts.drain(..).all(|fact| trail.infer(fact, Reason::Choice).is_ok())
            {
                (self.is_refuted, self.question.is_done) = (true, true);
            } else if let Err(conflict) = self.state.propagate(budget) {
                self.resolve(conflict, run);
            } else if *budget <= 0 {
                return Status::Paused;
            } else if level >= ASSUMPTION_LEVEL {
                let must_ask = self.consultations.pick(&self.state.trail.domains);
                return if must_ask { Status::Consult } else { Status::Found };
            } else if let Err(conflict) = self.open_assumption_level() {
                self.resolve(conflict, run);
            }
        }
        Status::Exhausted
    }

    fn open_assumption_level(&mut self) -> Result<(), Conflict> {
        let trail = &mut self.state.trail;
        trail.open_level();
        self.question.assumptions.iter().try_for_each(|&each| trail.infer(each, Reason::Assumption))
    }

    /// Makes a decision, or lets decimation work towards one. Returns the cost in steps of the
    /// budget, or `None` if every cell is filled.
    fn branch(&mut self, run: &mut Run) -> Option<isize> {
        let decimation = self.question.restarts.decimation();
        let literal = match decimation.and_then(|decimation| decimation.advise(&self.state)) {
            None => self.choose(run)?,
            Some(Advice::Wait(work)) => return Some(work),
            Some(Advice::Decide(literal)) => literal,
        };
        run.statistics.nodes += 1;
        self.state.trail.open_level();
        self.state.trail.assign(literal, Reason::Choice);
        Some(run.grid.heights().len() as isize / 2)
    }

    fn choose(&mut self, run: &mut Run) -> Option<Literal> {
        let (trail, round) = (&self.state.trail, self.question.restarts.round());
        let mut literal = self.vsids.choose(trail, round, run.shuffle.as_mut())?;
        // The preferred heights are dropped at the first restart, having led to no solution.
        if let Some(phases) = run.phases.as_ref().filter(|_| round == 1) {
            let preferred = trail.domains[literal.variable] & phases[literal.variable];
            if preferred != 0 && preferred & literal.values == 0 {
                literal.values = tallest(preferred);
            }
        }
        Some(literal)
    }

    pub fn domains(&self) -> &[Domain] {
        &self.state.trail.domains
    }

    pub fn consultation(&self) -> Consultation {
        self.consultations.question(self.domains())
    }

    /// Takes the caller's reply to a consultation: the narrowed domains, or `None` for a failure.
    pub(in crate::solver) fn narrow(&mut self, narrowed: Option<&[Domain]>, run: &mut Run) {
        match narrowed {
            Some(narrowed) => self.consultations.accept(narrowed, &self.state.trail.domains),
            // First failure: the constraint is now asked earlier, so restart to find the mistake.
            None if self.consultations.reject() => return self.restart(&run.tuning),
            None => {}
        }
        let constraint = self.consultations.asked();
        let scope = &self.state.constraints.scopes[constraint];
        let reason = Reason::Constraint(constraint as u32);
        if let Err(conflict) = self.state.trail.infer_all(scope, narrowed.unwrap_or(&[0]), reason) {
            self.resolve(conflict, run);
        }
    }

    /// Returns assumptions that cannot all hold, if known, after a question without a solution.
    pub fn core(&mut self) -> Option<Vec<Literal>> {
        if self.is_refuted {
            return Some(Vec::new());
        }
        let conflict = self.question.last_conflict?;
        self.analyzer.start(conflict, &mut self.state);
        self.analyzer.core(conflict, &mut self.state)
    }

    pub fn split_off(&mut self) -> Option<Vec<Literal>> {
        if self.question.is_done || !self.has_open_branch() {
            return None;
        }
        self.question.given_away += 1;
        let (trail, level) = (&self.state.trail, ASSUMPTION_LEVEL + self.question.given_away);
        self.question.floor = self.question.floor.max(level);
        let (before, after) = trail.changes.split_at(trail.start_of(level));
        let literals = before.iter().map(|change| change.inference.literal);
        Some(literals.chain([after[0].inference.literal.negated()]).collect())
    }

    /// Learns a clause from `conflict` and backjumps, or backtracks if it lies at or below `floor`.
    fn resolve(&mut self, conflict: Conflict, run: &mut Run) {
        run.statistics.conflicts += 1;
        let level = self.analyzer.start(conflict, &mut self.state);
        let floor = self.question.floor;
        if level <= ASSUMPTION_LEVEL {
            self.is_refuted |= level == 0 && conflict.reason != Reason::Assumption;
            self.question.last_conflict = Some(conflict);
        }
        if level <= floor.max(ASSUMPTION_LEVEL) {
            return self.leave(level);
        }
        self.question.restarts.note_conflict(level);
        self.state.backtrack(level);
        let backjump = self.analyzer.learn(&mut self.state);
        self.vsids.bump(self.analyzer.blamed(), &self.state.trail.root);
        self.state.backtrack(backjump.level.max(floor));

        let (Propagation { clauses, trail, .. }, clause) = (&mut self.state, &self.analyzer.clause);
        let limit = MOST_CLAUSES.min(run.tuning.clause_limit + self.question.extra_clauses);
        if clauses.is_full(limit) {
            clauses.reduce(trail);
            self.question.extra_clauses += limit / 16;
        }
        trail.assign(clause[0], clauses.learn(clause, backjump.lbd));
    }

    /// Negates the exhausted decision of `level`, or ends the question if no branch is left.
    fn leave(&mut self, level: usize) {
        if level <= ASSUMPTION_LEVEL + self.question.given_away {
            self.question.is_done = true;
            return;
        }
        let trail = &self.state.trail;
        let decision = trail.changes[trail.start_of(level)].inference.literal;
        self.question.floor = level - 1;
        self.state.backtrack(level - 1);
        self.state.trail.assign(decision.negated(), Reason::Choice);
    }

    fn restart(&mut self, tuning: &Tuning) {
        let is_wanted = self.question.floor == 0 && self.vsids.allows_decimation();
        self.question.restarts.begin_round(if is_wanted { tuning.shallow_level } else { u64::MAX });
        self.state.backtrack(self.question.floor.max(ASSUMPTION_LEVEL));
    }

    #[cfg(test)]
    pub fn learnt_clauses(&self) -> impl Iterator<Item = &[Literal]> {
        self.state.clauses.iter()
    }
}
