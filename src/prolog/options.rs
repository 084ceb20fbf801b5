//! Option lists: the first duplicate wins, and unknown options are ignored.

use super::error::{Formal, Outcome};
use super::read::proper_list;
use super::term::{Functor, Term, functor};

/// The value of the option `Name(Value)` or `Name = Value`. `name` has arity 1.
pub fn find<'call>(options: Term<'call>, name: &Functor) -> Outcome<'call, Option<Term<'call>>> {
    let (rest, option, key) = (
        proper_list(options, "the options")?,
        options.prolog.variable()?,
        options.prolog.variable()?,
    );
    let mut value = None;
    while rest.pop_into(option) {
        if option.is_variable() {
            return Err(Formal::Instantiation.because("an option is unbound"));
        } else if value.is_none() && option.is(name) {
            value = Some(option.argument(1)?);
        } else if value.is_none()
            && option.is(functor!(c"=" / 2))
            && option.argument_into(1, key)?.is_name_of(name)
        {
            value = Some(option.argument(2)?);
        }
    }
    Ok(value)
}

/// `seed(S)`, for any integer.
pub fn seed(options: Term<'_>) -> Outcome<'_, Option<u64>> {
    let Some(term) = find(options, functor!(c"seed" / 1))? else {
        return Ok(None);
    };
    match term.clamped_integer()? {
        Some(i64::MIN | i64::MAX) => {
            let mix = |hash: u64, digit: u8| hash.wrapping_mul(31).wrapping_add(digit.into());
            Ok(term.quoted().map(|digits| digits.bytes().fold(0, mix)))
        }
        Some(seed) => Ok(Some(seed as u64)),
        None => {
            Err(Formal::expected("integer", term).because("the option seed(S) needs an integer"))
        }
    }
}
