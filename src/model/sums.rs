//! Posts the sums of clues that hold for good, a cage with a variable that lets a search learn more.

use std::collections::BTreeMap;

use super::constraints::{Addend, AllDifferent, Cage, Combination, Linear, Totals, combinations};
use super::implied::Equation;
use super::{Literal, Model};

impl Model {
    /// `cells` are not empty, and none comes twice.
    pub(super) fn post_cage(&mut self, cells: &[usize], total: i64) {
        let (heights, houses) = (self.heights(), self.houses.clone());
        let of_bits = total - cells.len() as i64 * i64::from(heights.lowest);
        match combinations(heights.range().len(), cells.len(), of_bits) {
            None => return self.post(Cage::new(cells, total as u32, &houses)),
            Some(sets) if sets.is_empty() => return self.refute(),
            Some(sets) if cells.len() == 1 => {
                self.require(Literal { variable: cells[0], values: sets[0] })
            }
            Some(sets) => {
                let variable = self.add_variable(sets.len());
                self.post(Combination::new(cells, sets, variable));
            }
        }
        if !houses.keep_all_apart(cells) {
            self.post(AllDifferent(cells.to_vec()));
        }
    }

    pub(super) fn post_equation(&mut self, Equation { added, taken, total }: &Equation) {
        if added.is_empty() {
            return if *total != 0 {
                self.refute()
            };
        } else if taken.is_empty()
            && added.len() <= self.side()
            && self.houses.keep_all_apart(added)
        {
            return self.post_cage(added, *total);
        }
        let mut factors = BTreeMap::new();
        for (sign, cells) in [(1, added), (-1, taken)] {
            cells.iter().for_each(|&cell| *factors.entry(cell).or_insert(0) += sign);
        }
        let amounts =
            |factor: i64| self.heights().range().map(move |height| factor * i64::from(height));
        let addends =
            factors.into_iter().map(|(cell, factor)| Addend::new(cell, amounts(factor).collect()));
        self.post(Linear { addends: addends.collect(), totals: Totals::only(*total) });
    }
}
