//! From our values to terms.

use super::ffi::{Failed, Frame, Term, functor};
use crate::analysis::Progress;
use crate::model::Domain;
use crate::model::domain::bits;
use crate::puzzle::{Clue, Direction, Grid};

type Written<'frame> = Result<Term<'frame>, Failed>;

pub fn grid<'frame>(frame: Frame<'frame>, grid: &Grid) -> Written<'frame> {
    frame.byte_lists(grid.rows())
}

/// A list of heights for each.
pub fn domains<'frame>(frame: Frame<'frame>, domains: &[Domain]) -> Written<'frame> {
    let heights = |&domain| bits(domain).map(|bit| bit as u8 + 1).collect();
    let lists: Vec<Vec<u8>> = domains.iter().map(heights).collect();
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

pub fn clue<'frame>(frame: Frame<'frame>, side: usize, clue: &Clue) -> Written<'frame> {
    let ordinal = |index: usize| frame.integer(index as u64 + 1);
    match *clue {
        Clue::Given { height, cell } => frame.compound(
            functor!(c"g" / 3),
            &[frame.integer(height.into())?, ordinal(cell / side)?, ordinal(cell % side)?],
        ),
        Clue::View { visible, place } => frame.compound(
            functor!(c"v" / 3),
            &[
                frame.integer(visible.into())?,
                frame.atom(letter(place.from))?,
                ordinal(place.index.into())?,
            ],
        ),
    }
}

pub fn clues<'frame>(frame: Frame<'frame>, side: usize, clues: &[Clue]) -> Written<'frame> {
    frame.list(clues, |each| clue(frame, side, each))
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
