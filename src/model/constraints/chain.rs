//! Belief propagation for one count: how it changes the probabilities of the heights in its line.
//!
//! The line is modelled as a Markov chain whose state is the tallest height so far. The transition
//! probabilities come from the beliefs of the rest of the grid. The message for a height in a cell
//! is the probability of a right count given that height, by the forward-backward algorithm.

use std::array::from_fn;

use crate::model::domain::{Domain, bits, only};
use crate::puzzle::MAX_SIDE;

/// A clue that allows a count above this sends no message. High counts need only filtering.
const MOST_SEEN: usize = 10;

/// Added to divisors so that they are never 0.
const TINY: f32 = 1e-20;

/// Probabilities, indexed by the number of buildings seen. The last entry is for any number.
#[derive(Clone, Copy, Default)]
struct BySeen([f32; MOST_SEEN + 2]);

const ANY: usize = MOST_SEEN + 1;

impl BySeen {
    fn times(self, factor: f32) -> Self {
        Self(self.0.map(|chance| chance * factor))
    }

    fn plus(self, other: Self) -> Self {
        Self(from_fn(|seen| self.0[seen] + other.0[seen]))
    }

    fn dot(self, other: Self) -> f32 {
        let part = |lane: usize| (lane..=ANY).step_by(4).map(|at| self.0[at] * other.0[at]).sum();
        from_fn::<f32, 4, _>(part).iter().sum()
    }

    fn one_more(self) -> Self {
        Self(from_fn(|seen| if seen == 0 { 0.0 } else { self.0[seen - usize::from(seen < ANY)] }))
    }

    fn one_fewer(self) -> Self {
        Self(from_fn(|seen| if seen < MOST_SEEN { self.0[seen + 1] } else { 0.0 }))
    }
}

/// The chain's data for one cell and one height. Height 0 is the state before the first cell.
#[derive(Clone, Copy, Default)]
struct Node {
    /// The belief that the cell has this height, with this clue's own message divided out.
    cavity: f32,
    /// The odds that the height stands in this cell rather than in a later cell of the line.
    odds: f32,
    /// These three apply when this height is the tallest in front of the cell. `rising` turns a
    /// taller height's odds into the probability of stepping up to it. `hiding` turns a lower
    /// height's cavity into the probability that it stands here, hidden. `staying` is the total
    /// probability that the cell is hidden.
    rising: f32,
    hiding: f32,
    staying: f32,
    /// The probability that this height is the tallest in front of the cell.
    reached: BySeen,
}

