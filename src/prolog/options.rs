//! Option lists: the first duplicate wins, and unknown options are ignored.

use anyhow::Context;

use super::error::{Formal, Outcome, Stop};
use super::ffi::{Term, functor};
use super::read::{self, proper_list};
use crate::puzzle::{Clue, Shape};

/// The value of the option `Name(Value)` or `Name = Value`.
pub fn find<'frame>(options: Term<'frame>, name: &str) -> Outcome<'frame, Option<Term<'frame>>> {
    let rest = match proper_list(options) {
        Err(Stop::Malformed(formal)) => Err(formal.because("the options must be a proper list")),
        other => other,
    }?;
    let option = options.frame.variable()?;
    let mut value = None;
    while rest.pop_into(option) {
        if option.is_variable() {
            return Err(Formal::Instantiation.because("an option is unbound"));
        } else if value.is_some() {
            continue;
        } else if option.is_named(name, 1) {
            value = Some(option.argument(1)?);
        } else if option.is(functor!(c"=" / 2)) && option.argument(1)?.is_named(name, 0) {
            value = Some(option.argument(2)?);
        }
    }
    Ok(value)
}

/// The value of an option that the Prolog side has checked to be a natural number.
pub fn natural<'frame>(options: Term<'frame>, name: &str) -> Outcome<'frame, Option<u64>> {
    let Some(value) = find(options, name)? else { return Ok(None) };
    Ok(value.clamped_integer()?.map(i64::unsigned_abs))
}

/// The value that `named` pairs with the option's atom.
pub fn choice<'frame, T: Copy>(
    options: Term<'frame>,
    name: &str,
    named: &[(T, &str)],
) -> Outcome<'frame, Option<T>> {
    let known = |atom| read::choice(atom, named).with_context(|| format!("{name}/1 is unknown"));
    Ok(find(options, name)?.map(known).transpose()?)
}

pub fn clues<'frame>(
    options: Term<'frame>,
    name: &str,
    shape: &Shape,
) -> Outcome<'frame, Option<Vec<Clue>>> {
    let read = |list| read::clues(list, read::Reading::of(shape));
    find(options, name)?.map(read).transpose()
}

pub fn threads(options: Term<'_>) -> Outcome<'_, usize> {
    Ok(natural(options, "threads")?.unwrap_or(1) as usize)
}

pub fn seed(options: Term<'_>) -> Outcome<'_, Option<u64>> {
    find(options, "seed")?.map(seed_value).transpose()
}

/// Any integer is a seed. One that is too large for 64 bits is hashed.
pub fn seed_value(term: Term<'_>) -> Outcome<'_, u64> {
    match term.clamped_integer()? {
        Some(i64::MIN | i64::MAX) => {
            let mix = |hash: u64, digit: u8| hash.wrapping_mul(31).wrapping_add(digit.into());
            Ok(term.quoted().unwrap_or_default().bytes().fold(0, mix))
        }
        Some(seed) => Ok(seed as u64),
        None => {
            Err(Formal::expected("integer", term).because("the option seed(S) needs an integer"))
        }
    }
}
