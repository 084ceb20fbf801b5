//! The reasons why a predicate stops without an answer, and their ISO error terms.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::ffi::{Failed, Frame, Term, functor};

pub type Outcome<'frame, T> = Result<T, Stop<'frame>>;

pub enum Stop<'frame> {
    /// Plain failure, unless Prolog has already raised an exception.
    Fail,
    /// The caller's mistake, with a sentence that names it.
    Error(Formal<'frame>, String),
    /// The caller's mistake in a puzzle. The Prolog side has the sentence for it.
    Malformed(Formal<'frame>),
    /// A clue is neither a given nor a count, and has not been compiled yet.
    Uncompiled,
    /// A bug in the engine.
    Unexpected(anyhow::Error),
}

pub enum Formal<'frame> {
    Instantiation,
    Type(&'static str, Term<'frame>),
    Domain(&'static str, Term<'frame>),
    /// The culprit is not between these numbers.
    Range([usize; 2], Term<'frame>),
    Representation(&'static str),
    Resource(&'static str),
    Existence(&'static str, Term<'frame>),
}

impl<'frame> Formal<'frame> {
    pub fn because(self, message: impl Into<String>) -> Stop<'frame> {
        Stop::Error(self, message.into())
    }

    /// A type error, or an instantiation error if `culprit` is unbound.
    pub fn expected(kind: &'static str, culprit: Term<'frame>) -> Self {
        if culprit.is_variable() { Self::Instantiation } else { Self::Type(kind, culprit) }
    }

    /// A domain error, or an instantiation error if `culprit` is unbound.
    pub fn unknown(domain: &'static str, culprit: Term<'frame>) -> Self {
        if culprit.is_variable() { Self::Instantiation } else { Self::Domain(domain, culprit) }
    }

    fn term(self, frame: Frame<'frame>) -> Result<Term<'frame>, Failed> {
        let blame = |error, name, culprit| frame.compound(error, &[frame.atom(name)?, culprit]);
        let name = |error, name| frame.compound(error, &[frame.atom(name)?]);
        match self {
            Self::Instantiation => frame.atom("instantiation_error"),
            Self::Type(kind, culprit) => blame(functor!(c"type_error" / 2), kind, culprit),
            Self::Domain(domain, culprit) => blame(functor!(c"domain_error" / 2), domain, culprit),
            Self::Range([least, most], culprit) => {
                let bounds = [frame.integer(least as u64)?, frame.integer(most as u64)?];
                let range = frame.compound(functor!(c"between" / 2), &bounds)?;
                frame.compound(functor!(c"domain_error" / 2), &[range, culprit])
            }
            Self::Representation(limit) => name(functor!(c"representation_error" / 1), limit),
            Self::Resource(resource) => name(functor!(c"resource_error" / 1), resource),
            Self::Existence(kind, culprit) => {
                blame(functor!(c"existence_error" / 2), kind, culprit)
            }
        }
    }
}

impl From<Failed> for Stop<'_> {
    fn from(_: Failed) -> Self {
        Self::Fail
    }
}

impl<'frame> From<Formal<'frame>> for Stop<'frame> {
    fn from(formal: Formal<'frame>) -> Self {
        Self::Malformed(formal)
    }
}

impl From<anyhow::Error> for Stop<'_> {
    fn from(error: anyhow::Error) -> Self {
        Self::Unexpected(error)
    }
}

impl<'frame> Stop<'frame> {
    /// The term `error(Formal, context(Caller, Message))`. Plain failure has none.
    pub fn term(self, caller: Term<'frame>) -> Result<Term<'frame>, Failed> {
        let frame = caller.frame;
        let (formal, message) = match self {
            Self::Fail => return Err(Failed),
            Self::Uncompiled => {
                return Self::from(anyhow::anyhow!("a clue was not compiled")).term(caller);
            }
            Self::Malformed(formal) => (formal.term(frame)?, "this is no puzzle".into()),
            Self::Error(formal, message) => (formal.term(frame)?, message),
            Self::Unexpected(error) => (
                frame.compound(functor!(c"system_error" / 1), &[frame.atom("skysudoku")?])?,
                format!("a fault in skysudoku: {error:#}"),
            ),
        };
        let context = frame.compound(functor!(c"context" / 2), &[caller, frame.atom(&message)?])?;
        frame.compound(functor!(c"error" / 2), &[formal, context])
    }
}

pub fn indicator<'frame>(
    frame: Frame<'frame>,
    name: &str,
    arity: usize,
) -> Result<Term<'frame>, Failed> {
    frame.compound(functor!(c"/" / 2), &[frame.atom(name)?, frame.integer(arity as u64)?])
}

pub fn without_panic<'frame, T>(body: impl FnOnce() -> Outcome<'frame, T>) -> Outcome<'frame, T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("panic");
        Err(anyhow::anyhow!("{text}").into())
    })
}
