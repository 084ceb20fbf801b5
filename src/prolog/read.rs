//! From an `ss/2` term to a [`Puzzle`].
//!
//! `prolog/skysudoku/pure/puzzle.pl` raises the same errors without the build.

use super::error::{Formal, Outcome};
use super::ffi::{ListKind, Term, functor};
use super::write::letter;
use crate::puzzle::{Clue, Direction, MAX_SIDE, Place, Puzzle, Shape};

pub fn puzzle(term: Term<'_>) -> Outcome<'_, Puzzle> {
    if !term.is(functor!(c"ss" / 2)) {
        return Err(
            Formal::expected("skysudoku_puzzle", term).because("a puzzle is ss(Shape, Clues)")
        );
    }
    let shape = shape(term.argument(1)?)?;
    let clues = clues(term.argument(2)?, shape.side())?;
    Ok(Puzzle::new(shape, clues))
}

fn clues(term: Term<'_>, side: usize) -> Outcome<'_, Vec<Clue>> {
    let rest = proper_list(term, "the clues")?;
    let (item, slot) = (term.frame.variable()?, term.frame.variable()?);
    let mut clues = Vec::with_capacity(64);
    while rest.pop_into(item) {
        clues.push(clue(item, side, slot)?);
    }
    Ok(clues)
}

/// A handle of its own for a proper list, to pop the items from.
pub fn proper_list<'frame>(term: Term<'frame>, what: &str) -> Outcome<'frame, Term<'frame>> {
    let formal = match term.list_kind() {
        ListKind::Proper => return Ok(term.alias()?),
        ListKind::Partial => Formal::Instantiation,
        ListKind::Improper => Formal::Type("list", term),
    };
    Err(formal.because(format!("{what} must be a proper list")))
}

pub fn shape(term: Term<'_>) -> Outcome<'_, Shape> {
    let (height, width) = if term.is(functor!(c"box" / 2)) {
        (size(term.argument(1)?)?, size(term.argument(2)?)?)
    } else if term.is(functor!(c"latin" / 1)) {
        (1, size(term.argument(1)?)?)
    } else if term.clamped_integer()?.is_some() {
        (size(term)?, size(term)?)
    } else {
        let message = "a shape is an integer K, box(Rows, Columns) or latin(Side)";
        return Err(Formal::expected("skysudoku_shape", term).because(message));
    };
    Shape::boxed(height, width).ok_or_else(|| {
        Formal::Representation("max_skysudoku_side")
            .because(format!("the side of a grid is at most {MAX_SIDE}"))
    })
}

fn size(term: Term<'_>) -> Outcome<'_, usize> {
    let formal = match term.clamped_integer()? {
        Some(size @ 1..) => return Ok(size.try_into().unwrap_or(usize::MAX)),
        Some(_) => Formal::Domain("positive_integer", term),
        None => Formal::expected("integer", term),
    };
    Err(formal.because("a size in a shape must be an integer of at least 1"))
}

/// `slot` is a spare handle, so that a long list needs no more than a short one.
fn clue<'frame>(term: Term<'frame>, side: usize, slot: Term<'frame>) -> Outcome<'frame, Clue> {
    let field = |index, name| number(term, term.argument_into(index, slot)?, name, side);
    if term.is(functor!(c"g" / 3)) {
        let (height, row, column) = (field(1, "height")?, field(2, "row")?, field(3, "column")?);
        Ok(Clue::Given { height, cell: usize::from(row - 1) * side + usize::from(column - 1) })
    } else if term.is(functor!(c"v" / 3)) {
        let visible = field(1, "count")?;
        let from = direction(term, term.argument_into(2, slot)?)?;
        let index = field(3, if from.looks_along_a_row() { "row" } else { "column" })? - 1;
        Ok(Clue::View { visible, place: Place { from, index } })
    } else {
        Err(Formal::unknown("skysudoku_clue", term)
            .because("a clue is g(Height, Row, Column) or v(Visible, Dir, Index)"))
    }
}

fn number<'frame>(
    clue: Term<'frame>,
    term: Term<'frame>,
    name: &str,
    side: usize,
) -> Outcome<'frame, u8> {
    let formal = match term.clamped_integer()? {
        Some(value) if (1..=side as i64).contains(&value) => return Ok(value as u8),
        Some(_) => Formal::Range(side, term),
        None => Formal::expected("integer", term),
    };
    let clue = sketch(clue)?;
    Err(formal.because(format!("the {name} in {clue} must be an integer from 1 to {side}")))
}

fn direction<'frame>(clue: Term<'frame>, term: Term<'frame>) -> Outcome<'frame, Direction> {
    if let Some(direction) = Direction::ALL.into_iter().find(|&each| term.is_named(letter(each), 0))
    {
        return Ok(direction);
    }
    let message = format!("the direction in {} must be n, e, s or w", sketch(clue)?);
    Err(Formal::unknown("skysudoku_direction", term).because(message))
}

/// A clue in short, whatever its arguments are.
fn sketch(clue: Term<'_>) -> Outcome<'_, String> {
    let part = |index| -> Outcome<'_, String> {
        let term = clue.argument(index)?;
        let text = match () {
            _ if term.is_variable() => Some("_".into()),
            _ if term.is_compound() => None,
            _ => term.quoted().filter(|text| text.chars().count() <= 40),
        };
        Ok(text.unwrap_or("...".into()))
    };
    let name = if clue.is(functor!(c"g" / 3)) { 'g' } else { 'v' };
    Ok(format!("{name}({},{},{})", part(1)?, part(2)?, part(3)?))
}
