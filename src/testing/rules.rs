//! A few rules, compiled to clues for the tests. A clue's label tells the oracle what it means.

use super::skyline;
use crate::diagram::{Diagram, Unrolling};
use crate::puzzle::{Clue, Grid, Heights, Part, Place, Relation, Shape};

/// The first byte of a label names the rule. The other bytes are the clue's numbers.
const SUM: u8 = 0;
pub const INCREASING: u8 = 1;
const ONE_OF: u8 = 2;
const NATIVE: u8 = 3;
pub const ARROW: u8 = 4;

/// The diagram of an automaton whose weights must add up to `total`. The state starts at 0, and
/// `step` maps a state and a height to a weight and the next state.
pub fn diagram(
    heights: Heights,
    length: usize,
    total: u32,
    step: impl Fn(u8, u8) -> Option<(u32, u8)>,
) -> Diagram {
    let unrolling = Unrolling::run(0, length, |_, &state, report| {
        let steps = heights.range().filter_map(|height| Some(height).zip(step(state, height)));
        steps.for_each(|(height, (weight, next))| report(heights.only(height), weight, next));
    });
    unrolling.unwrap().finish(|_| vec![total])
}

/// The heights that are seen add up to `total`.
pub fn sum_diagram(shape: &Shape, total: u32) -> Diagram {
    let step =
        |top, height| Some(if height > top { (u32::from(height), height) } else { (0, top) });
    let parks = shape.side() - usize::from(shape.heights().tallest);
    diagram(shape.heights(), shape.side(), total, step).loosely_distinct(parks).unwrap()
}

pub fn sums(shape: &Shape, grid: &Grid) -> Vec<Clue> {
    let sum = |place: Place| {
        let line = Vec::from_iter(place.cells(shape.side()).map(|cell| grid.heights()[cell]));
        let total: u32 = skyline(line.iter()).map(u32::from).sum();
        let label = [&[SUM], &total.to_le_bytes()[..]].concat().into();
        Clue::Edge { place, diagram: sum_diagram(shape, total).into(), label }
    };
    Place::all(shape.side()).map(sum).collect()
}

fn rising(heights: Heights, length: usize) -> Relation {
    let step = |least, height| (height >= least).then_some((0, height + 1));
    Relation::Diagram(diagram(heights, length, 0, step).into())
}

fn clue(technique: &'static str, label: Vec<u8>, parts: Vec<(Relation, Vec<usize>)>) -> Clue {
    let parts = parts.into_iter().map(|(relation, cells)| Part { relation, cells: cells.into() });
    Clue::Parts { parts: parts.collect(), technique, label: label.into() }
}

pub fn increasing(heights: Heights, cells: Vec<usize>) -> Clue {
    clue("increasing", vec![INCREASING], vec![(rising(heights, cells.len()), cells)])
}

/// The same rule as [`increasing`], but with one part for each pair of neighbours.
pub fn increasing_pairs(heights: Heights, cells: &[usize]) -> Clue {
    let part = |pair: &[usize]| (rising(heights, 2), pair.to_vec());
    clue("pair", vec![INCREASING], cells.windows(2).map(part).collect())
}

/// The first cell is the sum of the others.
pub fn arrow(heights: Heights, cells: Vec<usize>) -> Clue {
    let step = |seen, height| {
        Some((u32::from(if seen == 0 { heights.tallest - height } else { height }), 1))
    };
    let diagram = diagram(heights, cells.len(), heights.tallest.into(), step);
    clue("rule", vec![ARROW], vec![(Relation::Diagram(diagram.into()), cells)])
}

pub fn one_of(heights: Heights, listed: &[u8], cell: usize) -> Clue {
    let diagram = diagram(heights, 1, 0, |_, height| listed.contains(&height).then_some((0, 0)));
    let part = (Relation::Diagram(diagram.into()), vec![cell]);
    clue("one_of", [&[ONE_OF], listed].concat(), vec![part])
}

pub fn native(relation: Relation, cells: Vec<usize>) -> Clue {
    let technique = if matches!(relation, Relation::Cage(_)) { "cage" } else { "rule" };
    clue(technique, vec![NATIVE], vec![(relation, cells)])
}
