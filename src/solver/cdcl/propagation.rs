//! Propagates houses, constraints and learnt clauses to a fixpoint, and explains any inference.

use std::ops::{Range, RangeInclusive};

use super::clauses::Clauses;
use super::constraints::Constraints;
use super::houses::HouseFilters;
use super::queue::Queue;
use super::trail::{Conflict, Inference, Past, Reason, Trail};
use crate::model::{Domain, Literal, Model};

/// At these decision levels, a house is checked for Hall sets only when a domain shrinks to two
/// values. A refutation spends most of its time at these levels, where only one check in fifty
/// finds a Hall set. At deeper levels, a missed Hall set would cost a long search.
const HURRIED_LEVELS: Range<usize> = 2..16;

pub const ANY_SIZE: RangeInclusive<u32> = 1..=Domain::BITS;

pub struct Propagation {
    pub trail: Trail,
    pub clauses: Clauses,
    pub constraints: Constraints,
    filters: HouseFilters,
    /// The number of changes on the trail that have been propagated.
    propagated: usize,
    changed_variables: Queue,
    /// What each of `changed_variables` has lost since it was queued.
    losses: Vec<Domain>,
    changed_houses: Queue,
    /// The cost, in steps of the budget, of filtering one house or constraint.
    filter_cost: isize,
    /// Outside `HURRIED_LEVELS`, the sizes at which a changed domain starts a search for Hall sets.
    pub hall_sizes: RangeInclusive<u32>,
}

impl Propagation {
    pub fn new(model: &Model) -> Self {
        let variables = model.domains().len();
        Self {
            trail: Trail::new(model),
            clauses: Clauses::new(variables),
            constraints: Constraints::new(model),
            filters: HouseFilters::new(model.houses().clone()),
            propagated: 0,
            changed_variables: Queue::new(variables),
            losses: vec![0; variables],
            changed_houses: Queue::new(model.houses().count()),
            filter_cost: model.cells() as isize / 32 + 1,
            hall_sizes: ANY_SIZE,
        }
    }

    /// Runs the propagators, cheapest first, to a fixpoint. If `budget` is not positive afterwards,
    /// they may have stopped before the fixpoint.
    pub fn propagate(&mut self, budget: &mut isize) -> Result<(), Conflict> {
        while *budget > 0 {
            if let Some(&change) = self.trail.changes.get(self.propagated) {
                self.propagated += 1;
                *budget -= 1;
                self.filters.propagate(&change, &mut self.trail)?;
                self.losses[change.inference.literal.variable] |= change.removed;
                self.changed_variables.push_if(change.inference.literal.variable, true);
            } else if let Some(variable) = self.changed_variables.pop() {
                let removed = std::mem::take(&mut self.losses[variable]);
                self.constraints.wake(variable, removed, &self.trail);
                let size = self.trail.domains[variable].count_ones();
                let is_worth_a_look = match HURRIED_LEVELS.contains(&self.trail.level()) {
                    true => size == 2,
                    false => self.hall_sizes.contains(&size),
                };
                for incidence in self.filters.houses.of(variable) {
                    self.changed_houses.push_if(incidence.house(), is_worth_a_look);
                }
                *budget -= 1 + self.clauses.watching(variable) as isize / 16;
                self.clauses.propagate(variable, &mut self.trail)?;
            } else if let Some(constraint) = self.constraints.woken.pop() {
                *budget -= self.filter_cost;
                self.constraints.filter(constraint, &mut self.trail)?;
            } else if let Some(house) = self.changed_houses.pop() {
                *budget -= self.filter_cost;
                self.filters.remove_hall_sets(house, &mut self.trail)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Undoes every level above `level`. Levels open only at a fixpoint, so no work stays queued.
    pub fn backtrack(&mut self, level: usize) {
        if level < self.trail.level() {
            self.trail.backtrack(level);
            self.propagated = self.trail.changes.len();
            while let Some(variable) = self.changed_variables.pop() {
                self.losses[variable] = 0;
            }
            self.constraints.woken.clear();
            self.changed_houses.clear();
        }
    }

    /// Explains why `inference`, the change at `index` of the trail, rules out the values `wanted`.
    /// Appends the false literals responsible to `causes`, and returns all values they rule out.
    pub fn explain(
        &mut self,
        inference: Inference,
        index: usize,
        wanted: Domain,
        causes: &mut Vec<Literal>,
    ) -> Domain {
        let Literal { variable, values } = inference.literal;
        // A constraint or house that has no arrangement at all infers the empty set.
        let target = (values != 0).then_some(Literal { variable, values: wanted });
        let (filters, past) = (&mut self.filters, Past { trail: &self.trail, index, target });
        let is_other = |other: &Literal| other.variable != variable;
        match inference.reason {
            Reason::Choice | Reason::Assumption => {}
            Reason::NakedSingle(peer) => causes.push(Literal { variable: peer.into(), values }),
            Reason::HiddenSingle(house) => {
                causes.extend(filters.places(house, values, 0).filter(is_other))
            }
            Reason::Crossing { house, crossing } => {
                let overlap = filters.crossings.overlap(house.into(), crossing.into());
                causes.extend(filters.places(house, !values, overlap))
            }
            Reason::Clause(clause) => {
                causes.extend(self.clauses.recall(clause).iter().copied().filter(is_other))
            }
            Reason::Hall(house) => {
                let taken = filters.explain_hall_set(house, past, causes);
                return target.map_or(!0, |_| taken);
            }
            Reason::Constraint(constraint) => {
                self.constraints.explain(constraint as usize, past, causes);
                return target.map_or(!0, |_| wanted);
            }
        }
        !values
    }
}
