//! Sums of heights. Clues, derived sums and the cages among a user's constraints are all
//! written as an [`Equation`], and posted by [`Model::post_sum`].

mod bounds;
mod implied;
mod merged;
pub(super) mod sets;

pub use bounds::Grouped;
pub use implied::implied;
pub(super) use merged::merged;

use std::collections::BTreeMap;

use super::constraints::{Addend, AllDifferent, Cage, Combination, Linear, Totals};
use super::{Houses, Literal, Meaning, Model, has_repeat};
use crate::puzzle::{Heights, Part, Relation};

/// The heights of the `added` cells, minus those of the `taken` cells, equal `total`. A cell counts
/// as often as it is listed. If any cell is taken, some cell is added.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Equation {
    pub added: Vec<usize>,
    pub taken: Vec<usize>,
    pub total: i64,
    /// Whether the added cells must also differ, as in a cage. No cell is taken then.
    pub must_differ: bool,
}

impl Equation {
    pub fn new(cells: &[usize], total: impl Into<i64>, must_differ: bool) -> Self {
        Self { added: cells.to_vec(), taken: Vec::new(), total: total.into(), must_differ }
    }

    /// The equation of a part that is a cage or a total.
    pub fn of(Part { cells, relation }: &Part) -> Option<Self> {
        let (Relation::Cage(total) | Relation::Total(total)) = *relation else { return None };
        Some(Self::new(cells, total, matches!(relation, Relation::Cage(_))))
    }

    /// Whether this is a sum of cells that differ, because of `must_differ` or of their houses.
    fn is_cage(&self, houses: &Houses) -> bool {
        let cells = &self.added;
        self.taken.is_empty()
            && (1..=houses.side()).contains(&cells.len())
            && if self.must_differ { !has_repeat(cells) } else { houses.keep_all_apart(cells) }
    }

    /// The equation as one constraint without extra variables, or as a constant if it is trivial.
    pub fn meaning(&self, houses: &Houses) -> Meaning {
        if self.is_cage(houses) {
            Meaning::Constraint(Cage::new(self, houses).into())
        } else if self.must_differ || self.added.is_empty() {
            Meaning::truth(self.added.is_empty() && self.total == 0)
        } else {
            Meaning::Constraint(self.linear(houses.heights()).into())
        }
    }

    /// The sum alone, without the demand that its cells differ.
    pub(super) fn linear(&self, heights: Heights) -> Linear {
        let mut factors = BTreeMap::new();
        for (sign, cells) in [(1, &self.added), (-1, &self.taken)] {
            cells.iter().for_each(|&cell| *factors.entry(cell).or_insert(0) += sign);
        }
        let addend = |(cell, factor): (usize, i64)| {
            Addend::new(cell, heights.range().map(|height| factor * i64::from(height)).collect())
        };
        let addends = factors.into_iter().map(addend).collect();
        Linear { addends, totals: Totals::only(self.total) }
    }

    /// The total in bit indices, that is, with the lowest height counted as 0.
    pub(super) fn sum_of_bits(&self, heights: Heights) -> i64 {
        self.total - (self.added.len() as i64 - self.taken.len() as i64) * i64::from(heights.lowest)
    }
}

impl Model {
    /// Makes `equation` hold. A cage of several cells with at most 64 possible sets of heights gets
    /// a variable for its set, for learnt clauses to mention.
    pub fn post_sum(&mut self, equation: &Equation) {
        let (cells, heights) = (&equation.added, self.heights());
        let list = || sets::list(heights.all(), cells.len(), equation.sum_of_bits(heights));
        match equation.is_cage(&self.houses).then(list).flatten() {
            None => {
                self.post_bounds(equation);
                return self.enforce(equation.meaning(&self.houses));
            }
            Some(sets) if sets.is_empty() => return self.refute(),
            Some(sets) if cells.len() == 1 => {
                self.require(Literal { variable: cells[0], values: sets[0] })
            }
            Some(sets) => {
                let variable = self.add_variable(sets.len());
                self.post(Combination::new(cells, sets, variable))
            }
        }
        if !self.houses.keep_all_apart(cells) {
            self.post(AllDifferent(cells.clone()));
        }
    }
}
