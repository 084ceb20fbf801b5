//! The domains, and the history of every change to them.

use super::places::Places;
use crate::puzzle::Shape;
use crate::solver::heights::{Heights, is_single, up_to};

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
    Crossing {
        house: u8,
        crossing: u8,
    },
    /// The height has no other place in this house.
    LastPlace(u8),
    /// The cell must equal this one.
    Twin(u16),
    /// A Hall set in this house.
    Hall(u8),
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
    /// The height that is left, if it is just one.
    pub placed: Heights,
    pub level: u32,
    /// The index of the cell's change before this one, or `NONE`.
    earlier: u32,
}

const NONE: u32 = u32::MAX;

pub struct Trail {
    pub domains: Vec<Heights>,
    /// The domains before any decision.
    pub root: Vec<Heights>,
    pub places: Places,
    pub changes: Vec<Change>,
    latest: Vec<u32>,
    /// The index of each decision in `changes`.
    decisions: Vec<usize>,
}

impl Trail {
    pub fn new(shape: Shape) -> Self {
        let domains = vec![up_to(shape.side()); shape.cells()];
        Self {
            places: Places::new(shape),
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
        let left = self.domains[cell] & heights;
        let change = Change {
            inference: Inference { literal, reason },
            removed: self.domains[cell] & !heights,
            placed: if is_single(left) { left } else { 0 },
            level: self.level() as u32,
            earlier: std::mem::replace(&mut self.latest[cell], self.changes.len() as u32),
        };
        self.changes.push(change);
        self.domains[cell] = left;
        self.places.toggle(cell, change.removed, change.placed);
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

    /// Infers one of `domains` for each of `cells`.
    #[inline(always)]
    pub fn infer_all(
        &mut self,
        cells: &[u16],
        domains: &[Heights],
        reason: Reason,
    ) -> Result<(), Conflict> {
        for (&cell, &heights) in cells.iter().zip(domains) {
            if self.domains[usize::from(cell)] != heights {
                self.infer(cell.into(), heights, reason)?;
            }
        }
        Ok(())
    }

    /// Copies out the domains of `cells`.
    #[inline(always)]
    pub fn read(&self, cells: &[u16], domains: &mut [Heights]) {
        for (domain, &cell) in domains.iter_mut().zip(cells) {
            *domain = self.domains[usize::from(cell)];
        }
    }

    /// Copies out the domains that `cells` had just before the change at `index`,
    /// with `target` in place of its cell's. Returns the position of that cell.
    pub fn read_before(
        &self,
        cells: &[u16],
        index: usize,
        target: Option<Literal>,
        domains: &mut [Heights],
    ) -> Option<usize> {
        for (domain, &cell) in domains.iter_mut().zip(cells) {
            let later = self.history(cell.into()).take_while(|&(at, _)| at >= index);
            *domain = later.fold(self.domains[usize::from(cell)], |domain, (_, change)| {
                domain | change.removed
            });
        }
        let target = target?;
        let position = cells.iter().position(|&cell| usize::from(cell) == target.cell)?;
        domains[position] = target.heights;
        Some(position)
    }

    /// Undoes every level above `level`, of which there must be one.
    pub fn backtrack(&mut self, level: usize) {
        for change in self.changes.drain(self.decisions[level]..).rev() {
            let cell = change.inference.literal.cell;
            self.domains[cell] |= change.removed;
            self.places.toggle(cell, change.removed, change.placed);
            self.latest[cell] = change.earlier;
        }
        self.decisions.truncate(level);
    }

    /// The changes to `cell` with their indices, latest first.
    #[inline(always)]
    fn history(&self, cell: usize) -> impl Iterator<Item = (usize, &Change)> {
        let mut next = self.latest[cell] as usize;
        std::iter::from_fn(move || {
            let change = self.changes.get(next)?;
            Some((std::mem::replace(&mut next, change.earlier as usize), change))
        })
    }

    /// The level at which `literal` became false.
    pub fn level_of(&self, literal: Literal) -> usize {
        let mut history = self.history(literal.cell);
        let last = history.find(|(_, change)| change.removed & literal.heights != 0);
        last.map_or(0, |(_, change)| change.level as usize)
    }
}
