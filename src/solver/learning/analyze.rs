//! Turns a conflict into a clause with one literal of the conflict's level.

use super::model::Model;
use super::trail::{Conflict, Literal};
use crate::solver::heights::Heights;

pub struct Analysis {
    /// For each cell, the heights whose loss the conflict depends on.
    lost: Vec<Heights>,
    /// Every cell that took part, with all of its heights that did.
    involved: Vec<usize>,
    blamed: Vec<Heights>,
    /// For each cell, what it lost at the level of the conflict.
    recent: Vec<Heights>,
    /// The number of cells in which `lost` meets `recent`.
    open: usize,
    causes: Vec<Literal>,
    clause: Vec<Literal>,
}

pub struct Lesson {
    /// The level at which the clause has one literal left.
    pub level: usize,
    pub glue: usize,
}

impl Analysis {
    pub fn new(cells: usize) -> Self {
        Self {
            lost: vec![0; cells],
            involved: Vec::new(),
            blamed: vec![0; cells],
            recent: vec![0; cells],
            open: 0,
            causes: Vec::new(),
            clause: Vec::new(),
        }
    }

    /// The literal to assert, then one of the next highest level, then the rest.
    pub fn clause(&self) -> &[Literal] {
        &self.clause
    }

    /// Every loss that took part in the conflict.
    pub fn blamed(&self) -> impl Iterator<Item = Literal> {
        self.involved.iter().map(|&cell| Literal { cell, heights: self.blamed[cell] })
    }

    /// Explains `conflict`, and returns the highest level that it depends on.
    pub fn start(&mut self, conflict: Conflict, model: &mut Model) -> usize {
        for cell in self.involved.drain(..) {
            self.lost[cell] = 0;
            self.blamed[cell] = 0;
        }
        self.causes.clear();
        let now = model.trail.changes.len();
        let excluded = model.explain(conflict, now, !0, &mut self.causes);
        self.causes.push(Literal { heights: !excluded, ..conflict.literal });
        self.causes.iter().map(|&cause| model.trail.level_of(cause)).max().unwrap_or(0)
    }

    /// Continues from `start`, with `model` at the level that it returned.
    pub fn learn(&mut self, model: &mut Model) -> Lesson {
        let start = model.trail.start_of(model.trail.level());
        for change in &model.trail.changes[start..] {
            self.recent[change.inference.literal.cell] |= change.removed;
        }
        self.open = 0;
        self.absorb_causes(model);
        let mut index = model.trail.changes.len();
        let pivot = loop {
            index -= 1;
            let change = model.trail.changes[index];
            let cell = change.inference.literal.cell;
            let wanted = self.lost[cell] & change.removed;
            if wanted == 0 {
                continue;
            }
            if self.open == 1 {
                break cell;
            }
            self.lost[cell] &= !model.explain(change.inference, index, wanted, &mut self.causes);
            self.open -= usize::from(self.lost[cell] & self.recent[cell] == 0);
            self.absorb_causes(model);
        };
        for change in &model.trail.changes[start..] {
            self.recent[change.inference.literal.cell] = 0;
        }
        self.collect(pivot, model)
    }

    fn absorb_causes(&mut self, model: &Model) {
        for Literal { cell, heights } in self.causes.drain(..) {
            let heights = heights & model.trail.root[cell];
            if self.blamed[cell] == 0 && heights != 0 {
                self.involved.push(cell);
            }
            self.blamed[cell] |= heights;
            let recent = self.recent[cell];
            self.open += usize::from((self.lost[cell] & recent == 0) & (heights & recent != 0));
            self.lost[cell] |= heights;
        }
    }

    fn collect(&mut self, pivot: usize, model: &Model) -> Lesson {
        let literal = |cell: usize| Literal { cell, heights: self.lost[cell] };
        self.clause.clear();
        self.clause.push(literal(pivot));
        // Levels that are 128 apart count as one, which the glue can bear.
        let (mut highest, mut levels) = (0, 0_u128);
        for &cell in self.involved.iter().filter(|&&cell| cell != pivot && self.lost[cell] != 0) {
            let level = model.trail.level_of(literal(cell));
            levels |= 1 << (level % 128);
            self.clause.push(literal(cell));
            if level > highest {
                highest = level;
                let last = self.clause.len() - 1;
                self.clause.swap(1, last);
            }
        }
        Lesson { level: highest, glue: levels.count_ones() as usize }
    }
}
