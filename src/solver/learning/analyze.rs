//! Turns a conflict into a clause with one literal of the conflict's level.

use super::model::Model;
use super::trail::{Conflict, Literal, Reason};
use crate::solver::heights::Heights;
use crate::solver::knob;

pub struct Analysis {
    /// For each cell, the heights whose loss the conflict depends on.
    lost: Vec<Heights>,
    /// Every cell that took part, with all of its heights that did.
    pub involved: Vec<usize>,
    pub blamed: Vec<Heights>,
    /// For each cell, what it lost at the level of the conflict.
    recent: Vec<Heights>,
    /// The number of cells in which `lost` meets `recent`.
    open: usize,
    causes: Vec<Literal>,
    ranked: Vec<(usize, Literal)>,
    /// The result: the literal to assert, then one of the next highest level.
    pub clause: Vec<Literal>,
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
            ranked: Vec::new(),
            clause: Vec::new(),
        }
    }

    /// Explains `conflict`, and returns the highest level that it depends on.
    pub fn start(&mut self, conflict: Conflict, model: &mut Model) -> usize {
        for cell in self.involved.drain(..) {
            self.lost[cell] = 0;
            self.blamed[cell] = 0;
        }
        self.causes.clear();
        let now = model.trail.changes.len();
        let excluded = model.explain(conflict, now, !0, &self.lost, &mut self.causes);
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
            self.lost[cell] &= !model.explain(change.inference, index, wanted, &self.lost, &mut self.causes);
            self.open -= usize::from(self.lost[cell] & self.recent[cell] == 0);
            self.absorb_causes(model);
        };
        for change in &model.trail.changes[start..] {
            self.recent[change.inference.literal.cell] = 0;
        }
        if knob(14, 1.0) != 0.0 { self.minimize(pivot, model); }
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

    /// Drops the losses that follow from the others.
    fn minimize(&mut self, pivot: usize, model: &mut Model) {
        for at in 0..self.involved.len() {
            let cell = self.involved[at];
            if cell == pivot { continue; }
            let mut unseen = self.lost[cell];
            while unseen != 0 {
                let (index, &change) = model.trail.history(cell).find(|(_, change)| change.removed & unseen != 0).unwrap();
                let wanted = unseen & change.removed;
                unseen &= !change.removed;
                if let Some(excluded) = self.follows(index, wanted, cell, knob(15, 1.0) as usize, model) {
                    self.lost[cell] &= !excluded;
                    unseen &= !excluded;
                } else if knob(16, 0.0) != 0.0 { break }
            }
        }
    }

    fn follows(&mut self, index: usize, wanted: Heights, banned: usize, depth: usize, model: &mut Model) -> Option<Heights> {
        let inference = model.trail.changes[index].inference;
        if inference.reason == Reason::Choice || matches!(inference.reason, Reason::View(_)) && knob(17, 0.0) == 0.0 {
            return None;
        }
        let base = self.causes.len();
        let excluded = model.explain(inference, index, wanted, &self.lost, &mut self.causes);
        let ok = (base..self.causes.len()).all(|at| {
            let Literal { cell, heights } = self.causes[at];
            let mut missing = heights & model.trail.root[cell] & if cell == banned { !0 } else { !self.lost[cell] };
            while missing != 0 {
                if depth == 0 { return false; }
                let (index, &change) = model.trail.history(cell).find(|(_, change)| change.removed & missing != 0).unwrap();
                match self.follows(index, missing & change.removed, banned, depth - 1, model) {
                    Some(excluded) => missing &= !excluded,
                    None => return false,
                }
            }
            true
        });
        self.causes.truncate(base);
        ok.then_some(excluded)
    }

    fn collect(&mut self, pivot: usize, model: &Model) -> Lesson {
        let literal = |cell: usize| Literal { cell, heights: self.lost[cell] };
        self.ranked.clear();
        for &cell in self.involved.iter().filter(|&&cell| cell != pivot && self.lost[cell] != 0) {
            self.ranked.push((model.trail.level_of(literal(cell)), literal(cell)));
        }
        self.ranked.sort_unstable_by_key(|&(level, literal)| std::cmp::Reverse((level, literal.cell)));
        self.clause.clear();
        self.clause.push(literal(pivot));
        self.clause.extend(self.ranked.iter().map(|&(_, literal)| literal));
        Lesson {
            level: self.ranked.first().map_or(0, |&(level, _)| level),
            glue: self.ranked.chunk_by(|a, b| a.0 == b.0).count(),
        }
    }
}