/// Recomputes the `message` of the clue that allows `counts` along `cells`, and replaces the old
/// message by it as a factor of `beliefs`. `message` has a number for each height in each cell of
/// the line. `beliefs` has one for each height in each cell of the grid.
pub fn weigh(
    cells: &[usize],
    counts: Domain,
    domains: &[Domain],
    beliefs: &mut [f32],
    message: &mut [f32],
) {
    let side = cells.len();
    let last = cells.iter().rposition(|&cell| domains[cell] & only(side) != 0).unwrap_or(0);
    if counts >> MOST_SEEN != 0 || cells[..last].iter().all(|&at| domains[at].is_power_of_two()) {
        return;
    }
    // For each cell, a lower bound on the tallest height in front of it.
    let mut floors = [0; MAX_SIDE + 1];
    for (at, &cell) in cells[..=last].iter().enumerate() {
        floors[at + 1] = floors[at].max(at.max(domains[cell].trailing_zeros() as usize) + 1);
    }
    let mut nodes = vec![Node::default(); (last + 1) * (side + 1)];
    let mut rows: Vec<_> = nodes.chunks_exact_mut(side + 1).collect();
    let mut later = [0.0; MAX_SIDE];
    for (at, &cell) in cells.iter().enumerate().rev() {
        let beliefs = &beliefs[cell * side..][..side];
        if let Some(row) = rows.get_mut(at) {
            for bit in bits(domains[cell]) {
                let cavity = beliefs[bit] / message[at * side + bit];
                let odds = cavity / (later[bit] + 1e-3 * beliefs[bit] + TINY);
                (row[bit + 1].cavity, row[bit + 1].odds) = (cavity, odds);
            }
            find_steps(row, at, floors[at], &later);
        }
        later.iter_mut().zip(beliefs).for_each(|(sum, belief)| *sum += belief);
    }

    (rows[0][0].reached.0[0], rows[0][0].reached.0[ANY]) = (1.0, 1.0);
    for (at, &floor) in floors[..last].iter().enumerate() {
        let [here, next] = rows.get_disjoint_mut([at, at + 1]).unwrap();
        let mut below = BySeen::default();
        for (node, next) in here.iter().zip(next.iter_mut()).skip(floor) {
            next.reached = below.one_more().times(node.odds).plus(node.reached.times(node.staying));
            below = below.plus(node.reached.times(node.rising));
        }
    }

    // For each tallest height so far, the probability of ending with a right count.
    let mut ending = [BySeen::default(); MAX_SIDE + 1];
    bits(counts).for_each(|bit| ending[side].0[bit + 1] = 1.0);
    for (at, row) in rows.iter().enumerate().rev() {
        let (cell, floor) = (cells[at], floors[at]);
        if !domains[cell].is_power_of_two() {
            let (beliefs, message) = (&mut beliefs[cell * side..], &mut message[at * side..]);
            let factors = factors(row, floor, &ending);
            for bit in bits(domains[cell]) {
                // Damping: the message moves only halfway, or neighbouring clues would oscillate.
                let renewed = (message[bit] * factors[bit + 1].clamp(0.01, 100.0)).sqrt();
                beliefs[bit] *= renewed / std::mem::replace(&mut message[bit], renewed);
            }
        }
        let mut above = ending[side].times(row[side].odds);
        for (node, ending) in row[floor..side].iter().zip(&mut ending[floor..side]).rev() {
            let risen = ending.times(node.odds);
            *ending = ending.times(node.staying).plus(above.one_fewer().times(node.rising));
            above = above.plus(risen);
        }
    }
}

/// Computes the transition probabilities of a cell behind `passed` others, whose tallest is at
/// least `floor`. `later` holds, for each height, the belief that it stands behind the cell.
fn find_steps(row: &mut [Node], passed: usize, floor: usize, later: &[f32]) {
    let mut above = 0.0;
    for node in row[floor..].iter_mut().rev() {
        node.rising = above;
        above += node.odds;
    }
    let (mut lower, mut lower_later) = (0.0, 0.0);
    for (height, node) in row.iter_mut().enumerate() {
        if height >= floor {
            // The number of lower heights not yet used is known, whatever the beliefs say.
            let unused = (height - passed) as f32;
            let hiding = unused / (lower_later + 1e-3 * unused + TINY);
            node.rising = 1.0 / (node.rising + hiding * lower + TINY);
            node.hiding = hiding * node.rising;
            node.staying = node.hiding * lower;
        }
        lower += node.cavity;
        lower_later += height.checked_sub(1).map_or(0.0, |bit| later[bit]);
    }
}

/// For each height, the probability of a right count if the cell has that height, divided by the
/// overall probability of a right count.
fn factors(row: &[Node], floor: usize, ending: &[BySeen]) -> [f32; MAX_SIDE + 1] {
    let (mut right, mut any) = ([0.0; MAX_SIDE + 1], [0.0; MAX_SIDE + 1]);
    let mut below = BySeen::default();
    for (height, node) in row.iter().enumerate().skip(floor) {
        right[height] = below.one_more().dot(ending[height]) * node.odds;
        any[height] = below.0[ANY] * node.odds;
        below = below.plus(node.reached.times(node.rising));
    }
    let (mut right_above, mut any_above, mut all_right, mut all) = (0.0, 0.0, TINY, TINY);
    for (height, node) in row.iter().enumerate().rev() {
        right[height] += right_above * node.cavity;
        any[height] += any_above * node.cavity;
        (all_right, all) = (all_right + right[height], all + any[height]);
        if height >= floor {
            right_above += node.reached.dot(ending[height]) * node.hiding;
            any_above += node.reached.0[ANY] * node.hiding;
        }
    }
    for (right, any) in right.iter_mut().zip(&any[..row.len()]) {
        *right = (*right * (all / all_right) + TINY) / (any + TINY);
    }
    right
}
