//! Reads a [`Puzzle`] from an `ss/2` term.
//!
//! A malformed term stops the reading with only an ISO error term. The sentence that explains it
//! is written once, in `prolog/skysudoku/rules/puzzle.pl`, which also has to work without a build.

mod clue;
mod shape;
mod template;

pub use clue::{Reading, clues};
pub use shape::shape;
pub use template::template;

use anyhow::Context;

use super::error::{Formal, Outcome};
use super::ffi::{ListKind, Term, functor};
use crate::model::Model;
use crate::puzzle::Puzzle;

pub fn puzzle(term: Term<'_>) -> Outcome<'_, Puzzle> {
    labelled_puzzle(term, true)
}

/// Reads a puzzle as a model, without labels: they are slow to make, and a model returns no clues.
pub fn model(term: Term<'_>) -> Outcome<'_, Model> {
    Ok(Model::new(&labelled_puzzle(term, false)?))
}

fn labelled_puzzle(term: Term<'_>, has_labels: bool) -> Outcome<'_, Puzzle> {
    if !term.is(functor!(c"ss" / 2)) {
        return Err(Formal::expected("skysudoku_puzzle", term).into());
    }
    let shape = shape(term.argument(1)?)?;
    let clues = clues(term.argument(2)?, Reading { has_labels, ..Reading::of(&shape) })?;
    Ok(Puzzle::new(shape, clues))
}

/// Checks that `term` is a proper list, and returns a new handle from which to pop its items.
pub fn proper_list(term: Term<'_>) -> Outcome<'_, Term<'_>> {
    match term.list_kind() {
        ListKind::Proper => Ok(term.alias()?),
        ListKind::Partial => Err(Formal::Instantiation.into()),
        ListKind::Improper => Err(Formal::Type("list", term).into()),
    }
}

#[inline(always)]
fn number(term: Term<'_>, [least, most]: [usize; 2]) -> Outcome<'_, usize> {
    match term.clamped_integer()? {
        Some(value) if (least as i64..=most as i64).contains(&value) => Ok(value as usize),
        Some(_) => Err(Formal::Range([least, most], term).into()),
        None => Err(Formal::expected("integer", term).into()),
    }
}

pub fn natural(term: Term) -> Option<u32> {
    term.clamped_integer().ok()??.try_into().ok()
}

pub fn text(term: Term<'_>) -> Outcome<'_, String> {
    Ok(term.text().context("a text was expected")?)
}

pub fn choice<T: Copy>(atom: Term, named: &[(T, &str)]) -> Option<T> {
    named.iter().find(|(_, name)| atom.is_named(name, 0)).map(|&(value, _)| value)
}
