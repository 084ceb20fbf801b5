//! Derives sums by the rule of 45, also known as "innies and outies". A union of disjoint houses
//! has a known total. Subtracting the cages that lie mostly inside it leaves an equation on the few
//! cells that are uncovered or stick out.

use std::collections::BTreeSet;

use super::Equation;
use crate::model::Houses;
use crate::model::domain::{bits, is_single, up_to};

/// The most cells in a derived equation, unless it is the rest of a house. More prune too little.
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
        let sets = if side <= FEW_BOXES { Vec::from_iter(1..1 << side) } else { pairs.collect() };
        all.extend(sets.into_iter().filter(|&set| !is_single(set)).map(|set| (boxes.start, set)));
    }
    all
}

/// The equations that follow from `sums`.
pub fn implied(sums: &[Equation], houses: &Houses) -> BTreeSet<Equation> {
    let (mut found, side) = (BTreeSet::new(), houses.side());
    if sums.is_empty() {
        return found;
    }
    // For each house and each sum, twice the number of cells that they share.
    let mut shared = vec![0_i32; houses.count() * sums.len()];
    for (index, Equation { added: cells, .. }) in sums.iter().enumerate() {
        let incidences = cells.iter().flat_map(|&cell| houses.of(cell));
        incidences.for_each(|each| shared[each.house() * sums.len() + index] += 2);
    }
    let tallest = i64::from(houses.heights().tallest);
    let (mut factors, mut savings) = (vec![0_i32; side * side], Vec::new());
    for (first, set) in unions(houses) {
        let (union, count) =
            (|| bits(set).map(|distance| first + distance), set.count_ones() as usize);
        // Subtracting a sum shortens the equation by at most its cells inside minus those outside.
        savings.clear();
        savings.extend(sums.iter().map(|sum| -(sum.added.len() as i32)));
        for house in union() {
            savings
                .iter_mut()
                .zip(&shared[house * sums.len()..])
                .for_each(|(saving, more)| *saving += more);
        }
        let saved = savings.iter().map(|&saving| saving.max(0)).sum::<i32>() as usize;
        if count > 1 && count * side > saved + MOST_CELLS {
            continue;
        }
        let cells = || union().flat_map(|house| houses.cells(house)).map(|&cell| usize::from(cell));
        // A sum is subtracted if some of its cells, and at least `share` sixths of them, are inside
        // the union and still uncovered. The three rounds ask for all, half and any.
        for share in [6, 3, 0] {
            factors.fill(0);
            cells().for_each(|cell| factors[cell] = 1);
            let (mut total, mut is_new) = (count as i64 * tallest * (tallest + 1) / 2, false);
            for Equation { added: cells, total: own, .. } in sums {
                let inside = cells.iter().filter(|&&cell| factors[cell] > 0).count();
                if inside > 0 && 6 * inside >= share * cells.len() {
                    cells.iter().for_each(|&cell| factors[cell] -= 1);
                    total -= own;
                    is_new = true;
                }
            }
            let size = factors.iter().map(|factor| factor.unsigned_abs() as usize).sum::<usize>();
            let is_rest_of_house =
                count == 1 && share == 6 && !factors.iter().any(|&factor| factor < 0);
            let is_mixed = || {
                factors.iter().any(|&factor| factor < 0) && factors.iter().any(|&factor| factor > 0)
            };
            if !is_new
                || !is_rest_of_house && (size > MOST_CELLS || size > MOST_MIXED && is_mixed())
            {
                continue;
            }
            let with = |sign: i32| {
                let times = |(cell, factor): (usize, &i32)| {
                    std::iter::repeat_n(cell, (sign * factor).max(0) as usize)
                };
                Vec::from_iter(factors.iter().enumerate().flat_map(times))
            };
            let sign = if factors.iter().any(|&factor| factor > 0) { 1 } else { -1 };
            let (added, taken, total) = (with(sign), with(-sign), i64::from(sign) * total);
            found.insert(Equation { added, taken, total, must_differ: false });
        }
    }
    found
}
