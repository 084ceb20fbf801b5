//! One place in a puzzle at which a technique can be tried.

use super::{Technique, Use};
use crate::model::constraints::View;
use crate::model::{Constraint, Domain};

#[derive(Clone)]
pub enum Kind {
    /// Whether a house has a height for each cell, and a cell for each height.
    Room,
    /// So many cells hold the heights from `first` up.
    Stairs {
        count: usize,
        first: Domain,
    },
    TooTall {
        visible: usize,
    },
    /// So many cells from the edge stands the tallest building.
    Summit(usize),
    Rising {
        visible: usize,
    },
    Hiding {
        visible: usize,
    },
    Within(Domain),
    /// What one cell holds, the others do not.
    Apart,
    NakedSingle,
    HiddenSingle,
    Parks,
    /// The scope is so many cells of one house outside another, and then those of the other.
    BoxLine {
        outside: usize,
    },
    Naked(u32),
    Hidden(u32),
    Hall,
    Fish(u32),
    /// The counts at the near and the far end of a line.
    Exact(u8, Option<u8>),
    /// The same on a line that is too long to be exact.
    BothEnds(View, [usize; 2]),
    /// With the domains of its variables that are no cells.
    Posted(Box<Constraint>, Vec<Domain>),
}

pub struct Instance {
    pub technique: Technique,
    pub kind: Kind,
    pub uses: Vec<Use>,
    pub scope: Vec<usize>,
    /// Whether that is a line, as it is seen from the edge.
    pub is_line: bool,
    pub is_count: bool,
    /// A rule that finds all that this one does, and so spares it a look while it finds nothing.
    pub stronger: Option<usize>,
}

impl Instance {
    pub fn new(technique: Technique, kind: Kind, uses: &[Use], scope: &[usize]) -> Self {
        Self {
            technique,
            kind,
            uses: uses.into(),
            scope: scope.into(),
            is_line: false,
            is_count: false,
            stronger: None,
        }
    }
}
