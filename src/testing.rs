//! Brute force and random puzzles for the tests. The brute force shares no code
//! with the solver.

use fastrand::Rng;

use crate::model::Model;
use crate::puzzle::{Clue, Direction, Place, Puzzle, Shape};
use crate::solver::{Solver, Step};

pub fn seen<'a>(heights: impl Iterator<Item = &'a u8>) -> u8 {
    heights
        .fold((0, 0), |(count, top), &height| (count + u8::from(height > top), top.max(height)))
        .0
}

/// Domains that are not empty. Half of the lines have an arrangement for sure.
pub fn random_line(side: usize, random: &mut Rng) -> Vec<u64> {
    let mut kept: Vec<usize> = (0..side).collect();
    random.shuffle(&mut kept);
    if random.bool() {
        kept.fill_with(|| random.usize(..side));
    }
    let density = random.u32(1..10);
    let mut domain = |kept: usize| {
        (0..side).fold(1_u64 << kept, |domain, bit| {
            domain | u64::from(random.u32(..10) < density) << bit
        })
    };
    kept.into_iter().map(&mut domain).collect()
}

/// A set of counts as questions have them: one, all but one, all, or any.
pub fn random_counts(side: usize, random: &mut Rng) -> u64 {
    let (all, one) = (u64::MAX >> (64 - side), 1 << random.usize(..side));
    match random.u32(..6) {
        0 => all,
        1 if side > 1 => all ^ one,
        2 => one | random.u64(..) & all,
        _ => one,
    }
}

/// Every choice of one value from each domain, from 1.
pub fn tuples(domains: &[u64], are_different: bool) -> Vec<Vec<u8>> {
    fn extend(domains: &[u64], are_different: bool, tuple: &mut Vec<u8>, all: &mut Vec<Vec<u8>>) {
        let Some(domain) = domains.get(tuple.len()) else {
            return all.push(tuple.clone());
        };
        for value in 1..=64 - domain.leading_zeros() as u8 {
            if domain >> (value - 1) & 1 == 1 && !(are_different && tuple.contains(&value)) {
                tuple.push(value);
                extend(domains, are_different, tuple, all);
                tuple.pop();
            }
        }
    }
    let mut all = Vec::new();
    extend(domains, are_different, &mut Vec::new(), &mut all);
    all
}

/// The values that each position has in some tuple.
pub fn union(length: usize, tuples: impl IntoIterator<Item = Vec<u8>>) -> Vec<u64> {
    tuples.into_iter().fold(vec![0; length], |found, tuple| {
        found.iter().zip(tuple).map(|(domain, value)| domain | 1 << (value - 1)).collect()
    })
}

/// The heights in the arrangements of `line` whose counts from its ends are among these.
pub fn supported(line: &[u64], counts: [u64; 2]) -> Vec<u64> {
    let fits = |heights: &Vec<u8>| {
        let found = [seen(heights.iter()), seen(heights.iter().rev())];
        counts.iter().zip(found).all(|(set, count)| set >> (count - 1) & 1 == 1)
    };
    union(line.len(), tuples(line, true).into_iter().filter(fits))
}

/// Whether a grid, row by row and with 0 for an open cell, breaks `clue` for certain.
pub fn breaks(heights: &[u8], clue: &Clue) -> bool {
    match *clue {
        Clue::Given { height, cell } => ![0, height].contains(&heights[cell]),
        Clue::View { visible, place } => {
            count(heights, place).is_some_and(|found| found != visible)
        }
    }
}

/// The count of a view, if its line is filled.
pub fn count(heights: &[u8], Place { from, index }: Place) -> Option<u8> {
    let (side, index) = (heights.len().isqrt(), usize::from(index));
    let line = (0..side).map(|distance| match from {
        Direction::West => &heights[index * side + distance],
        Direction::East => &heights[index * side + side - 1 - distance],
        Direction::North => &heights[distance * side + index],
        Direction::South => &heights[(side - 1 - distance) * side + index],
    });
    line.clone().all(|&height| height != 0).then(|| seen(line))
}

/// Every solution, row by row, in sorted order.
pub fn brute_force(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let (side, (high, wide)) = (puzzle.shape().side(), puzzle.shape().box_size());
    let houses_of = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        [row, side + column, 2 * side + row / high * high + column / wide]
    };
    let mut oracle = Oracle {
        puzzle,
        houses_of: (0..side * side).map(houses_of).collect(),
        missing: vec![u64::MAX >> (64 - side); 3 * side],
        heights: vec![0; side * side],
        found: Vec::new(),
    };
    for clue in puzzle.clues() {
        match *clue {
            Clue::Given { height, cell } if oracle.choices(cell) >> (height - 1) & 1 == 1 => {
                oracle.toggle(cell, height)
            }
            Clue::Given { height, cell } if oracle.heights[cell] != height => return Vec::new(),
            _ => {}
        }
    }
    oracle.extend();
    oracle.found.sort();
    oracle.found
}

