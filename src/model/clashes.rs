//! Finds sets of clues that contradict each other by a counting argument. No single propagator sees
//! such a contradiction, and on a large grid a search would take far too long to prove it.

use std::collections::HashMap;

use super::Houses;
use super::sums::{Equation, implied};
use crate::puzzle::Clue;

/// The contradictory sets, each as a list of indices into `clues`.
pub fn clashes(clues: &[Clue], houses: &Houses) -> Vec<Vec<usize>> {
    let sum = |index| Some((index, Equation::of(&clues[index])?));
    let (indices, sums): (Vec<_>, Vec<_>) = (0..clues.len()).filter_map(sum).unzip();
    let is_impossible = |(equation, _): &(Equation, _)| !can_hold(equation, houses);
    let clues_of = |(_, used): (_, Vec<usize>)| used.into_iter().map(|sum| indices[sum]).collect();
    let mut all =
        Vec::from_iter(implied(&sums, houses).into_iter().filter(is_impossible).map(clues_of));
    all.extend(opposite_counts(clues, houses));
    all
}

/// Whether the cells can reach the total, by bounds alone. Cells of one house give tighter bounds.
fn can_hold(Equation { added, taken, total, .. }: &Equation, houses: &Houses) -> bool {
    let heights = (1..=houses.side()).map(|nth| nth.saturating_sub(houses.parks()) as i64);
    let bounds = |cells: &[usize]| match (0..houses.count())
        .any(|house| cells.iter().all(|&cell| houses.contains(house, cell)))
        && cells.is_sorted_by(|a, b| a < b)
    {
        true => {
            [heights.clone().take(cells.len()).sum(), heights.clone().rev().take(cells.len()).sum()]
        }
        false => [houses.heights().lowest, houses.heights().tallest]
            .map(|height| i64::from(height) * cells.len() as i64),
    };
    let ([least, most], [fewest, greatest]) = (bounds(added), bounds(taken));
    (least - greatest..=most - fewest).contains(total)
}

/// Pairs of counts at opposite ends of a line that are too high together: only the tallest building
/// is seen from both. Returns none without parks, where propagation finds such pairs by itself.
pub fn opposite_counts(clues: &[Clue], houses: &Houses) -> Vec<Vec<usize>> {
    if houses.parks() == 0 {
        return Vec::new();
    }
    let (mut greatest, mut all) = (HashMap::new(), Vec::new());
    for (index, clue) in clues.iter().enumerate() {
        if let Clue::View { visible, place } = *clue {
            let (line, end) = (place.line(houses.side()), place.from.looks_backwards());
            if let Some(&(other_count, other)) = greatest.get(&(line, !end))
                && visible + other_count > houses.heights().tallest + 1
            {
                all.push(vec![other, index]);
            }
            let own = greatest.entry((line, end)).or_insert((visible, index));
            *own = (visible, index).max(*own);
        }
    }
    all
}
