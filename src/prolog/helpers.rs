//! Private predicates that give the Prolog side access to code that the engine already has.

use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;

use super::error::{Outcome, Stop};
use super::ffi::{Predicate, Resumed, Term, functor};
use super::options;
use crate::diagram::{Unrolling, bytes_in_use};
use crate::packing::{Refusal, pack, unpack};
use crate::sources::{hash_of, source_files};

/// A quick predicate with one answer at most.
pub trait Helper<const ARITY: usize>: Send + 'static {
    const NAME: &'static str;
    const HAS_CALLER: bool = false;

    fn call(arguments: [Term<'_>; ARITY]) -> Outcome<'_, ()>;
}

pub struct Once<H> {
    /// The state of a predicate needs an aligned address of its own, so it cannot be empty.
    _filler: u32,
    helper: PhantomData<H>,
}

impl<H: Helper<ARITY>, const ARITY: usize> Predicate<ARITY> for Once<H> {
    const NAME: &'static str = H::NAME;
    const HAS_CALLER: bool = H::HAS_CALLER;

    fn start<'frame>(_: [Term<'frame>; ARITY]) -> Outcome<'frame, Self> {
        Ok(Self { _filler: 0, helper: PhantomData })
    }

    fn resume<'frame>(
        &mut self,
        arguments: [Term<'frame>; ARITY],
    ) -> Outcome<'frame, Resumed<'frame>> {
        H::call(arguments).map(|()| Resumed::LastAnswer)
    }
}

/// `option_(+Caller, +Options, +Name, -Value)` fails if there is no such option.
pub struct FindOption;

impl Helper<4> for FindOption {
    const NAME: &'static str = "option_";
    const HAS_CALLER: bool = true;

    fn call([_, options, name, value]: [Term<'_>; 4]) -> Outcome<'_, ()> {
        let name = name.text().context("a name was expected")?;
        Ok(value.unify(options::find(options, &name)?.ok_or(Stop::Fail)?)?)
    }
}

/// `random_(+Seed, +Count, -Number, -NextSeed)`: Number is a random integer from 0 to Count - 1.
pub struct Random;

impl Helper<4> for Random {
    const NAME: &'static str = "random_";

    fn call([seed, count, number, next]: [Term<'_>; 4]) -> Outcome<'_, ()> {
        let mut random = fastrand::Rng::with_seed(options::seed_value(seed)?);
        let count = count.clamped_integer()?.context("a count was expected")?;
        number.unify(seed.frame.integer(random.u64(..count as u64))?)?;
        Ok(next.unify(seed.frame.integer(random.u64(..) >> 2)?)?)
    }
}

/// `diagram_(+Length, +Distinct, +Steps, +Totals, -Diagram)` unrolls a state machine into a
/// decision diagram, and fails if that is too large. Steps and Totals have a list for each state,
/// the start first: its `step(Bit, Weight, Next)` terms, and the total weights that it accepts.
/// Distinct is `no`, or `loosely(Parks)` or `exactly(Parks)` to drop some or all paths that repeat
/// a height. If the exact diagram would be too large, the loose one is given.
pub struct Unroll;

impl Helper<5> for Unroll {
    const NAME: &'static str = "diagram_";

    fn call([length, distinct, steps, totals, answer]: [Term<'_>; 5]) -> Outcome<'_, ()> {
        let slot = length.frame.variable()?;
        let step = |term| {
            let field = |index| natural(Term::argument_into(term, index, slot).ok()?);
            Some((1 << field(1)?, field(2)?, field(3)? as usize))
        };
        let steps = lists(steps, step).context("steps were expected")?;
        let totals = lists(totals, natural).context("totals were expected")?;
        let mut unrolling = Unrolling::new(0);
        for _ in 0..natural(length).context("a length was expected")? {
            let onward = |&state: &usize, report: &mut dyn FnMut(u64, u32, usize)| {
                steps[state].iter().for_each(|&(value, weight, next)| report(value, weight, next));
                Some(())
            };
            unrolling.extend(onward).ok_or(Stop::Fail)?;
        }
        let mut diagram = Arc::new(unrolling.finish(|&state| totals[state].clone()));
        if distinct.is_compound() {
            let parks = natural(distinct.argument(1)?).context("parks were expected")? as usize;
            let loose = diagram.loosely_distinct(parks).ok_or(Stop::Fail)?;
            let exact =
                distinct.is_named("exactly", 1).then(|| loose.exactly_distinct(parks).cloned());
            diagram = exact.flatten().unwrap_or(Arc::new(loose));
        }
        Ok(answer.unify(answer.frame.blob(diagram)?)?)
    }
}

/// `diagram_bytes_(-Bytes)`: the memory of all the diagrams that are not yet freed.
pub struct DiagramBytes;

impl Helper<1> for DiagramBytes {
    const NAME: &'static str = "diagram_bytes_";

    fn call([bytes]: [Term<'_>; 1]) -> Outcome<'_, ()> {
        Ok(bytes.unify(bytes.frame.integer(bytes_in_use() as u64)?)?)
    }
}

pub fn natural(term: Term) -> Option<u32> {
    term.clamped_integer().ok()??.try_into().ok()
}

fn lists<'frame, T>(
    outer: Term<'frame>,
    read: impl Fn(Term<'frame>) -> Option<T>,
) -> Option<Vec<Vec<T>>> {
    let item = outer.frame.variable().ok()?;
    let inner = |rest: Term<'frame>| {
        std::iter::from_fn(|| rest.pop_into(item).then(|| read(item))).collect()
    };
    outer.items().ok()?.into_iter().map(inner).collect()
}

/// `pack_text(+Text, -Payload)`: Payload is Text as lz-string packs it, in base 64.
pub struct Pack;

impl Helper<2> for Pack {
    const NAME: &'static str = "pack_text";

    fn call([text, payload]: [Term<'_>; 2]) -> Outcome<'_, ()> {
        Ok(payload
            .unify(text.frame.string(&pack(&text.text().context("a text was expected")?))?)?)
    }
}

/// `unpack_text(+Payload, +Limit, -Answer)`: Answer is `text(Text)`, `corrupt`, or `too_long` if
/// the text has more than Limit characters.
pub struct Unpack;

impl Helper<3> for Unpack {
    const NAME: &'static str = "unpack_text";

    fn call([payload, limit, answer]: [Term<'_>; 3]) -> Outcome<'_, ()> {
        let (frame, limit) =
            (answer.frame, limit.clamped_integer()?.context("a limit was expected")?);
        Ok(answer.unify(
            match unpack(&payload.text().context("a text was expected")?, limit as usize) {
                Ok(text) => frame.compound(functor!(c"text" / 1), &[frame.string(&text)?])?,
                Err(Refusal::Corrupt) => frame.atom("corrupt")?,
                Err(Refusal::TooLong) => frame.atom("too_long")?,
            },
        )?)
    }
}

/// `is_built_from_(+Root)`: the engine was built from the sources in the folder Root. A copy
/// without `src/` cannot be checked, and passes.
pub struct IsBuiltFrom;

impl Helper<1> for IsBuiltFrom {
    const NAME: &'static str = "is_built_from_";

    fn call([root]: [Term<'_>; 1]) -> Outcome<'_, ()> {
        let root = PathBuf::from(root.text().context("a folder was expected")?);
        let hash = source_files(&root).and_then(|files| hash_of(&files));
        let fits = hash.is_ok_and(|hash| hash == env!("SOURCES_HASH"));
        if fits || !root.join("src").exists() { Ok(()) } else { Err(Stop::Fail) }
    }
}
