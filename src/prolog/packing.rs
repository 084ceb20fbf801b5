//! The private predicates that pack and unpack f-puzzles links.

use anyhow::Context;

use super::error::Outcome;
use super::predicate::{ENGINE_MODULE, Predicate, Progress};
use super::term::{Term, functor};
use crate::packing::{Refusal, pack, unpack};

/// `pack_(+Text, -Payload)`
pub struct Pack(String);

impl Predicate<2> for Pack {
    const MODULE: &'static str = ENGINE_MODULE;
    const NAME: &'static str = "pack_";

    fn start<'call>([text, _]: [Term<'call>; 2]) -> Outcome<'call, Self> {
        Ok(Self(pack(&text.text().context("a text was expected")?)))
    }

    fn resume<'call>(&mut self, [_, payload]: [Term<'call>; 2]) -> Outcome<'call, Progress> {
        payload.unify(payload.prolog.string(&self.0)?)?;
        Ok(Progress::LastAnswer)
    }
}

/// `unpack_(+Payload, +Limit, -Answer)`: `text(Text)`, `corrupt` or `too_long`.
pub struct Unpack(Result<String, Refusal>);

impl Predicate<3> for Unpack {
    const MODULE: &'static str = ENGINE_MODULE;
    const NAME: &'static str = "unpack_";

    fn start<'call>([payload, limit, _]: [Term<'call>; 3]) -> Outcome<'call, Self> {
        let limit = limit.clamped_integer()?.context("a limit was expected")?;
        Ok(Self(unpack(&payload.text().context("a text was expected")?, limit as usize)))
    }

    fn resume<'call>(&mut self, [.., answer]: [Term<'call>; 3]) -> Outcome<'call, Progress> {
        let prolog = answer.prolog;
        answer.unify(match &self.0 {
            Ok(text) => prolog.compound(functor!(c"text" / 1), &[prolog.string(text)?])?,
            Err(Refusal::Corrupt) => prolog.atom("corrupt")?,
            Err(Refusal::TooLong) => prolog.atom("too_long")?,
        })?;
        Ok(Progress::LastAnswer)
    }
}
