//! Adds up totals that run side by side through the same houses, as a little killer's diagonals do.
//! Totals that are all high, or all low, compete for the same heights in those houses, and
//! propagation sees that only in their sum.

use super::Equation;
use crate::model::Houses;

/// The most totals that are considered. The work grows with the cube of their number.
const MOST_TOTALS: usize = 36;

/// Two totals are merged only if their sum's slack is below `TENTHS`/10 of their slacks added up.
const TENTHS: i64 = 9;

/// The distance from the total of `sum` to the least or the most that its cells can hold, whichever
/// is nearer. It assumes that cells differ in their third house (usually a box), or else their row.
fn slack(sum: &Equation, houses: &Houses) -> i64 {
    let (mut counts, heights) = ([0_u8; 256], houses.heights());
    let [above, below] = sum.added.iter().fold([sum.total, -sum.total], |[above, below], &cell| {
        let count = &mut counts[houses.of(cell).get(2).unwrap_or(&houses.of(cell)[0]).house()];
        let before = i64::from(std::mem::replace(count, count.saturating_add(1)));
        [above - i64::from(heights.lowest) - before, below + i64::from(heights.tallest) - before]
    });
    above.min(below)
}

/// Repeatedly picks the two disjoint totals whose merging removes the most slack, and replaces them
/// by their sum. Returns all the sums made on the way.
pub fn merged(totals: Vec<Equation>, houses: &Houses) -> Vec<Equation> {
    let with_slack = |sum| (slack(&sum, houses), sum);
    let (mut pool, mut found) =
        (Vec::from_iter(totals.into_iter().take(MOST_TOTALS).map(with_slack)), Vec::new());
    let mut both = Equation::default();
    loop {
        let (mut most, mut best) = (0, None);
        for (end, (slack_of_last, last)) in pool.iter().enumerate() {
            for (start, (slack_of_first, first)) in pool[..end].iter().enumerate() {
                both.added.clone_from(&first.added);
                both.added.extend(&last.added);
                both.total = first.total + last.total;
                let gain = TENTHS * (slack_of_first + slack_of_last) - 10 * slack(&both, houses);
                if gain > most && !first.added.iter().any(|cell| last.added.contains(cell)) {
                    (most, best) = (gain, Some((start, end, both.clone())));
                }
            }
        }
        let Some((start, end, sum)) = best else { return found };
        found.push(sum.clone());
        pool[start] = with_slack(sum);
        pool.swap_remove(end);
    }
}
