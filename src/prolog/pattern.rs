//! Narrows a problem to what is already known of `Rows`, so that it prunes the
//! search. Nothing is bound, so no constraint wakes up.

use anyhow::anyhow;

use super::error::{Outcome, Stop};
use super::term::{Term, functor};
use crate::solver::Problem;
use crate::solver::heights::{Heights, up_to};

/// What a variable stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Cell(usize),
    /// The end of a list that has all its items.
    Nil,
    /// Some rows, or the rest of one. No two of these are equal in a solution.
    Rest,
}

type Variables<'call> = Vec<(Term<'call>, Role)>;

/// Fails if `rows` cannot be a solution.
pub fn narrow<'call>(problem: &mut Problem, rows: Term<'call>) -> Outcome<'call, ()> {
    if rows.is_variable() {
        return Ok(());
    }
    let side = problem.shape().side();
    let mut variables = Variables::new();
    for (row, cells) in items(rows, side, &mut variables)?.into_iter().enumerate() {
        for (cell, term) in (row * side..).zip(items(cells, side, &mut variables)?) {
            problem.restrict(cell, heights(term, side)?);
            if term.is_variable() {
                variables.push((term, Role::Cell(cell)));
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
            problem.equate(&cells.collect::<Outcome<Vec<usize>>>()?);
        }
    }
    Ok(())
}

/// The known items of a list that must have `length` of them.
fn items<'call>(
    list: Term<'call>,
    length: usize,
    variables: &mut Variables<'call>,
) -> Outcome<'call, Vec<Term<'call>>> {
    let (rest, mut items) = (list.alias()?, Vec::new());
    while items.len() < length {
        let item = list.prolog.variable()?;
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

/// The heights with which `cell` may unify.
fn heights(cell: Term<'_>, side: usize) -> Outcome<'_, Heights> {
    if let Some(height) = cell.clamped_integer()? {
        Ok(interval(height, height, side))
    } else if !cell.is_variable() {
        Err(Stop::Fail)
    } else if cell.has_attributes() {
        clpfd_domain(cell, side)
    } else {
        Ok(up_to(side))
    }
}

fn interval(low: i64, high: i64, side: usize) -> Heights {
    let not_above = |bound: i64| match bound.clamp(0, side as i64) {
        0 => 0,
        bound => up_to(bound as usize),
    };
    not_above(high) & !not_above(low.saturating_sub(1))
}

fn clpfd_domain(variable: Term<'_>, side: usize) -> Outcome<'_, Heights> {
    let prolog = variable.prolog;
    let clpfd = prolog.atom("clpfd")?;
    // Asked first, so that library(clpfd) is called only if it is loaded.
    let has_domain =
        prolog.compound(functor!(c"get_attr" / 3), &[variable, clpfd, prolog.variable()?])?;
    if !prolog.attempt(|| has_domain.call())? {
        return Ok(up_to(side));
    }
    let domain = prolog.variable()?;
    let fd_dom = prolog.compound(functor!(c"fd_dom" / 2), &[variable, domain])?;
    prolog.compound(functor!(c":" / 2), &[clpfd, fd_dom])?.call()?;

    let (mut heights, mut parts) = (0, vec![domain]);
    while let Some(part) = parts.pop() {
        if part.is(functor!(c"\\/" / 2)) {
            parts.extend([part.argument(1)?, part.argument(2)?]);
        } else if part.is(functor!(c".." / 2)) {
            // A bound that is no integer is `inf` or `sup`.
            let low = part.argument(1)?.clamped_integer()?.unwrap_or(i64::MIN);
            let high = part.argument(2)?.clamped_integer()?.unwrap_or(i64::MAX);
            heights |= interval(low, high, side);
        } else {
            let height = part
                .clamped_integer()?
                .ok_or_else(|| anyhow!("fd_dom/2 gave an unknown kind of domain"))?;
            heights |= interval(height, height, side);
        }
    }
    Ok(heights)
}
