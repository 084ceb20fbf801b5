//! Builds terms from the engine's values.

use super::ffi::{Failed, Frame, Term, functor};
use crate::analysis::Progress;
use crate::analysis::random::{Estimate, Magnitude};
use crate::model::Domain;
use crate::puzzle::{Clue, Direction, Grid, Heights, Place};

type Written<'frame> = Result<Term<'frame>, Failed>;

pub fn grid<'frame>(frame: Frame<'frame>, grid: &Grid) -> Written<'frame> {
    frame.byte_lists(grid.rows())
}

/// A list that has a list of heights for each domain.
pub fn domains<'frame>(
    frame: Frame<'frame>,
    heights: Heights,
    domains: &[Domain],
) -> Written<'frame> {
    let lists: Vec<Vec<u8>> = domains.iter().map(|&domain| heights.of(domain).collect()).collect();
    frame.byte_lists(lists.iter().map(Vec::as_slice))
}

pub fn letter(direction: Direction) -> &'static str {
    match direction {
        Direction::North => "n",
        Direction::East => "e",
        Direction::South => "s",
        Direction::West => "w",
    }
}

/// The row and the column of `cell`, counted from 1.
pub fn position(frame: Frame<'_>, side: usize, cell: usize) -> Result<[Term<'_>; 2], Failed> {
    Ok([frame.integer((cell / side) as u64 + 1)?, frame.integer((cell % side) as u64 + 1)?])
}

pub fn clue<'frame>(frame: Frame<'frame>, side: usize, clue: &Clue) -> Written<'frame> {
    let number = |number: u8| frame.integer(number.into());
    match *clue {
        Clue::Given { height, cell } => {
            let [row, column] = position(frame, side, cell)?;
            frame.compound(functor!(c"g" / 3), &[number(height)?, row, column])
        }
        Clue::View { visible, place: Place { from, index } } => frame.compound(
            functor!(c"v" / 3),
            &[number(visible)?, frame.atom(letter(from))?, number(index + 1)?],
        ),
        Clue::Edge { ref label, .. } | Clue::Parts { ref label, .. } => frame.recorded(label),
    }
}

pub fn clues<'frame>(frame: Frame<'frame>, side: usize, clues: &[Clue]) -> Written<'frame> {
    frame.list(clues, |each| clue(frame, side, each))
}

pub fn estimate<'frame>(frame: Frame<'frame>, estimate: &Estimate) -> Written<'frame> {
    let expression = |magnitude: Magnitude| {
        let (value, shift) = magnitude.rounded();
        frame.compound(functor!(c"<<" / 2), &[frame.integer(value)?, frame.integer(shift)?])
    };
    let parts = [
        frame.list(&estimate.factors, |&factor| frame.integer(factor.into()))?,
        frame.integer(estimate.found)?,
        frame.list(estimate.about.into_iter().flatten(), expression)?,
    ];
    frame.compound(functor!(c"estimate" / 3), &parts)
}

pub fn progress(frame: Frame<'_>, progress: Progress) -> Written<'_> {
    match progress {
        Progress::Searching => frame.atom("searching"),
        Progress::Solutions(count) => {
            frame.compound(functor!(c"solutions" / 1), &[frame.integer(count)?])
        }
        Progress::Grids(count) => frame.compound(functor!(c"grids" / 1), &[frame.integer(count)?]),
        Progress::Left(count, things) => frame
            .compound(functor!(c"left" / 2), &[frame.integer(count as u64)?, frame.atom(things)?]),
    }
}
