//! From an `ss/2` term to a [`Puzzle`].
//!
//! `prolog/skysudoku/puzzle.pl` raises the same errors without the build.

use super::error::{Formal, Outcome};
use super::term::{ListKind, Term, functor};
use crate::puzzle::{Clue, Direction, Field, MAX_SIDE, Puzzle, Shape};

pub fn puzzle(term: Term<'_>) -> Outcome<'_, Puzzle> {
    if !term.is(functor!(c"ss" / 2)) {
        return Err(
            Formal::expected("skysudoku_puzzle", term).because("a puzzle is ss(Shape, Clues)")
        );
    }
    let shape = shape(term.argument(1)?)?;
    Ok(Puzzle::new(shape, clues(term.argument(2)?, shape)?))
}

pub fn clues(term: Term<'_>, shape: Shape) -> Outcome<'_, Vec<Clue>> {
    let rest = proper_list(term, "the clues")?;
    let (item, slot) = (term.prolog.variable()?, term.prolog.variable()?);
    let mut clues = Vec::with_capacity(64);
    while rest.pop_into(item) {
        clues.push(clue(item, shape, slot)?);
    }
    Ok(clues)
}

/// A handle of its own for a proper list, to pop the items from.
pub fn proper_list<'call>(term: Term<'call>, what: &str) -> Outcome<'call, Term<'call>> {
    let formal = match term.list_kind() {
        ListKind::Proper => return term.alias(),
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
fn clue<'call>(term: Term<'call>, shape: Shape, slot: Term<'call>) -> Outcome<'call, Clue> {
    let field = |index, field| number(term, term.argument_into(index, slot)?, field, shape);
    if term.is(functor!(c"g" / 3)) {
        Ok(Clue::Given {
            height: field(1, Field::Height)?,
            row: field(2, Field::Row)?,
            column: field(3, Field::Column)?,
        })
    } else if term.is(functor!(c"v" / 3)) {
        let visible = field(1, Field::Visible)?;
        let from = direction(term, term.argument_into(2, slot)?)?;
        let index = field(3, Field::index_from(from))?;
        Ok(Clue::View { visible, from, index })
    } else {
        Err(Formal::unknown("skysudoku_clue", term)
            .because("a clue is g(Height, Row, Column) or v(Visible, Dir, Index)"))
    }
}

fn number<'call>(
    clue: Term<'call>,
    term: Term<'call>,
    field: Field,
    shape: Shape,
) -> Outcome<'call, u8> {
    let formal = match term.clamped_integer()?.map(|written| field.value(written, shape)) {
        Some(Ok(value)) => return Ok(value),
        Some(Err(_)) => Formal::Range(shape.side(), term),
        None => Formal::expected("integer", term),
    };
    let name = match field {
        Field::Height => "height",
        Field::Row => "row",
        Field::Column => "column",
        Field::Visible => "count",
    };
    let (clue, side) = (sketch(clue)?, shape.side());
    Err(formal.because(format!("the {name} in {clue} must be an integer from 1 to {side}")))
}

fn direction<'call>(clue: Term<'call>, term: Term<'call>) -> Outcome<'call, Direction> {
    let named =
        Direction::ALL.into_iter().find(|&direction| term.is(super::write::direction(direction)));
    match named {
        Some(direction) => Ok(direction),
        None => {
            let message = format!("the direction in {} must be n, e, s or w", sketch(clue)?);
            Err(Formal::unknown("skysudoku_direction", term).because(message))
        }
    }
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
