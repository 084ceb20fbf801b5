//! Reads a [`Puzzle`] from an `ss/2` term.
//!
//! `prolog/skysudoku/rules/puzzle.pl` raises the same errors without the build.

mod clue;
mod shape;

pub use clue::clues;
pub use shape::shape;

use super::error::{Formal, Outcome};
use super::ffi::{ListKind, Term, functor};
use crate::puzzle::Puzzle;

pub fn puzzle(term: Term<'_>) -> Outcome<'_, Puzzle> {
    if !term.is(functor!(c"ss" / 2)) {
        return Err(
            Formal::expected("skysudoku_puzzle", term).because("a puzzle is ss(Shape, Clues)")
        );
    }
    let shape = shape(term.argument(1)?)?;
    let clues = clues(term.argument(2)?, shape.side(), shape.heights())?;
    Ok(Puzzle::new(shape, clues))
}

/// Checks that `term` is a proper list, and returns a new handle from which to pop its items.
pub fn proper_list<'frame>(term: Term<'frame>, what: &str) -> Outcome<'frame, Term<'frame>> {
    let formal = match term.list_kind() {
        ListKind::Proper => return Ok(term.alias()?),
        ListKind::Partial => Formal::Instantiation,
        ListKind::Improper => Formal::Type("list", term),
    };
    Err(formal.because(format!("{what} must be a proper list")))
}

/// The integer in `term`, if it lies within the bounds. `what` names it for the error.
#[inline(always)]
fn number<'frame>(
    term: Term<'frame>,
    [least, most]: [usize; 2],
    what: impl FnOnce() -> Outcome<'frame, String>,
) -> Outcome<'frame, usize> {
    let formal = match term.clamped_integer()? {
        Some(value) if (least as i64..=most as i64).contains(&value) => return Ok(value as usize),
        Some(_) => Formal::Range([least, most], term),
        None => Formal::expected("integer", term),
    };
    Err(formal.because(format!("{} must be an integer from {least} to {most}", what()?)))
}

/// The value that `named` pairs with `atom`, if any.
pub fn choice<T: Copy>(atom: Term, named: &[(T, &str)]) -> Option<T> {
    named.iter().find(|(_, name)| atom.is_named(name, 0)).map(|&(value, _)| value)
}
