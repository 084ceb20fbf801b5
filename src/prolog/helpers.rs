//! Private predicates that give the Prolog side access to code that the engine already has.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;

use super::error::{Outcome, Stop};
use super::ffi::{Failed, Term};
use super::options;
use super::read::{natural, text};
use super::write::List;
use crate::diagram::{Unrolling, bytes_in_use};
use crate::generate;
use crate::packing::{Refusal, pack, unpack};
use crate::sources::{hash_of, source_files};

/// `option_(+Caller, +Options, +Name, -Value)` fails if there is no such option.
pub fn option([_, options, name, value]: [Term<'_>; 4]) -> Outcome<'_, ()> {
    value.unify_with(options::find(options, &text(name)?)?.ok_or(Stop::Fail))
}

/// `random_(+Seed, +Count, -Number, -NextSeed)`: Number is a random integer from 0 to Count - 1.
pub fn random([seed, count, number, next]: [Term<'_>; 4]) -> Outcome<'_, ()> {
    let mut random = fastrand::Rng::with_seed(options::seed_value(seed)?);
    let count = count.clamped_integer()?.context("a count was expected")?;
    number.unify_with(random.u64(..count as u64))?;
    next.unify_with(random.u64(..) >> 2)
}

/// `tour_(+Seed, +Side, -Cells)`: Cells are a random path that visits each Row-Column once.
pub fn tour([seed, side, cells]: [Term<'_>; 3]) -> Outcome<'_, ()> {
    let mut random = fastrand::Rng::with_seed(options::seed_value(seed)?);
    let path = generate::tour(natural(side).context("a side was expected")? as usize, &mut random);
    cells.unify_with(List(path.into_iter().map(|(row, column)| ("-", row, column))))
}

/// `diagram_(+Length, +Distinct, +Steps, +Totals, -Diagram)` unrolls a state machine into a
/// decision diagram, and fails if that is too large. Steps lists each state's `step(Bit, Weight,
/// Next)` terms, the start state first. Totals lists the total weights that each state accepts.
/// Distinct is `no`, `loosely(Parks)` to drop some paths that repeat a height, or `exactly(Parks)`
/// to drop them all. If the exact diagram would be too large, the loose one is given.
pub fn diagram([length, distinct, steps, totals, answer]: [Term<'_>; 5]) -> Outcome<'_, ()> {
    let slot = length.frame.variable()?;
    let number = |term| natural(term).ok_or(Failed);
    let step = |term| -> Result<_, Failed> {
        let field = |index| number(Term::argument_into(term, index, slot)?);
        Ok((1 << field(1)?, field(2)?, field(3)? as usize))
    };
    let steps = steps.each(|own| own.each(step)).ok().context("steps were expected")?;
    let totals = totals.each(|own| own.each(number)).ok().context("totals were expected")?;
    let length = natural(length).context("a length was expected")? as usize;
    let unrolling = Unrolling::run(0_usize, length, |_, &state, report| {
        steps[state].iter().for_each(|&(value, weight, next)| report(value, weight, next))
    });
    let mut diagram = Arc::new(unrolling.ok_or(Stop::Fail)?.finish(|&state| totals[state].clone()));
    if distinct.is_compound() {
        let parks = natural(distinct.argument(1)?).context("parks were expected")? as usize;
        let loose = diagram.loosely_distinct(parks).ok_or(Stop::Fail)?;
        let exact = distinct.is_named("exactly", 1).then(|| loose.exactly_distinct(parks).cloned());
        diagram = exact.flatten().unwrap_or(Arc::new(loose));
        // Derives the implied diagrams now, clue by clue, because building a model cannot pause.
        diagram.implied();
    }
    answer.unify_with(answer.frame.blob(diagram))
}

/// `diagram_bytes_(-Bytes)`: the memory of all the diagrams that are not yet freed.
pub fn diagram_bytes([bytes]: [Term<'_>; 1]) -> Outcome<'_, ()> {
    bytes.unify_with(bytes_in_use())
}

/// `pack_text(+Text, -Payload)`: Payload is Text as lz-string packs it, in base 64.
pub fn pack_text([plain, payload]: [Term<'_>; 2]) -> Outcome<'_, ()> {
    payload.unify_with(plain.frame.string(&pack(&text(plain)?)))
}

/// `unpack_text(+Payload, +Limit, -Answer)`: Answer is `text(Text)`, `corrupt`, or `too_long` if
/// the text has more than Limit characters.
pub fn unpack_text([payload, limit, answer]: [Term<'_>; 3]) -> Outcome<'_, ()> {
    let limit = limit.clamped_integer()?.context("a limit was expected")?;
    match unpack(&text(payload)?, limit as usize) {
        Ok(text) => answer.unify_with(("text", answer.frame.string(&text))),
        Err(Refusal::Corrupt) => answer.unify_with("corrupt"),
        Err(Refusal::TooLong) => answer.unify_with("too_long"),
    }
}

/// `is_built_from_(+Root)`: the engine was built from the sources in the folder Root. A copy
/// without `src/` cannot be checked, and passes.
pub fn is_built_from([root]: [Term<'_>; 1]) -> Outcome<'_, ()> {
    let root = PathBuf::from(text(root)?);
    let hash = source_files(&root).and_then(|files| hash_of(&files));
    let fits = hash.is_ok_and(|hash| hash == env!("SOURCES_HASH"));
    if fits || !root.join("src").exists() { Ok(()) } else { Err(Stop::Fail) }
}