/// Backtracking that fills the most constrained cell, and checks a view once its line is full.
struct Oracle<'a> {
    puzzle: &'a Puzzle,
    houses_of: Vec<[usize; 3]>,
    /// By house.
    missing: Vec<u64>,
    heights: Vec<u8>,
    found: Vec<Vec<u8>>,
}

impl Oracle<'_> {
    fn choices(&self, cell: usize) -> u64 {
        let all = if self.heights[cell] == 0 { u64::MAX } else { 0 };
        self.houses_of[cell].iter().fold(all, |choices, &house| choices & self.missing[house])
    }

    fn toggle(&mut self, cell: usize, height: u8) {
        self.heights[cell] ^= height;
        self.houses_of[cell].into_iter().for_each(|house| self.missing[house] ^= 1 << (height - 1));
    }

    fn extend(&mut self) {
        let open = (0..self.heights.len()).filter(|&cell| self.heights[cell] == 0);
        let open = Vec::from_iter(open.map(|cell| (cell, self.choices(cell))));
        let (mut once, mut twice) = (vec![0; self.missing.len()], vec![0; self.missing.len()]);
        for &(cell, choices) in &open {
            for house in self.houses_of[cell] {
                twice[house] |= once[house] & choices;
                once[house] |= choices;
            }
        }
        if once != self.missing
            || self.puzzle.clues().iter().any(|clue| breaks(&self.heights, clue))
        {
            return;
        }
        let narrowed = open.into_iter().map(|(cell, choices)| {
            let mut forced = self.houses_of[cell].iter().map(|&house| choices & !twice[house]);
            (cell, forced.find(|&only_here| only_here != 0).unwrap_or(choices))
        });
        let Some((cell, choices)) = narrowed.min_by_key(|(_, choices)| choices.count_ones()) else {
            return self.found.push(self.heights.clone());
        };
        for height in (1..=64).filter(|height| choices >> (height - 1) & 1 == 1) {
            self.toggle(cell, height);
            self.extend();
            self.toggle(cell, height);
        }
    }
}

/// The solutions of its question, in the order in which they come.
pub fn grids(solver: &mut Solver) -> impl Iterator<Item = Vec<u8>> {
    std::iter::from_fn(move || {
        loop {
            let was_exhausted = solver.is_exhausted();
            match solver.advance() {
                Step::Exhausted => return None,
                _ if was_exhausted => panic!("an exhausted search went on"),
                Step::Found => return Some(solver.grid().heights().to_vec()),
                Step::Paused | Step::Consult => {}
            }
        }
    })
}

/// These percentages of the views and cells of a random grid. In one puzzle of
/// three, a view is then altered.
pub fn random_puzzle(
    (high, wide): (usize, usize),
    views: u32,
    givens: u32,
    random: &mut Rng,
) -> Puzzle {
    let shape = Shape::boxed(high, wide).unwrap();
    let heights =
        grids(&mut Solver::new(Model::blank(&shape), Some(random.u64(..)))).next().unwrap();
    let places = Place::all(shape.side()).filter(|_| random.u32(..100) < views);
    let mut clues = Vec::from_iter(
        places.map(|place| Clue::View { visible: count(&heights, place).unwrap(), place }),
    );
    random.shuffle(&mut clues);
    if let (Some(Clue::View { visible, .. }), 0) = (clues.first_mut(), random.u32(..3)) {
        *visible = *visible % shape.side() as u8 + 1;
    }
    let cells = heights.iter().enumerate().filter(|_| random.u32(..100) < givens);
    clues.extend(cells.map(|(cell, &height)| Clue::Given { height, cell }));
    Puzzle::new(shape, clues)
}

/// A [`random_puzzle`] whose givens alone leave few enough solutions to list them often.
pub fn modest_puzzle(boxes: (usize, usize), views: u32, givens: u32, random: &mut Rng) -> Puzzle {
    let is_modest = |puzzle: &Puzzle| {
        let givens = puzzle.with(puzzle.clues().iter().filter(|clue| clue.is_given()).cloned());
        grids(&mut Solver::new(Model::new(&givens), None)).nth(8000).is_none()
    };
    std::iter::repeat_with(|| random_puzzle(boxes, views, givens, random)).find(is_modest).unwrap()
}
