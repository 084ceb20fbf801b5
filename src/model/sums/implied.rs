//! Derives sums by the rule of 45, also known as "innies and outies". A union of disjoint houses
//! has a known total. Subtracting the cages that lie mostly inside it leaves an equation on the few
//! cells that are uncovered or stick out.

use super::Equation;
use crate::model::Houses;
use crate::model::domain::{bits, is_single, up_to};

/// The most cells in a derived equation, except for the rest of a house. Longer ones prune little.
const MOST_CELLS: usize = 5;

/// The most cells in a derived equation that both adds and subtracts cells.
const MOST_MIXED: usize = 3;

/// The most boxes for which every union is tried. Above that, only single boxes and pairs are.
const FEW_BOXES: usize = 9;

/// The unions of disjoint houses to try: runs of rows or columns, unions of boxes, and each other
/// house alone. A union is given as the index of a house and a bit set of offsets from that index.
fn unions(houses: &Houses) -> Vec<(usize, u64)> {
    let side = houses.side();
    let runs = |first| {
        (0..side).flat_map(move |start| {
            (1..=side - start).map(move |length| (first + start, up_to(length)))
        })
    };
    let mut all = Vec::from_iter(
        runs(0).chain(runs(side)).chain((2 * side..houses.count()).map(|house| (house, 1))),
    );
    let boxes = 2 * side..3 * side;
    let is_boxed = |cell| houses.of(cell).iter().any(|each| boxes.contains(&each.house()));
    if houses.count() >= boxes.end && (0..side * side).all(is_boxed) {
        let pairs = (0..side).flat_map(|end| (0..end).map(move |start| 1 << start | 1 << end));
        // In Gray code, each union differs from the one before it in a single box.
        let gray = (1..1_u64 << side.min(FEW_BOXES)).map(|index| index ^ index >> 1);
        let sets: Vec<_> = if side <= FEW_BOXES { gray.collect() } else { pairs.collect() };
        all.extend(sets.into_iter().filter(|&set| !is_single(set)).map(|set| (boxes.start, set)));
    }
    all
}

/// Reports each equation that follows, with its union and the indices of the subtracted `sums`.
pub fn implied(
    sums: &[Equation],
    houses: &Houses,
    mut report: impl FnMut(Equation, (usize, u64), &[usize]),
) {
    let (side, mut previous, mut subtracted) = (houses.side(), Vec::new(), Vec::new());
    if sums.is_empty() {
        return;
    }
    // For each house and each sum, twice the number of cells that they share.
    let mut shared = vec![0_i32; houses.count() * sums.len()];
    for (index, Equation { added: cells, .. }) in sums.iter().enumerate() {
        let incidences = cells.iter().flat_map(|&cell| houses.of(cell));
        incidences.for_each(|each| shared[each.house() * sums.len() + index] += 2);
    }
    // Subtracting a sum shortens an equation by at most its cells inside the union minus those
    // outside. These savings are updated by the houses in which one union differs from the last.
    let mut savings = Vec::from_iter(sums.iter().map(|sum| -(sum.added.len() as i32)));
    let (mut last, mut factors) = ((0, 0), vec![0; side * side]);
    for (first, set) in unions(houses) {
        let (left, before) = if first == last.0 { (last.1 & !set, last.1) } else { (last.1, 0) };
        for (start, changed, sign) in [(last.0, left, -1), (first, set & !before, 1)] {
            for house in bits(changed).map(|distance| start + distance) {
                let shares = savings.iter_mut().zip(&shared[house * sums.len()..]);
                shares.for_each(|(saving, share)| *saving += sign * share);
            }
        }
        last = (first, set);
        let saved = savings.iter().map(|&saving| saving.max(0)).sum::<i32>() as usize;
        if !is_single(set) && set.count_ones() as usize * side > saved + MOST_CELLS {
            continue;
        }
        previous.clear();
        for share in [6, 3, 0] {
            let union = bits(set).map(|distance| first + distance);
            let (total, size) = subtract(union, sums, share, houses, &mut factors, &mut subtracted);
            let is_rest_of_house = is_single(set) && share == 6;
            if previous != subtracted && (size <= MOST_CELLS || is_rest_of_house) {
                let equation = equation(&factors, total);
                if size <= MOST_MIXED || equation.taken.is_empty() {
                    report(equation, (first, set), &subtracted);
                }
            }
            std::mem::swap(&mut previous, &mut subtracted);
        }
    }
}

/// Sets `factors` to 1 for the cells of `union`. Then subtracts each sum that has at least one
/// cell, and at least `share` sixths of its cells, inside the union and still uncovered, and
/// lists those in `subtracted`. Returns the total that is left, and how many cells make it up.
fn subtract(
    union: impl Iterator<Item = usize>,
    sums: &[Equation],
    share: usize,
    houses: &Houses,
    factors: &mut [i32],
    subtracted: &mut Vec<usize>,
) -> (i64, usize) {
    let (tallest, mut total) = (i64::from(houses.heights().tallest), 0);
    subtracted.clear();
    factors.fill(0);
    for house in union {
        houses.cells(house).iter().for_each(|&cell| factors[usize::from(cell)] = 1);
        total += tallest * (tallest + 1) / 2;
    }
    for (index, Equation { added: cells, taken, total: own, .. }) in sums.iter().enumerate() {
        let inside = cells.iter().filter(|&&cell| factors[cell] > 0).count();
        if inside > 0 && 6 * inside >= share * cells.len() {
            cells.iter().for_each(|&cell| factors[cell] -= 1);
            taken.iter().for_each(|&cell| factors[cell] += 1);
            total -= own;
            subtracted.push(index);
        }
    }
    (total, factors.iter().map(|factor| factor.unsigned_abs()).sum::<u32>() as usize)
}

fn equation(factors: &[i32], total: i64) -> Equation {
    let (mut added, mut taken) = (Vec::new(), Vec::new());
    for (cell, &factor) in factors.iter().enumerate().filter(|(_, factor)| **factor != 0) {
        let cells = if factor > 0 { &mut added } else { &mut taken };
        cells.extend(std::iter::repeat_n(cell, factor.unsigned_abs() as usize));
    }
    match added.is_empty() {
        true => Equation { added: taken, taken: added, total: -total, must_differ: false },
        false => Equation { added, taken, total, must_differ: false },
    }
}
