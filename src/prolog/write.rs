//! From our values to terms.

use super::error::Outcome;
use super::term::{Functor, Prolog, Term, functor};
use crate::puzzle::{Direction, Grid};

pub fn grid<'call>(prolog: Prolog<'call>, grid: &Grid) -> Outcome<'call, Term<'call>> {
    prolog.byte_lists(grid.rows())
}

pub fn direction(direction: Direction) -> &'static Functor {
    match direction {
        Direction::North => functor!(c"n" / 0),
        Direction::East => functor!(c"e" / 0),
        Direction::South => functor!(c"s" / 0),
        Direction::West => functor!(c"w" / 0),
    }
}
