//! Narrows a model to the form of `Rows`: its integers, its lists and its shared
//! variables. Nothing is bound, so no constraint wakes up.

use super::error::{Outcome, Stop};
use super::ffi::Term;
use crate::model::domain::only;
use crate::model::{Literal, Model};

/// What a variable stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Cell(usize),
    /// The end of a list that has all its items.
    Nil,
    /// Some rows, or the rest of one. No two of these are equal in a solution.
    Rest,
}

type Variables<'frame> = Vec<(Term<'frame>, Role)>;

/// Returns whether `rows` has attributed variables, which may say more.
pub fn narrow<'frame>(model: &mut Model, rows: Term<'frame>) -> Outcome<'frame, bool> {
    if rows.is_variable() {
        return Ok(rows.has_attributes());
    }
    match narrow_or_fail(model, rows) {
        Err(Stop::Fail) if !rows.frame.has_exception() => {
            model.refute();
            Ok(false)
        }
        outcome => outcome,
    }
}

fn narrow_or_fail<'frame>(model: &mut Model, rows: Term<'frame>) -> Outcome<'frame, bool> {
    let side = model.side();
    let mut variables = Variables::new();
    for (row, cells) in items(rows, side, &mut variables)?.into_iter().enumerate() {
        for (cell, term) in (row * side..).zip(items(cells, side, &mut variables)?) {
            match term.clamped_integer()? {
                Some(height @ 1..) if height <= side as i64 => {
                    model.require(Literal { variable: cell, values: only(height as usize) })
                }
                None if term.is_variable() => variables.push((term, Role::Cell(cell))),
                _ => return Err(Stop::Fail),
            }
        }
    }

    variables.sort_by(|(a, _), (b, _)| a.compare(*b));
    for uses in variables.chunk_by(|(a, _), (b, _)| a.compare(*b).is_eq()) {
        if uses.len() > 1 && uses.iter().any(|&(_, role)| role != Role::Nil) {
            let cells = uses.iter().map(|&(_, role)| match role {
                Role::Cell(cell) => Ok(cell),
                Role::Nil | Role::Rest => Err(Stop::Fail),
            });
            model.equate(&cells.collect::<Outcome<Vec<usize>>>()?);
        }
    }
    Ok(variables.iter().any(|(variable, _)| variable.has_attributes()))
}

/// The known items of a list that must have `length` of them.
fn items<'frame>(
    list: Term<'frame>,
    length: usize,
    variables: &mut Variables<'frame>,
) -> Outcome<'frame, Vec<Term<'frame>>> {
    let (rest, mut items) = (list.alias()?, Vec::new());
    while items.len() < length {
        let item = list.frame.variable()?;
        if !rest.pop_into(item) {
            break;
        }
        items.push(item);
    }
    let is_full = items.len() == length;
    if rest.is_variable() {
        variables.push((rest, if is_full { Role::Nil } else { Role::Rest }));
    } else if !(is_full && rest.is_nil()) {
        return Err(Stop::Fail);
    }
    Ok(items)
}
