//! Reads a [`Shape`] from a term.

use super::{number, proper_list};
use crate::prolog::error::{Formal, Outcome};
use crate::prolog::ffi::{Term, functor};
use crate::puzzle::Shape;

pub fn shape(term: Term<'_>) -> Outcome<'_, Shape> {
    match term.is(functor!(c"diagonals" / 1)) {
        true => Ok(without_diagonals(term.argument(1)?)?.with_diagonals()),
        false => without_diagonals(term),
    }
}

fn without_diagonals(term: Term<'_>) -> Outcome<'_, Shape> {
    if !term.is(functor!(c"parks" / 2)) {
        return without_parks(term);
    }
    let base = term.argument(1)?;
    let shape = if base.is_compound() { without_parks(base)? } else { boxed(1, size(base)?)? };
    let parks = number(term.argument(2)?, [0, shape.side() - 1])?;
    Ok(shape.with_parks(parks))
}

fn without_parks(term: Term<'_>) -> Outcome<'_, Shape> {
    let size_at = |index| size(term.argument(index)?);
    if term.clamped_integer()?.is_some() {
        boxed(size(term)?, size(term)?)
    } else if term.is(functor!(c"box" / 2)) {
        boxed(size_at(1)?, size_at(2)?)
    } else if term.is(functor!(c"latin" / 1)) {
        boxed(1, size_at(1)?)
    } else if term.is(functor!(c"regions" / 1)) {
        regions(term.argument(1)?)
    } else {
        Err(Formal::expected("skysudoku_shape", term).into())
    }
}

fn boxed<'frame>(height: usize, width: usize) -> Outcome<'frame, Shape> {
    Ok(Shape::boxed(height, width).ok_or(Formal::Representation("max_skysudoku_side"))?)
}

fn size(term: Term<'_>) -> Outcome<'_, usize> {
    match term.clamped_integer()? {
        Some(size @ 1..) => Ok(size.try_into().unwrap_or(usize::MAX)),
        Some(_) => Err(Formal::Domain("positive_integer", term).into()),
        None => Err(Formal::expected("integer", term).into()),
    }
}

fn regions(term: Term<'_>) -> Outcome<'_, Shape> {
    let misshapen = || Err(Formal::Domain("skysudoku_regions", term).into());
    let rows = proper_list(term)?.items()?;
    let (side, mut labels) = (rows.len(), Vec::new());
    let shape = if side == 0 { misshapen() } else { boxed(1, side) }?;
    for row in rows {
        let items = proper_list(row)?.items()?;
        if items.len() != side {
            return misshapen();
        }
        for label in items {
            labels.push(number(label, [1, side])? as u8 - 1);
        }
    }
    shape.with_regions(labels).map_or_else(misshapen, Ok)
}
