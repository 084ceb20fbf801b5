//! Narrows a model to the form of `Rows`: its integers, its lists and its shared
//! variables. Nothing is bound, so no constraint wakes up.

use super::error::{Outcome, Stop};
use super::ffi::Term;
use crate::model::{Literal, Model};

/// What an unbound variable in Rows stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Cell(usize),
    /// The tail of a list that already has all its items, and so must be `[]`.
    Nil,
    /// The rest of a row: its first cell, and its number of cells.
    Tail(usize, usize),
    /// The rest of the list of rows.
    Rows,
}

type Variables<'frame> = Vec<(Term<'frame>, Role)>;

/// Returns whether `rows` has attributed variables, whose constraints are still to be added.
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
    for (row, cells) in items(rows, side, |_| Role::Rows, &mut variables)?.into_iter().enumerate() {
        let tail = |known| Role::Tail(row * side + known, side - known);
        for (cell, term) in (row * side..).zip(items(cells, side, tail, &mut variables)?) {
            match term.clamped_integer()? {
                Some(height) => {
                    model.require(Literal { variable: cell, values: model.heights().only(height) })
                }
                None if term.is_variable() => variables.push((term, Role::Cell(cell))),
                None => return Err(Stop::Fail),
            }
        }
    }

    variables.sort_by(|(a, _), (b, _)| a.compare(*b));
    for uses in variables.chunk_by(|(a, _), (b, _)| a.compare(*b).is_eq()) {
        if uses.len() > 1 {
            equate(model, &Vec::from_iter(uses.iter().map(|&(_, role)| role)))?;
        }
    }
    Ok(variables.iter().any(|(variable, _)| variable.has_attributes()))
}

/// Equates the cells that one variable of Rows stands for. Fails if its `roles` are incompatible.
fn equate<'frame>(model: &mut Model, roles: &[Role]) -> Outcome<'frame, ()> {
    let starts = roles.iter().map(|&role| match (roles[0], role) {
        (Role::Nil, Role::Nil) => Ok(0..0),
        (Role::Cell(_), Role::Cell(cell)) => Ok(cell..cell + 1),
        (Role::Tail(_, wanted), Role::Tail(first, count)) if count == wanted => {
            Ok(first..first + count)
        }
        _ => Err(Stop::Fail),
    });
    let runs = starts.collect::<Outcome<Vec<_>>>()?;
    for offset in 0..runs[0].len() {
        model.equate(&Vec::from_iter(runs.iter().map(|run| run.start + offset)));
    }
    Ok(())
}

/// The known items of a list that must have `length` items. If its tail is unbound, `rest_role`
/// gives the role of that variable from the number of known items.
fn items<'frame>(
    list: Term<'frame>,
    length: usize,
    rest_role: impl Fn(usize) -> Role,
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
        variables.push((rest, if is_full { Role::Nil } else { rest_role(items.len()) }));
    } else if !(is_full && rest.is_nil()) {
        return Err(Stop::Fail);
    }
    Ok(items)
}
