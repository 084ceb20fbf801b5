//! Reads a [`Shape`] from a term.

use super::{number, proper_list};
use crate::prolog::error::{Formal, Outcome};
use crate::prolog::ffi::{Term, functor};
use crate::puzzle::{MAX_SIDE, Shape};

const SHAPES: &str = "a shape is an integer K, box(Rows, Columns), latin(Side), \
                      regions(Rows), parks(Side, Parks), parks(Shape, Parks), or diagonals(Shape) of one of those";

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
    let what = || Ok("the number of parks in a line".into());
    let parks = number(term.argument(2)?, [0, shape.side() - 1], what)?;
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
        Err(Formal::expected("skysudoku_shape", term).because(SHAPES))
    }
}

fn boxed<'frame>(height: usize, width: usize) -> Outcome<'frame, Shape> {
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

fn regions(term: Term<'_>) -> Outcome<'_, Shape> {
    let misshapen = |why: String| Formal::Domain("skysudoku_regions", term).because(why);
    let not_square = || misshapen("the regions need as many rows as each row has labels".into());
    let rows = proper_list(term, "the regions")?.items()?;
    let (side, mut labels) = (rows.len(), Vec::new());
    let shape = if side == 0 { Err(not_square()) } else { boxed(1, side) }?;
    for (row, term) in (1..).zip(rows) {
        let items = proper_list(term, "a row of the regions")?.items()?;
        if items.len() != side {
            return Err(not_square());
        }
        for (column, label) in (1..).zip(items) {
            let what = || Ok(format!("the label in row {row}, column {column}"));
            labels.push(number(label, [1, side], what)? as u8 - 1);
        }
    }
    for region in 0..side as u8 {
        let size = labels.iter().filter(|&&label| label == region).count();
        if size != side {
            return Err(misshapen(format!(
                "region {} has {size} cells instead of {side}",
                region + 1
            )));
        }
    }
    Ok(shape.with_regions(labels))
}
