//! All the constraints together: propagation to a fixpoint, and explanations.

use super::agenda::Agenda;
use super::clauses::Clauses;
use super::houses::Houses;
use super::trail::{Conflict, Inference, Literal, Reason, Trail};
use super::views::Views;
use crate::solver::Problem;
use crate::solver::heights::{Heights, up_to};

pub struct Model {
    pub trail: Trail,
    pub clauses: Clauses,
    houses: Houses,
    views: Views,
    /// For each cell, the cells that must equal it.
    twins: Vec<Vec<u16>>,
    /// The number of changes on the trail that have been propagated.
    propagated: usize,
    changed_cells: Agenda,
    /// What each of `changed_cells` has lost since it was queued.
    losses: Vec<Heights>,
    changed_views: Agenda,
    changed_houses: Agenda,
    side: usize,
}

impl Model {
    /// No domain of `problem` may be empty.
    pub fn new(problem: &Problem) -> Self {
        let shape = problem.shape;
        let mut trail = Trail::new(shape);
        for (cell, &heights) in problem.domains.iter().enumerate() {
            if heights != up_to(shape.side()) {
                trail.assume(Literal { cell, heights }, Reason::Choice);
            }
        }
        let houses = Houses::new(shape);
        let views = Views::new(problem, &houses);
        let mut changed_views = Agenda::new(4 * shape.side());
        views.counted().for_each(|view| changed_views.push_if(view, true));
        let mut twins = vec![Vec::new(); shape.cells()];
        for &[first, second] in &problem.twins {
            twins[first].push(second as u16);
            twins[second].push(first as u16);
        }
        Self {
            trail,
            clauses: Clauses::new(shape.cells()),
            houses,
            views,
            twins,
            propagated: 0,
            changed_cells: Agenda::new(shape.cells()),
            losses: vec![0; shape.cells()],
            changed_views,
            changed_houses: Agenda::new(shape.houses()),
            side: shape.side(),
        }
    }

    /// Runs the constraints, cheapest first, until none has more to say. If
    /// `fuel` is then not positive, they may have been stopped early.
    pub fn propagate(&mut self, fuel: &mut isize) -> Result<(), Conflict> {
        while *fuel > 0 {
            if let Some(&change) = self.trail.changes.get(self.propagated) {
                self.propagated += 1;
                *fuel -= 1;
                self.houses.propagate(&change, &mut self.trail)?;
                self.losses[change.inference.literal.cell] |= change.removed;
                self.changed_cells.push_if(change.inference.literal.cell, true);
            } else if let Some(cell) = self.changed_cells.pop() {
                let removed = std::mem::take(&mut self.losses[cell]);
                self.views.wake(cell, removed, &self.trail, &mut self.changed_views);
                for seat in self.trail.places.seats(cell) {
                    self.changed_houses.push_if(seat.house(), true);
                }
                for &twin in &self.twins[cell] {
                    self.trail.infer(
                        twin.into(),
                        self.trail.domains[cell],
                        Reason::Twin(cell as u16),
                    )?;
                }
                *fuel -= 1 + self.clauses.watching(cell) as isize / 16;
                self.clauses.propagate(cell, &mut self.trail)?;
            } else if let Some(view) = self.changed_views.pop() {
                *fuel -= (self.side * self.side) as isize / 32 + 1;
                self.views.filter(view, &mut self.trail)?;
            } else if let Some(house) = self.changed_houses.pop() {
                *fuel -= (self.side * self.side) as isize / 32 + 1;
                self.houses.remove_hall_sets(house, &mut self.trail)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Undoes every level above `level`. Each was opened at a fixpoint.
    pub fn backtrack(&mut self, level: usize) {
        if level < self.trail.level() {
            self.trail.backtrack(level);
            self.propagated = self.trail.changes.len();
            while let Some(cell) = self.changed_cells.pop() {
                self.losses[cell] = 0;
            }
            self.changed_views.clear();
            self.changed_houses.clear();
        }
    }

    /// Appends to `causes` literals that were false before the change at
    /// `index`, and because of which `inference` rules out `wanted` at least.
    /// Returns all that they rule out.
    pub fn explain(
        &mut self,
        inference: Inference,
        index: usize,
        wanted: Heights,
        causes: &mut Vec<Literal>,
    ) -> Heights {
        let Literal { cell, heights } = inference.literal;
        let cells_of =
            |house: u8| self.houses.cells(house.into()).iter().map(|&cell| usize::from(cell));
        // A line or house that has no arrangement at all infers the empty set.
        let target = (heights != 0).then_some(Literal { cell, heights: wanted });
        match inference.reason {
            Reason::Choice => unreachable!("a choice has no explanation"),
            Reason::Placed(peer) => causes.push(Literal { cell: peer.into(), heights }),
            Reason::LastPlace(house) => {
                causes.extend(
                    cells_of(house)
                        .filter(|&other| other != cell)
                        .map(|cell| Literal { cell, heights }),
                );
            }
            Reason::Crossing { house, crossing } => {
                let is_outside = |&cell: &usize| {
                    self.trail.places.seats(cell).iter().all(|seat| seat.house() != crossing.into())
                };
                causes.extend(
                    cells_of(house)
                        .filter(is_outside)
                        .map(|cell| Literal { cell, heights: !heights }),
                );
            }
            Reason::Twin(twin) => causes.push(Literal { cell: twin.into(), heights: !heights }),
            Reason::Clause(clause) => {
                causes.extend(self.clauses.recall(clause).iter().filter(|other| other.cell != cell))
            }
            Reason::Hall(house) => {
                let taken =
                    self.houses.explain_hall_set(house.into(), target, index, &self.trail, causes);
                return target.map_or(!0, |_| taken);
            }
            Reason::View(view) => {
                self.views.explain(view.into(), target, index, &self.trail, causes);
                return target.map_or(!0, |_| wanted);
            }
        }
        !heights
    }
}
