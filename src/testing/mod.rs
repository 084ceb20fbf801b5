//! Brute force and random puzzles for the tests. The brute force shares no code with the solver.

mod oracle;
pub mod rules;

pub use oracle::{OPEN, breaks, brute_force, count};

use std::task::{Context, Poll, Waker};

use fastrand::Rng;

use crate::analysis::{Caller, minimize};
use crate::model::Model;
use crate::puzzle::{Clue, Grid, Place, Puzzle, Relation, Shape};
use crate::solver::{Solver, Status};

/// Runs a task through all its pauses.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let (mut work, mut context) = (std::pin::pin!(work), Context::from_waker(Waker::noop()));
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut context) {
            return result;
        }
    }
}

/// The buildings that are taller than all before them.
pub fn skyline<'a>(heights: impl Iterator<Item = &'a u8>) -> impl Iterator<Item = u8> {
    let mut top = 0;
    heights.copied().filter(move |&height| {
        let before = top;
        top = height.max(before);
        height > before
    })
}

pub fn seen<'a>(heights: impl Iterator<Item = &'a u8>) -> u8 {
    skyline(heights).count() as u8
}

/// Random non-empty domains for a line. Half of the time, they are sure to allow distinct heights.
pub fn random_line(side: usize, random: &mut Rng) -> Vec<u64> {
    let mut kept: Vec<usize> = (0..side).collect();
    random.shuffle(&mut kept);
    if random.bool() {
        kept.fill_with(|| random.usize(..side));
    }
    let density = random.u32(1..10);
    let mut extra = |bit| u64::from(random.u32(..10) < density) << bit;
    kept.iter().map(|kept| (0..side).fold(1 << kept, |domain, bit| domain | extra(bit))).collect()
}

/// A random set of counts, of the kinds that questions use: one, all but one, all, or any subset.
pub fn random_counts(side: usize, random: &mut Rng) -> u64 {
    let (all, one) = (u64::MAX >> (64 - side), 1 << random.usize(..side));
    match random.u32(..6) {
        0 => all,
        1 if side > 1 => all ^ one,
        2 => one | random.u64(..) & all,
        _ => one,
    }
}

/// Every way to choose one value from each domain. Bit 0 stands for the value 1.
pub fn tuples(domains: &[u64], are_different: bool) -> Vec<Vec<u8>> {
    domains.iter().fold(vec![Vec::new()], |shorter, domain| {
        let values = Vec::from_iter((1..=64).filter(|value| domain >> (value - 1) & 1 == 1));
        let longer = shorter.iter().flat_map(|tuple| {
            let fits = |value: &&u8| !(are_different && tuple.contains(value));
            values.iter().filter(fits).map(|&value| [&tuple[..], &[value]].concat())
        });
        longer.collect()
    })
}

/// The values that each position has in some tuple.
pub fn union(length: usize, tuples: impl IntoIterator<Item = Vec<u8>>) -> Vec<u64> {
    tuples.into_iter().fold(vec![0; length], |found, tuple| {
        found.iter().zip(tuple).map(|(domain, value)| domain | 1 << (value - 1)).collect()
    })
}

pub fn is_within(inner: &[u64], outer: &[u64]) -> bool {
    inner.iter().zip(outer).all(|(inner, outer)| inner & !outer == 0)
}

/// For each cell, its heights in the arrangements of `line` whose two counts are within `counts`.
pub fn supported(line: &[u64], counts: [u64; 2]) -> Vec<u64> {
    let fits = |heights: &Vec<u8>| {
        let found = [seen(heights.iter()), seen(heights.iter().rev())];
        counts.iter().zip(found).all(|(set, count)| set >> (count - 1) & 1 == 1)
    };
    union(line.len(), tuples(line, true).into_iter().filter(fits))
}

/// The solutions of the solver's current question, in the order in which it finds them.
pub fn grids(solver: &mut Solver) -> impl Iterator<Item = Vec<u8>> {
    std::iter::from_fn(move || {
        loop {
            let was_exhausted = solver.is_exhausted();
            match solver.advance() {
                Status::Exhausted => return None,
                _ if was_exhausted => panic!("an exhausted search went on"),
                Status::Found => return Some(solver.grid().heights().to_vec()),
                Status::Paused | Status::Consult => {}
            }
        }
    })
}

pub fn boxed((high, wide): (usize, usize)) -> Shape {
    Shape::boxed(high, wide).unwrap()
}

pub fn latin(side: usize) -> Shape {
    boxed((1, side))
}

