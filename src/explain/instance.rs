//! An instance: one place in a puzzle at which a technique can be tried.

use std::sync::Arc;

use super::joint::Joint;
use super::skyline::Argument;
use super::{Technique, Use};
use crate::model::constraints::View;
use crate::model::{Constraint, Domain, Equation};

/// Any clue, and a sum by the rule of 45, is easier when at most this many of its cells are open.
const LAST_CELLS: usize = 2;

/// What an instance computes. `deduce.rs` has the code for each kind.
#[derive(Clone)]
pub enum Kind {
    /// Whether a house has a height for each cell, and a cell for each height.
    Room,
    /// Places these heights at these positions, whatever the marks are.
    Places(Vec<(usize, Domain)>),
    /// Rules out these heights at these positions, whatever the marks are.
    RulesOut(Vec<(usize, Domain)>),
    /// Applies a deduction of `skyline.rs` to a line whose count is this number.
    Skyline(Argument, usize),
    NakedSingle,
    HiddenSingle,
    Parks,
    /// The scope is the cells that are only in the first house, then those only in the second. The
    /// two halves have the same length.
    BoxLine,
    Naked(u32),
    Hidden(u32),
    Hall,
    Fish(u32),
    /// Filters a line exactly by the count at its near end, and by that at its far end if given.
    Exact(u8, Option<u8>),
    /// Filters by both counts, on a line that is too long to filter exactly.
    BothEnds(View, [usize; 2]),
    /// A constraint of the model, with the domains of those of its variables that are not cells.
    Posted(Box<Constraint>, Vec<Domain>),
    /// Filters by each constraint on its own.
    Each(Arc<Joint>),
    /// Filters by all the constraints at once.
    Together(Arc<Joint>),
    /// Finds the heights that a clue must hold at these positions, which lie in one house. The scope
    /// is the clue's cells, and then the rest of that house.
    MustHold(Arc<Joint>, u64),
}

pub struct Instance {
    pub technique: Technique,
    pub kind: Kind,
    pub uses: Vec<Use>,
    pub scope: Vec<usize>,
    /// Whether the scope is a line, in the order in which an edge clue sees it.
    pub is_line: bool,
    pub is_count: bool,
    /// The instance is tried only when at most this many of its own cells are open.
    pub most_open: usize,
    /// The sum that the rule of 45 has given, if the instance filters by one.
    pub equation: Option<Equation>,
    /// The index of an instance that subsumes this one, which is skipped while that finds nothing.
    pub stronger: Option<usize>,
}

impl Instance {
    pub fn new(technique: Technique, kind: Kind, uses: &[Use], scope: &[usize]) -> Self {
        let (uses, scope) = (uses.into(), scope.into());
        let is_for_last_cells = matches!(technique, Technique::LastCells | Technique::RuleOf45);
        Self {
            technique,
            kind,
            uses,
            scope,
            is_line: false,
            is_count: false,
            most_open: if is_for_last_cells { LAST_CELLS } else { usize::MAX },
            equation: None,
            stronger: None,
        }
    }

    pub fn read(&self, all: &[Domain]) -> Vec<Domain> {
        self.scope.iter().map(|&cell| all[cell]).collect()
    }

    /// The cells that the argument fills in. They come first in the scope.
    pub fn own_cells(&self) -> &[usize] {
        if let Kind::MustHold(joint, _) = &self.kind { &joint.scope } else { &self.scope }
    }

    /// The technique's rank, and a tie-break: using both counts of a line is harder than using one.
    pub fn rank(&self) -> (usize, bool) {
        (self.technique.rank(), self.technique == Technique::Line && self.uses.len() > 1)
    }
}
