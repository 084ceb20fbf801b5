//! The tests' oracle: plain backtracking, with its own independent statement of each rule.

use super::{rules, seen, skyline};
use crate::puzzle::{Clue, Direction, Part, Place, Puzzle, Relation};

pub const OPEN: u8 = u8::MAX;

/// Whether a grid, row by row and perhaps with open cells, breaks `clue` for certain.
pub fn breaks(heights: &[u8], clue: &Clue) -> bool {
    match *clue {
        Clue::Given { height, cell } => ![OPEN, height].contains(&heights[cell]),
        Clue::View { visible, place } => {
            count(heights, place).is_some_and(|found| found != visible)
        }
        Clue::Edge { place, ref label, .. } => line(heights, place).is_some_and(|line| {
            skyline(line).map(u32::from).sum::<u32>().to_le_bytes() != label[1..]
        }),
        Clue::Parts { ref parts, ref label, .. } => {
            parts.iter().any(|part| breaks_part(heights, part, label))
        }
    }
}

fn breaks_part(heights: &[u8], Part { cells, relation }: &Part, label: &[u8]) -> bool {
    let held =
        Vec::from_iter(cells.iter().map(|&cell| heights[cell]).filter(|&height| height != OPEN));
    let repeats = || std::collections::BTreeSet::from_iter(&held).len() < held.len();
    let misses = |total| {
        held.len() == cells.len() && held.iter().copied().map(u32::from).sum::<u32>() != total
    };
    match *relation {
        Relation::Different => repeats(),
        Relation::Total(total) => misses(total),
        Relation::Cage(total) => repeats() || misses(total),
        Relation::Diagram(_) if label[0] == rules::INCREASING => !held.is_sorted_by(|a, b| a < b),
        Relation::Diagram(_) if label[0] == rules::ARROW => {
            held.first().is_some_and(|&first| misses(2 * u32::from(first)))
        }
        Relation::Diagram(_) => held.iter().any(|height| !label[1..].contains(height)),
        Relation::Not(_) | Relation::Any(_) => unreachable!("the Prolog tests cover composites"),
    }
}

/// The count of a view, if its line is filled.
pub fn count(heights: &[u8], place: Place) -> Option<u8> {
    line(heights, place).map(seen)
}

fn line(heights: &[u8], Place { from, index }: Place) -> Option<impl Iterator<Item = &u8>> {
    let (side, index) = (heights.len().isqrt(), usize::from(index));
    let line = (0..side).map(move |distance| match from {
        Direction::West => &heights[index * side + distance],
        Direction::East => &heights[index * side + side - 1 - distance],
        Direction::North => &heights[distance * side + index],
        Direction::South => &heights[(side - 1 - distance) * side + index],
    });
    line.clone().all(|&height| height != OPEN).then_some(line)
}

/// Every solution, row by row, in sorted order.
pub fn brute_force(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let shape = puzzle.shape();
    let (cells, tallest) = (shape.houses(), shape.heights().tallest);
    let (mut houses_of, houses) = (vec![Vec::new(); shape.cells()], cells.len() / shape.side());
    for (index, &cell) in cells.iter().enumerate() {
        houses_of[usize::from(cell)].push(index / shape.side());
    }
    let parks = shape.side() - usize::from(tallest);
    let mut oracle = Oracle {
        puzzle,
        houses_of,
        missing: vec![(1 << tallest) * 2 - 2 + u64::from(parks > 0); houses],
        parks_missing: vec![parks; houses],
        heights: vec![OPEN; shape.cells()],
        found: Vec::new(),
    };
    for clue in puzzle.clues() {
        match *clue {
            Clue::Given { height, cell } if oracle.choices(cell) >> height & 1 == 1 => {
                oracle.set(cell, height)
            }
            Clue::Given { height, cell } if oracle.heights[cell] != height => return Vec::new(),
            _ => {}
        }
    }
    oracle.extend();
    oracle.found.sort();
    oracle.found
}

/// A search that fills the most constrained cell first, and checks a clue once its cells are full.
struct Oracle<'a> {
    puzzle: &'a Puzzle,
    houses_of: Vec<Vec<usize>>,
    /// For each house, the heights that it still lacks. Bit `h` is height `h`.
    missing: Vec<u64>,
    parks_missing: Vec<usize>,
    heights: Vec<u8>,
    found: Vec<Vec<u8>>,
}

impl Oracle<'_> {
    fn choices(&self, cell: usize) -> u64 {
        let all = if self.heights[cell] == OPEN { u64::MAX } else { 0 };
        self.houses_of[cell].iter().fold(all, |choices, &house| choices & self.missing[house])
    }

    fn set(&mut self, cell: usize, height: u8) {
        self.heights[cell] = height;
        for &house in &self.houses_of[cell] {
            self.parks_missing[house] -= usize::from(height == 0);
            self.missing[house] &= !(1 << height) | u64::from(self.parks_missing[house] > 0);
        }
    }

    fn unset(&mut self, cell: usize) {
        let height = std::mem::replace(&mut self.heights[cell], OPEN);
        for &house in &self.houses_of[cell] {
            self.parks_missing[house] += usize::from(height == 0);
            self.missing[house] |= 1 << height;
        }
    }

    fn extend(&mut self) {
        let open = (0..self.heights.len()).filter(|&cell| self.heights[cell] == OPEN);
        let open = Vec::from_iter(open.map(|cell| (cell, self.choices(cell))));
        let (mut once, mut twice) = (vec![0; self.missing.len()], vec![0; self.missing.len()]);
        for &(cell, choices) in &open {
            for &house in &self.houses_of[cell] {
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
        for height in (0..64).filter(|height| choices >> height & 1 == 1) {
            self.set(cell, height);
            self.extend();
            self.unset(cell);
        }
    }
}
