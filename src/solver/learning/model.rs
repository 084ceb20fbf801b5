//! All the constraints together: propagation to a fixpoint, and explanations.

use super::clauses::Clauses;
use super::houses::Houses;
use super::trail::{Conflict, Inference, Literal, Reason, Trail};
use super::visibility::Walks;
use crate::puzzle::MAX_SIDE;
use crate::solver::Problem;
use crate::solver::heights::{Heights, up_to};
use std::collections::VecDeque;

/// Indices that wait their turn, each at most once.
struct Agenda {
    queue: VecDeque<u16>,
    is_queued: Vec<bool>,
}

impl Agenda {
    fn new(size: usize) -> Self {
        Self {
            queue: VecDeque::with_capacity(size),
            is_queued: vec![false; size],
        }
    }

    #[inline(always)]
    fn push(&mut self, index: usize) {
        if !std::mem::replace(&mut self.is_queued[index], true) {
            self.queue.push_back(index as u16);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let index = self.queue.pop_front()?.into();
        self.is_queued[index] = false;
        Some(index)
    }

    fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}

/// An edge clue.
struct View {
    visible: usize,
    /// Nearest to the viewer first.
    cells: Vec<u16>,
}

pub struct Model {
    pub trail: Trail,
    pub clauses: Clauses,
    pub houses: Houses,
    side: usize,
    /// Two for each line. A count below 2 needs no filtering.
    views: Vec<View>,
    twins: Vec<Vec<u16>>,
    walks: Walks,
    /// The number of changes on the trail that `houses` has recorded.
    recorded: usize,
    changed_cells: Agenda,
    changed_lines: Agenda,
    /// Grows with the time spent.
    pub work: usize,
}

impl Model {
    /// No domain of `problem` may be empty.
    pub fn new(problem: &Problem) -> Self {
        let (side, cells) = (problem.shape.side(), problem.shape.cells());
        let houses = Houses::new(problem.shape);
        let mut trail = Trail::new(vec![up_to(side); cells]);
        for (cell, &heights) in problem.domains.iter().enumerate() {
            if heights != up_to(side) {
                trail.assume(Literal { cell, heights }, Reason::Choice);
            }
        }
        let mut views = Vec::with_capacity(4 * side);
        let mut changed_lines = Agenda::new(2 * side);
        for (line, &[near, far]) in problem.views.iter().enumerate() {
            let cells = houses.cells(line);
            views.push(View { visible: near.into(), cells: cells.to_vec() });
            views.push(View { visible: far.into(), cells: cells.iter().rev().copied().collect() });
            changed_lines.push(line);
        }
        let mut twins = vec![Vec::new(); cells];
        for &[first, second] in &problem.twins {
            twins[first].push(second as u16);
            twins[second].push(first as u16);
        }
        Self {
            trail,
            clauses: Clauses::new(cells),
            houses,
            side,
            views,
            twins,
            walks: Walks::new(side),
            recorded: 0,
            changed_cells: Agenda::new(cells),
            changed_lines,
            work: 0,
        }
    }

    /// Runs the constraints, cheapest first, until none has more to say.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(&change) = self.trail.changes.get(self.recorded) {
                self.recorded += 1;
                self.work += 1;
                self.houses.toggle(&change);
                self.houses.propagate(&change, &mut self.trail)?;
                self.changed_cells.push(change.inference.literal.cell);
            }
            if let Some(cell) = self.changed_cells.pop() {
                for line in self.houses.lines(cell) {
                    self.changed_lines.push(line);
                }
                for &twin in &self.twins[cell] {
                    self.trail.infer(twin.into(), self.trail.domains[cell], Reason::Twin(cell as u16))?;
                }
                self.clauses.propagate(cell, &mut self.trail)?;
            } else if let Some(line) = self.changed_lines.pop() {
                self.filter_view(2 * line)?;
                self.filter_view(2 * line + 1)?;
            } else {
                return Ok(());
            }
        }
    }

    fn filter_view(&mut self, index: usize) -> Result<(), Conflict> {
        let View { visible, ref cells } = self.views[index];
        if visible < 2 {
            return Ok(());
        }
        self.work += visible;
        let mut line = [0; MAX_SIDE];
        for (domain, &cell) in line.iter_mut().zip(cells) {
            *domain = self.trail.domains[usize::from(cell)];
        }
        let reason = Reason::View(index as u16);
        if !self.walks.filter(&mut line[..self.side], visible) {
            return self.trail.infer(cells[0].into(), 0, reason);
        }
        line.iter().zip(cells).try_for_each(|(&heights, &cell)| self.trail.infer(cell.into(), heights, reason))
    }

    /// Undoes every level above `level`. Each was opened at a fixpoint.
    pub fn backtrack(&mut self, level: usize) {
        if level < self.trail.level() {
            let start = self.trail.start_of(level + 1);
            for change in &self.trail.changes[start..self.recorded] {
                self.houses.toggle(change);
            }
            self.recorded = start;
            self.trail.backtrack(level);
            self.changed_cells.clear();
            self.changed_lines.clear();
        }
    }

    /// Appends to `causes` literals that were false before the change at
    /// `index`, and because of which `inference` rules out `wanted` at least.
    /// Returns all that they rule out. `free` holds losses that cost nothing.
    pub fn explain(
        &mut self,
        inference: Inference,
        index: usize,
        wanted: Heights,
        free: &[Heights],
        causes: &mut Vec<Literal>,
    ) -> Heights {
        let Literal { cell, heights } = inference.literal;
        let all_in = |house: u8| self.houses.cells(house.into()).iter().map(|&cell| usize::from(cell));
        match inference.reason {
            Reason::Choice => unreachable!("a choice has no explanation"),
            Reason::Placed(peer) => causes.push(Literal { cell: peer.into(), heights }),
            Reason::LastPlace(house) => {
                causes.extend(all_in(house).filter(|&other| other != cell).map(|cell| Literal { cell, heights }));
            }
            Reason::Crossing { house, crossing } => {
                let outside = all_in(house).filter(|&other| !self.houses.is_in(other, crossing));
                causes.extend(outside.map(|cell| Literal { cell, heights: !heights }));
            }
            Reason::Twin(twin) => causes.push(Literal { cell: twin.into(), heights: !heights }),
            Reason::Clause(clause) => causes.extend(self.clauses.recall(clause).iter().filter(|other| other.cell != cell)),
            Reason::View(view) => {
                let View { visible, ref cells } = self.views[usize::from(view)];
                let (mut line, mut costless) = ([0; MAX_SIDE], [0; MAX_SIDE]);
                for (position, &other) in cells.iter().enumerate() {
                    let other = usize::from(other);
                    line[position] = self.trail.domain_before(other, index);
                    costless[position] = !self.trail.root[other] | if crate::solver::knob(13, 1.0) != 0.0 { free[other] } else { 0 };
                }
                let target = cells.iter().position(|&other| heights != 0 && usize::from(other) == cell);
                target.inspect(|&position| line[position] = wanted);
                let report = |cause: Literal| {
                    if Some(cause.cell) != target {
                        causes.push(Literal { cell: cells[cause.cell].into(), ..cause });
                    }
                };
                self.walks.explain(&line[..self.side], &costless, visible, target, report);
                self.work += 2 * visible;
                return if target.is_some() { wanted } else { !0 };
            }
        }
        !heights
    }
}
