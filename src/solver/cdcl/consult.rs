//! Decides when to consult the caller about an opaque constraint, which the solver cannot filter.
//!
//! A consultation costs as much as thousands of the solver's own steps. So each constraint is asked
//! only about filled grids until it has rejected one, and from then on at each fixpoint at which
//! its cells have changed. One with `needs_heights` also waits until its own cells are filled.

use crate::model::constraints::Opaque;
use crate::model::domain::is_single;
use crate::model::{Constraint, Domain, Literal, Model};

/// A request that the caller propagate an opaque constraint, given these domains of its cells.
#[derive(Default)]
pub struct Consultation {
    pub cells: Vec<Literal>,
    pub auxiliaries: Vec<usize>,
}

struct Record {
    opaque: Opaque,
    /// The constraint's index among the model's constraints.
    constraint: usize,
    /// The domains of its cells, as the caller last left them.
    accepted: Vec<Domain>,
    has_rejected: bool,
}

pub struct Consultations {
    records: Vec<Record>,
    cells: usize,
    /// The index of the record whose answer is awaited.
    asked: usize,
}

impl Consultations {
    pub fn new(model: &Model) -> Self {
        let records = model.constraints().iter().enumerate().filter_map(|(constraint, each)| {
            let Constraint::Opaque(opaque) = each else { return None };
            let accepted = vec![0; opaque.cells.len()];
            Some(Record { opaque: opaque.clone(), constraint, accepted, has_rejected: false })
        });
        Self { records: records.collect(), cells: model.cells(), asked: 0 }
    }

    /// Picks a constraint that should be asked about these domains. Returns whether there is one.
    pub fn pick(&mut self, domains: &[Domain]) -> bool {
        let is_due = |Record { opaque, accepted, has_rejected, .. }: &Record| {
            let own = || opaque.cells.iter().map(|&cell| domains[cell]);
            (*has_rejected || domains[..self.cells].iter().copied().all(is_single))
                && (!opaque.needs_heights || own().all(is_single))
                && own().ne(accepted.iter().copied())
        };
        self.records.iter().position(is_due).inspect(|&index| self.asked = index).is_some()
    }

    /// The index in the model of the constraint that was picked.
    pub fn asked(&self) -> usize {
        self.records[self.asked].constraint
    }

    pub fn question(&self, domains: &[Domain]) -> Consultation {
        let Opaque { cells, auxiliaries, .. } = &self.records[self.asked].opaque;
        let cells = cells.iter().map(|&variable| Literal { variable, values: domains[variable] });
        Consultation { cells: cells.collect(), auxiliaries: auxiliaries.clone() }
    }

    /// Records the caller's reply. If the reply fills the constraint's last open cells, the caller
    /// is asked again, because its propagation may accept heights in one order and not in another.
    pub fn accept(&mut self, narrowed: &[Domain], domains: &[Domain]) {
        let Record { opaque, accepted, .. } = &mut self.records[self.asked];
        *accepted = match narrowed.iter().copied().all(is_single) {
            true => opaque.cells.iter().map(|&cell| domains[cell]).collect(),
            false => narrowed.to_vec(),
        };
    }

    /// Records a failure of the picked constraint, and returns whether it is the first.
    pub fn reject(&mut self) -> bool {
        !std::mem::replace(&mut self.records[self.asked].has_rejected, true)
    }
}
