//! The domains, and the history of every change to them.

use crate::solver::heights::Heights;

/// "`cell` holds one of `heights`."
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Literal {
    pub cell: usize,
    pub heights: Heights,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A decision, or its opposite once it is searched out. Never explained.
    Choice,
    /// This cell, which shares a house, holds the height.
    Placed(u16),
    /// In `house`, the height is confined to the cells shared with `crossing`.
    Crossing { house: u8, crossing: u8 },
    /// The height has no other place in this house.
    LastPlace(u8),
    /// The cell must equal this one.
    Twin(u16),
    View(u16),
    Clause(u32),
}

/// `reason` implies `literal`.
#[derive(Clone, Copy, Debug)]
pub struct Inference {
    pub literal: Literal,
    pub reason: Reason,
}

/// An inference whose literal is false.
pub type Conflict = Inference;

#[derive(Clone, Copy)]
pub struct Change {
    pub inference: Inference,
    pub removed: Heights,
    pub level: u32,
    /// The index of the cell's change before this one, or `NONE`.
    earlier: u32,
}

const NONE: u32 = u32::MAX;

pub struct Trail {
    pub domains: Vec<Heights>,
    /// The domains before any decision.
    pub root: Vec<Heights>,
    pub changes: Vec<Change>,
    latest: Vec<u32>,
    /// The index of each decision in `changes`.
    decisions: Vec<usize>,
}

impl Trail {
    pub fn new(domains: Vec<Heights>) -> Self {
        Self {
            root: domains.clone(),
            changes: Vec::with_capacity(4 * domains.len()),
            latest: vec![NONE; domains.len()],
            decisions: Vec::with_capacity(domains.len()),
            domains,
        }
    }

    pub fn level(&self) -> usize {
        self.decisions.len()
    }

    /// The index of the decision that opened `level`, which is above 0.
    pub fn start_of(&self, level: usize) -> usize {
        self.decisions[level - 1]
    }

    #[inline(always)]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.domains[literal.cell] & literal.heights == 0
    }

    #[inline(always)]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.domains[literal.cell] & !literal.heights == 0
    }

    /// `literal` must be neither true nor false.
    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.changes.len());
        self.assume(literal, Reason::Choice);
    }

    /// `literal` must be neither true nor false.
    #[inline(always)]
    pub fn assume(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(!self.is_true(literal) && !self.is_false(literal));
        let Literal { cell, heights } = literal;
        let change = Change {
            inference: Inference { literal, reason },
            removed: self.domains[cell] & !heights,
            level: self.level() as u32,
            earlier: std::mem::replace(&mut self.latest[cell], self.changes.len() as u32),
        };
        self.changes.push(change);
        self.domains[cell] &= heights;
        if self.decisions.is_empty() {
            self.root[cell] &= heights;
        }
    }

    #[inline(always)]
    pub fn infer(&mut self, cell: usize, heights: Heights, reason: Reason) -> Result<(), Conflict> {
        let literal = Literal { cell, heights };
        if self.is_false(literal) {
            return Err(Inference { literal, reason });
        }
        if !self.is_true(literal) {
            self.assume(literal, reason);
        }
        Ok(())
    }

    /// Undoes every level above `level`, of which there must be one.
    pub fn backtrack(&mut self, level: usize) {
        for change in self.changes.drain(self.decisions[level]..).rev() {
            let cell = change.inference.literal.cell;
            self.domains[cell] |= change.removed;
            self.latest[cell] = change.earlier;
        }
        self.decisions.truncate(level);
    }

    /// The changes to `cell` with their indices, latest first.
    #[inline(always)]
    pub fn history(&self, cell: usize) -> impl Iterator<Item = (usize, &Change)> {
        let mut next = self.latest[cell] as usize;
        std::iter::from_fn(move || {
            let change = self.changes.get(next)?;
            Some((std::mem::replace(&mut next, change.earlier as usize), change))
        })
    }

    /// The domain that `cell` had just before the change at `index`.
    #[inline(always)]
    pub fn domain_before(&self, cell: usize, index: usize) -> Heights {
        let later = self.history(cell).take_while(|&(at, _)| at >= index);
        later.fold(self.domains[cell], |domain, (_, change)| domain | change.removed)
    }

    /// The level at which `literal` became false.
    pub fn level_of(&self, literal: Literal) -> usize {
        let mut history = self.history(literal.cell);
        let last = history.find(|(_, change)| change.removed & literal.heights != 0);
        last.map_or(0, |(_, change)| change.level as usize)
    }
}
