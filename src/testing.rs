//! Brute force and random puzzles for the tests. The brute force shares no code
//! with the solver.

use fastrand::Rng;

use crate::puzzle::{Clue, Direction, Grid, Puzzle, Shape};
use crate::solver::{Problem, Solutions, Step};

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

/// The heights in the arrangements of `line` that have these counts, 0 being any.
pub fn supported(line: &[u64], views: [u8; 2]) -> Vec<u64> {
    fn extend(line: &[u64], views: [u8; 2], heights: &mut Vec<u8>, found: &mut [u64]) {
        if let Some(domain) = line.get(heights.len()) {
            for height in (1..=line.len() as u8).filter(|height| domain >> (height - 1) & 1 == 1) {
                if !heights.contains(&height) {
                    heights.push(height);
                    extend(line, views, heights, found);
                    heights.pop();
                }
            }
        } else if [0, seen(heights.iter())].contains(&views[0])
            && [0, seen(heights.iter().rev())].contains(&views[1])
        {
            found
                .iter_mut()
                .zip(heights)
                .for_each(|(domain, height)| *domain |= 1 << (*height - 1));
        }
    }
    let mut found = vec![0; line.len()];
    extend(line, views, &mut Vec::new(), &mut found);
    found
}

/// The count of a view on a grid, given row by row, if its line is filled.
fn count(heights: &[u8], side: usize, from: Direction, index: u8) -> Option<u8> {
    let index = usize::from(index);
    let cell = |distance: usize| match from {
        Direction::West => index * side + distance,
        Direction::East => index * side + side - 1 - distance,
        Direction::North => distance * side + index,
        Direction::South => (side - 1 - distance) * side + index,
    };
    (cell(0).max(cell(side - 1)) < heights.len())
        .then(|| seen((0..side).map(|distance| &heights[cell(distance)])))
}

/// Every solution, row by row, in sorted order.
pub fn brute_force(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    fn extend(
        puzzle: &Puzzle,
        allowed: &[Vec<u8>],
        heights: &mut Vec<u8>,
        found: &mut Vec<Vec<u8>>,
    ) {
        let (shape, cell) = (puzzle.shape(), heights.len());
        let is_broken = |clue: &Clue| match *clue {
            Clue::View { visible, from, index } => {
                count(heights, shape.side(), from, index).is_some_and(|n| n != visible)
            }
            Clue::Given { .. } => false,
        };
        if cell % shape.side() == 0 && puzzle.clues().iter().any(is_broken) {
            return;
        }
        let Some(choices) = allowed.get(cell) else {
            return found.push(heights.clone());
        };
        for &height in choices {
            if !(0..cell).any(|other| heights[other] == height && shape.share_a_house(cell, other))
            {
                heights.push(height);
                extend(puzzle, allowed, heights, found);
                heights.pop();
            }
        }
    }
    let shape = puzzle.shape();
    let mut allowed = vec![(1..=shape.side() as u8).collect::<Vec<_>>(); shape.cells()];
    for clue in puzzle.clues() {
        if let Clue::Given { height, row, column } = *clue {
            let given = usize::from(row) * shape.side() + usize::from(column);
            for cell in (0..shape.cells()).filter(|&cell| shape.share_a_house(cell, given)) {
                allowed[cell].retain(|&other| (other == height) == (cell == given));
            }
        }
    }
    let mut found = Vec::new();
    extend(puzzle, &allowed, &mut Vec::new(), &mut found);
    found
}

pub fn flat(grid: &Grid) -> Vec<u8> {
    grid.rows().flatten().copied().collect()
}

/// The solutions in the order in which they come.
pub fn grids(mut solutions: Solutions) -> impl Iterator<Item = Vec<u8>> {
    std::iter::from_fn(move || {
        loop {
            let was_exhausted = solutions.is_exhausted();
            match solutions.advance() {
                Step::Exhausted => return None,
                _ if was_exhausted => panic!("an exhausted search went on"),
                Step::Found => return Some(flat(solutions.grid())),
                Step::Paused => {}
            }
        }
    })
}

/// These percentages of the views and cells of a random grid. In one puzzle of
/// three, a view is then altered.
pub fn random_puzzle(shape: Shape, views: u32, givens: u32, random: &mut Rng) -> Puzzle {
    let empty = Problem::new(&Puzzle::new(shape, Vec::new()));
    let heights = grids(Solutions::new(empty, Some(random.u64(..)))).next().unwrap();
    let side = shape.side();
    let mut clues = Vec::new();
    for (from, index) in
        Direction::ALL.into_iter().flat_map(|from| (0..side as u8).map(move |index| (from, index)))
    {
        if random.u32(..100) < views {
            clues.push(Clue::View {
                visible: count(&heights, side, from, index).unwrap(),
                from,
                index,
            });
        }
    }
    random.shuffle(&mut clues);
    if let (Some(Clue::View { visible, .. }), 0) = (clues.first_mut(), random.u32(..3)) {
        *visible = *visible % side as u8 + 1;
    }
    for (cell, &height) in heights.iter().enumerate().filter(|_| random.u32(..100) < givens) {
        clues.push(Clue::Given { height, row: (cell / side) as u8, column: (cell % side) as u8 });
    }
    Puzzle::new(shape, clues)
}
