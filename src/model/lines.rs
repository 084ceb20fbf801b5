//! Facts about a line that follow from its edge clues by counting. No single propagator sees them,
//! and on a large grid a search would take far too long to find them out.

use std::sync::Arc;

use super::Model;
use super::constraints::Regular;
use super::counts::LONGEST_EXACT;
use crate::diagram::Diagram;
use crate::puzzle::{Clue, Place};

/// Combining two diagrams takes the product of their numbers of nodes. This limits the total of
/// those products for one model, which cannot be interrupted while it is built.
const MOST_PAIRS: usize = 1 << 20;

impl Model {
    pub(super) fn post_line_facts(&mut self, clues: &[Clue]) {
        let (side, has_parks) = (self.side(), self.houses.parks() > 0);
        let (mut counts, mut sums) = (Vec::new(), Vec::new());
        for clue in clues {
            match *clue {
                Clue::View { visible, place } if has_parks => counts.push((place, visible)),
                Clue::Edge { place, ref diagram, .. } => sums.push((place, diagram)),
                // Without parks, propagation sees all that counting would show about counts.
                Clue::View { .. } | Clue::Given { .. } | Clue::Parts { .. } => {}
            }
        }
        for [(near, one), (far, other)] in on_one_line(counts, side) {
            // Only the tallest building is seen from both ends.
            if near != far && one + other > self.heights().tallest + 1 {
                return self.refute();
            }
        }
        sums.retain(|(_, diagram)| diagram.partial_sum(has_parks).is_some());
        for &(place, diagram) in &sums {
            diagram.implied().iter().for_each(|each| self.post_on(place, each.clone()));
        }
        let mut budget = MOST_PAIRS;
        for [(near, one), (far, other)] in on_one_line(sums, side) {
            if let Some(both) = combined(one, other, near != far, &mut budget) {
                self.post_on(near, both.into());
            }
        }
    }

    fn post_on(&mut self, place: Place, diagram: Arc<Diagram>) {
        match diagram.accepts_nothing() {
            true => self.refute(),
            false => self.post(Regular::new(diagram, place.cells(self.side()))),
        }
    }
}

/// A diagram that follows from two partial sums of one line. `None` if it would not help, or if it
/// takes more pairs of nodes than `budget` has left.
fn combined(
    first: &Diagram,
    second: &Diagram,
    are_opposite: bool,
    budget: &mut usize,
) -> Option<Diagram> {
    let (side, (one, other)) =
        (first.layers.len() as u32, first.partial_sum(false).zip(second.partial_sum(false))?);
    let mut product = |weigh: &dyn Fn(u32, u32) -> u32, total| {
        *budget = budget.checked_sub(first.nodes * second.nodes)?;
        first.product(second, are_opposite, weigh, total)
    };
    // From opposite ends, two clues can add up the same cells only if each skips its first one.
    let skips_first = |own: &Diagram| own.layers[0].iter().all(|edge| edge.weight == 0);
    if !are_opposite || skips_first(first) && skips_first(second) {
        // The product weighs the difference of the two sums, plus `shift` for each cell to keep the
        // weights positive. If both add up the same cells, unequal totals leave the product empty.
        let shift = (one.total != other.total).then_some(other.whole.max(other.total))?;
        product(&|a, b| a + shift - b, one.total + side * shift - other.total)
            .filter(Diagram::accepts_nothing)
    } else {
        // Two skylines that add up to nearly all the heights leave little to be hidden.
        let total = one.total + other.total;
        let is_tight = side as usize > LONGEST_EXACT && total + side > one.whole;
        (is_tight && one.is_rising && other.is_rising).then_some(())?;
        let both = product(&|a, b| a + b, total)?;
        if both.accepts_nothing() { Some(both) } else { both.complement() }
    }
}

/// The pairs of different `clues` that stand at the ends of the same line.
fn on_one_line<T: Copy + Ord>(mut clues: Vec<(Place, T)>, side: usize) -> Vec<[(Place, T); 2]> {
    clues.sort_unstable_by_key(|&clue| (clue.0.line(side), clue));
    clues.dedup();
    let lines = clues.chunk_by(|a, b| a.0.line(side) == b.0.line(side));
    let pairs = |line: &[_]| {
        Vec::from_iter(
            (0..line.len()).flat_map(|end| (0..end).map(move |start| [line[start], line[end]])),
        )
    };
    lines.flat_map(pairs).collect()
}
