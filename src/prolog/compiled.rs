//! Wraps a predicate so that it takes any puzzle. If the engine meets a clue whose template it does
//! not know, Prolog checks and compiles the puzzle, and the predicate starts again.

use super::error::{Outcome, Stop};
use super::ffi::{Predicate, Resumption, Term};
use super::job::call_store;

/// The puzzle is the argument at the index `PUZZLE`.
pub enum Compiled<P, const PUZZLE: usize> {
    Malformed,
    Waiting,
    Asked,
    Ready(P),
}

impl<P: Predicate<ARITY>, const ARITY: usize, const PUZZLE: usize> Predicate<ARITY>
    for Compiled<P, PUZZLE>
{
    const MODULE: &'static str = P::MODULE;
    const NAME: &'static str = P::NAME;

    fn caller(arguments: [Term<'_>; ARITY]) -> Outcome<'_, Term<'_>> {
        P::caller(arguments)
    }

    fn start<'frame>(arguments: [Term<'frame>; ARITY]) -> Outcome<'frame, Self> {
        match P::start(arguments) {
            Err(Stop::Uncompiled) => Ok(Self::Waiting),
            Err(Stop::Malformed(_)) => Ok(Self::Malformed),
            started => started.map(Self::Ready),
        }
    }

    #[inline(always)]
    fn resume<'frame>(&mut self, arguments: [Term<'frame>; ARITY]) -> Resumption<'frame> {
        match self {
            Self::Ready(predicate) => predicate.resume(arguments),
            Self::Asked => Err(Stop::Uncompiled),
            Self::Malformed => {
                // The error's terms did not outlive the first frame, so the puzzle is read again.
                let stop = P::start(arguments).err().unwrap_or(Stop::Fail);
                let caller = P::caller(arguments)?;
                call_store(caller.frame, ("reject", caller, arguments[PUZZLE], stop.term(caller)?))
            }
            Self::Waiting => {
                *self = Self::Asked;
                let caller @ Term { frame, .. } = P::caller(arguments)?;
                call_store(frame, ("compile", caller, arguments[PUZZLE], frame.variable()?))
            }
        }
    }

    fn accept<'frame>(
        &mut self,
        mut arguments: [Term<'frame>; ARITY],
        goal: Term<'frame>,
    ) -> Outcome<'frame, ()> {
        if let Self::Ready(predicate) = self {
            return predicate.accept(arguments, goal);
        }
        arguments[PUZZLE] = goal.argument(2)?.argument(3)?;
        *self = Self::Ready(P::start(arguments)?);
        Ok(())
    }
}
