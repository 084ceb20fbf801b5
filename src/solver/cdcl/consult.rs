//! When to consult the caller about an opaque constraint.
//!
//! That costs as much as thousands of our own steps. So each is asked only about
//! whole grids until it has rejected one, and from then on at every fixpoint.

use crate::model::domain::is_single;
use crate::model::{Constraint, Domain, Literal, Model};

struct Consultant {
    /// Its index among the model's constraints.
    constraint: usize,
    /// The domains of its cells, as it last left them.
    accepted: Vec<Literal>,
    has_rejected: bool,
}

pub struct Consultants {
    list: Vec<Consultant>,
    /// The one whose answer is awaited.
    asked: usize,
}

impl Consultants {
    pub fn new(model: &Model) -> Self {
        let opaque = model.constraints().iter().enumerate();
        let opaque = opaque.filter(|(_, constraint)| matches!(constraint, Constraint::Opaque(_)));
        let list = opaque.map(|(constraint, opaque)| {
            let unasked = |variable| Literal { variable, values: 0 };
            let accepted = opaque.scope().into_iter().map(unasked).collect();
            Consultant { constraint, accepted, has_rejected: false }
        });
        Self { list: list.collect(), asked: 0 }
    }

    /// Picks one that has not seen these domains, and returns whether there is one.
    pub fn pick(&mut self, domains: &[Domain], is_whole_grid: bool) -> bool {
        let is_due = |consultant: &Consultant| {
            let has_changed = |last: &Literal| domains[last.variable] != last.values;
            (is_whole_grid || consultant.has_rejected)
                && consultant.accepted.iter().any(has_changed)
        };
        self.list.iter().position(is_due).inspect(|&index| self.asked = index).is_some()
    }

    /// The constraint that was picked.
    pub fn asked(&self) -> usize {
        self.list[self.asked].constraint
    }

    /// Cells that its own reply has filled are asked about once more, for the caller's
    /// propagation may accept them in one order and not in another.
    pub fn accept(&mut self, narrowed: &[Domain], domains: &[Domain]) {
        let is_filled = narrowed.iter().all(|&domain| is_single(domain));
        let accepted = self.list[self.asked].accepted.iter_mut();
        accepted.zip(narrowed).for_each(|(literal, &values)| {
            literal.values = if is_filled { domains[literal.variable] } else { values }
        });
    }

    /// Returns whether this is its first rejection.
    pub fn reject(&mut self) -> bool {
        !std::mem::replace(&mut self.list[self.asked].has_rejected, true)
    }
}
