//! Turns a conflict into a clause with one literal of the conflict's level, the
//! first unique implication point (1UIP), or into the assumptions behind it.

use super::propagation::Propagation;
use super::trail::{Conflict, Reason};
use crate::model::{Domain, Literal};

#[derive(Default)]
pub struct Analyzer {
    /// For each variable, the values whose loss the conflict depends on.
    lost: Vec<Domain>,
    /// The variables that took part in the conflict. `blamed` has their values that took part.
    involved: Vec<usize>,
    blamed: Vec<Domain>,
    /// For each variable, what it lost at the level of the conflict.
    recent: Vec<Domain>,
    /// The number of variables whose `lost` and `recent` share a value.
    open: usize,
    causes: Vec<Literal>,
    /// The learnt clause. The literal to assert is first. The highest-level other one is second.
    pub clause: Vec<Literal>,
}

pub struct Backjump {
    /// The lowest level at which all the clause's literals but one are false.
    pub level: usize,
    pub lbd: usize,
}

impl Analyzer {
    pub fn new(variables: usize) -> Self {
        let empty = || vec![0; variables];
        Self { lost: empty(), blamed: empty(), recent: empty(), ..Self::default() }
    }

    /// For each variable in the conflict, the lost values that took part in it.
    pub fn blamed(&self) -> impl Iterator<Item = Literal> {
        self.involved.iter().map(|&variable| Literal { variable, values: self.blamed[variable] })
    }

    /// Begins the analysis of `conflict`, and returns the highest level that it depends on.
    pub fn start(&mut self, conflict: Conflict, state: &mut Propagation) -> usize {
        for variable in self.involved.drain(..) {
            self.lost[variable] = 0;
            self.blamed[variable] = 0;
        }
        self.causes.clear();
        let now = state.trail.changes.len();
        let excluded = state.explain(conflict, now, !0, &mut self.causes);
        self.causes.push(Literal { values: !excluded, ..conflict.literal });
        self.causes.iter().map(|&cause| state.trail.level_of(cause)).max().unwrap_or(0)
    }

    /// Derives the clause, after `start` and a backtrack to the level that `start` returned.
    pub fn learn(&mut self, state: &mut Propagation) -> Backjump {
        let start = state.trail.start_of(state.trail.level());
        for change in &state.trail.changes[start..] {
            self.recent[change.inference.literal.variable] |= change.removed;
        }
        self.open = 0;
        self.absorb_causes(state);
        let mut index = state.trail.changes.len();
        let uip = loop {
            index -= 1;
            let change = state.trail.changes[index];
            let variable = change.inference.literal.variable;
            let wanted = self.lost[variable] & change.removed;
            if wanted == 0 {
                continue;
            }
            if self.open == 1 {
                break variable;
            }
            self.lost[variable] &=
                !state.explain(change.inference, index, wanted, &mut self.causes);
            self.open -= usize::from(self.lost[variable] & self.recent[variable] == 0);
            self.absorb_causes(state);
        };
        for change in &state.trail.changes[start..] {
            self.recent[change.inference.literal.variable] = 0;
        }
        self.collect(uip, state)
    }

    /// Returns the assumptions behind a `conflict` that depends on no decision, after `start`.
    /// `None` if it depends on the negation of an exhausted decision, which has no explanation.
    pub fn core(&mut self, conflict: Conflict, state: &mut Propagation) -> Option<Vec<Literal>> {
        let mut core =
            Vec::from_iter((conflict.reason == Reason::Assumption).then_some(conflict.literal));
        self.absorb_causes(state);
        for index in (state.trail.start_of(1)..state.trail.changes.len()).rev() {
            let change = state.trail.changes[index];
            let literal = change.inference.literal;
            let wanted = self.lost[literal.variable] & change.removed;
            match change.inference.reason {
                _ if wanted == 0 => continue,
                Reason::Choice => return None,
                Reason::Assumption => core.push(literal),
                _ => {}
            }
            self.lost[literal.variable] &=
                !state.explain(change.inference, index, wanted, &mut self.causes);
            self.absorb_causes(state);
        }
        Some(core)
    }

    fn absorb_causes(&mut self, state: &Propagation) {
        for Literal { variable, values } in self.causes.drain(..) {
            let values = values & state.trail.root[variable];
            if self.blamed[variable] == 0 && values != 0 {
                self.involved.push(variable);
            }
            self.blamed[variable] |= values;
            let recent = self.recent[variable];
            self.open += usize::from((self.lost[variable] & recent == 0) & (values & recent != 0));
            self.lost[variable] |= values;
        }
    }

    fn collect(&mut self, uip: usize, state: &Propagation) -> Backjump {
        let literal = |variable: usize| Literal { variable, values: self.lost[variable] };
        self.clause.clear();
        self.clause.push(literal(uip));
        // Levels that are 128 apart count as one. The LBD is a heuristic, so that does no harm.
        let (mut highest, mut levels) = (0, 0_u128);
        let is_needed = |&variable: &usize| variable != uip && self.lost[variable] != 0;
        for variable in self.involved.iter().copied().filter(is_needed) {
            let level = state.trail.level_of(literal(variable));
            levels |= 1 << (level % 128);
            self.clause.push(literal(variable));
            if level > highest {
                highest = level;
                let last = self.clause.len() - 1;
                self.clause.swap(1, last);
            }
        }
        Backjump { level: highest, lbd: levels.count_ones() as usize }
    }
}