pub fn jigsaw() -> Shape {
    let regions = [0, 0, 0, 1, 1, 0, 0, 2, 1, 1, 3, 2, 2, 2, 1, 3, 3, 2, 4, 4, 3, 3, 4, 4, 4];
    latin(5).with_regions(regions.into()).unwrap()
}

pub fn random_grid(shape: &Shape, random: &mut Rng) -> Grid {
    let mut solver = Solver::new(Model::blank(shape), Some(random.u64(..)));
    grids(&mut solver).next().unwrap();
    solver.grid().clone()
}

pub fn some_givens(grid: &Grid, percentage: u32, random: &mut Rng) -> Vec<Clue> {
    grid.givens().filter(|_| random.u32(..100) < percentage).collect()
}

pub fn total(grid: &Grid, cells: &[usize]) -> u32 {
    cells.iter().map(|&cell| u32::from(grid.heights()[cell])).sum()
}

/// A random minimal puzzle with the solution of `puzzle`, that has all the clues in `keep`.
pub fn minimal(puzzle: &Puzzle, keep: &[Clue], random: &mut Rng) -> Puzzle {
    let (blank, seed) = (Model::blank(puzzle.shape()), Some(random.u64(..)));
    puzzle.with(finish(minimize(blank, puzzle, keep, seed, &Caller::default())))
}

/// A puzzle with these percentages of the `views` and `givens` of a random grid. In one puzzle of
/// three, a view is then altered.
pub fn random_puzzle(boxes: (usize, usize), views: u32, givens: u32, random: &mut Rng) -> Puzzle {
    let shape = boxed(boxes);
    let grid = random_grid(&shape, random);
    let places = Place::all(shape.side()).filter(|_| random.u32(..100) < views);
    let view = |place| Clue::View { visible: count(grid.heights(), place).unwrap(), place };
    let mut clues = Vec::from_iter(places.map(view));
    random.shuffle(&mut clues);
    if let (Some(Clue::View { visible, .. }), 0) = (clues.first_mut(), random.u32(..3)) {
        *visible = *visible % shape.side() as u8 + 1;
    }
    clues.extend(some_givens(&grid, givens, random));
    Puzzle::new(shape, clues)
}

/// Whether the givens alone leave few enough solutions for a test to list them many times.
pub fn is_modest(puzzle: &Puzzle) -> bool {
    let givens = puzzle.with(puzzle.clues().iter().filter(|clue| clue.is_given()).cloned());
    grids(&mut Solver::new(Model::new(&givens), None)).nth(8000).is_none()
}

pub fn modest_puzzle(boxes: (usize, usize), views: u32, givens: u32, random: &mut Rng) -> Puzzle {
    std::iter::repeat_with(|| random_puzzle(boxes, views, givens, random)).find(is_modest).unwrap()
}

/// Clues of every kind, taken from a random grid of `shape`. One in thirty of the clues on cells
/// may cover two equal heights, which can make that clue false.
pub fn random_variant(shape: &Shape, givens: u32, random: &mut Rng) -> Puzzle {
    let grid = random_grid(shape, random);
    let (heights, mut clues) = (grid.heights(), some_givens(&grid, givens, random));
    clues.extend(grid.views().chain(rules::sums(shape, &grid)).filter(|_| random.u32(..6) == 0));
    for _ in 0..shape.side() {
        let count = random.usize(1..=shape.side().min(5));
        let mut cells = random.choose_multiple(0..shape.cells(), count);
        cells.sort_by_key(|&cell| heights[cell]);
        if random.u32(..30) > 0 {
            cells.dedup_by_key(|cell| heights[*cell]);
        }
        let held = Vec::from_iter(cells.iter().map(|&cell| heights[cell]));
        clues.push(match random.u32(..6) {
            0 => rules::increasing(shape.heights(), cells),
            1 => rules::increasing_pairs(shape.heights(), &cells),
            2 => rules::native(Relation::Cage(total(&grid, &cells)), cells),
            3 => rules::native(Relation::Total(total(&grid, &cells)), cells),
            4 => rules::one_of(shape.heights(), &held, cells[0]),
            _ => {
                // Perhaps a cell for each height, which makes a house.
                cells = random.choose_multiple(0..shape.cells(), count * shape.side());
                cells.sort_by_key(|&cell| heights[cell]);
                cells.dedup_by_key(|cell| heights[*cell]);
                rules::native(Relation::Different, cells)
            }
        });
    }
    Puzzle::new(shape.clone(), clues)
}
