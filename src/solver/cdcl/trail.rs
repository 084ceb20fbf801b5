//! The domains, and the history of every change to them.

use super::places::Places;
use crate::model::domain::{Domain, is_single};
use crate::model::{Literal, Model};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A fact of the model, a decision, or the negation of a decision whose subtree is exhausted.
    Choice,
    Assumption,
    /// The cell with this index shares a house with the variable, and holds the removed height.
    NakedSingle(u16),
    /// The height has no other place in this house.
    HiddenSingle(u8),
    /// In `house`, the height is confined to the cells shared with `crossing`.
    Crossing {
        house: u8,
        crossing: u8,
    },
    Hall(u8),
    Constraint(u32),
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
    pub removed: Domain,
    /// The variable's remaining value if it has just one, and otherwise 0.
    pub placed: Domain,
    pub level: u32,
    /// The index of the variable's change before this one, or `NONE`.
    earlier: u32,
}

const NONE: u32 = u32::MAX;

pub struct Trail {
    pub domains: Vec<Domain>,
    /// The domains at level 0, which are valid under any assumptions.
    pub root: Vec<Domain>,
    pub places: Places,
    pub changes: Vec<Change>,
    latest: Vec<u32>,
    /// The index in `changes` at which each level above 0 starts.
    starts: Vec<usize>,
}

impl Trail {
    /// The cells start with every height. The search applies the model's givens later, as facts.
    pub fn new(model: &Model) -> Self {
        let mut domains = model.domains().to_vec();
        domains[..model.cells()].fill(model.heights().all());
        Self {
            places: Places::new(model.houses().clone()),
            root: domains.clone(),
            changes: Vec::with_capacity(4 * domains.len()),
            latest: vec![NONE; domains.len()],
            starts: Vec::with_capacity(domains.len()),
            domains,
        }
    }

    pub fn level(&self) -> usize {
        self.starts.len()
    }

    /// The index of the first change of `level`, which is above 0.
    pub fn start_of(&self, level: usize) -> usize {
        self.starts[level - 1]
    }

    #[inline(always)]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.domains[literal.variable] & literal.values == 0
    }

    #[inline(always)]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.domains[literal.variable] & !literal.values == 0
    }

    pub fn open_level(&mut self) {
        self.starts.push(self.changes.len());
    }

    /// Makes `literal` true and records why. It must be neither true nor false before.
    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(!self.is_true(literal) && !self.is_false(literal));
        let Literal { variable, values } = literal;
        let left = self.domains[variable] & values;
        let change = Change {
            inference: Inference { literal, reason },
            removed: self.domains[variable] & !values,
            placed: if is_single(left) { left } else { 0 },
            level: self.level() as u32,
            earlier: std::mem::replace(&mut self.latest[variable], self.changes.len() as u32),
        };
        self.changes.push(change);
        self.domains[variable] = left;
        self.places.toggle(variable, change.removed, change.placed);
        if self.starts.is_empty() {
            self.root[variable] &= values;
        }
    }

    #[inline(always)]
    pub fn infer(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        if self.is_false(literal) {
            return Err(Inference { literal, reason });
        }
        if !self.is_true(literal) {
            self.assign(literal, reason);
        }
        Ok(())
    }

    /// Narrows each variable of `scope` to the matching entry of `domains`.
    #[inline(always)]
    pub fn infer_all(
        &mut self,
        scope: &[impl Copy + Into<usize>],
        domains: &[Domain],
        reason: Reason,
    ) -> Result<(), Conflict> {
        for (&variable, &values) in scope.iter().zip(domains) {
            if self.domains[variable.into()] != values {
                self.infer(Literal { variable: variable.into(), values }, reason)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn read(&self, scope: &[impl Copy + Into<usize>], domains: &mut Vec<Domain>) {
        domains.clear();
        domains.extend(scope.iter().map(|&variable| self.domains[variable.into()]));
    }

    /// Undoes every level above `level`, of which there must be one.
    pub fn backtrack(&mut self, level: usize) {
        for change in self.changes.drain(self.starts[level]..).rev() {
            let variable = change.inference.literal.variable;
            self.domains[variable] |= change.removed;
            self.places.toggle(variable, change.removed, change.placed);
            self.latest[variable] = change.earlier;
        }
        self.starts.truncate(level);
    }

    /// The changes to `variable` with their indices, latest first.
    #[inline(always)]
    fn history(&self, variable: usize) -> impl Iterator<Item = (usize, &Change)> {
        let mut next = self.latest[variable] as usize;
        std::iter::from_fn(move || {
            let change = self.changes.get(next)?;
            Some((std::mem::replace(&mut next, change.earlier as usize), change))
        })
    }

    /// The level at which `literal` became false.
    pub fn level_of(&self, literal: Literal) -> usize {
        let mut history = self.history(literal.variable);
        let last = history.find(|(_, change)| change.removed & literal.values != 0);
        last.map_or(0, |(_, change)| change.level as usize)
    }
}

/// The moment at which an inference is explained: just before the change at `index` of the trail.
pub struct Past<'a> {
    pub trail: &'a Trail,
    pub index: usize,
    /// A literal that the explanation takes to be true.
    pub target: Option<Literal>,
}

impl Past<'_> {
    /// Copies out the domains that `scope` had. The variable of the target gets the target's values
    /// instead, and its position in `scope` is returned.
    pub fn read(
        &self,
        scope: &[impl Copy + Into<usize>],
        domains: &mut Vec<Domain>,
    ) -> Option<usize> {
        let Self { trail, index, target } = *self;
        domains.clear();
        domains.extend(scope.iter().map(|&variable| variable.into()).map(|variable| {
            let later = trail.history(variable).take_while(|&(at, _)| at >= index);
            later.fold(trail.domains[variable], |domain, (_, change)| domain | change.removed)
        }));
        let target = target?;
        let position = scope.iter().position(|&variable| variable.into() == target.variable)?;
        domains[position] = target.values;
        Some(position)
    }
}
