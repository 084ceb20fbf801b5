//! The reasons why a predicate stops without an answer, and their ISO error terms.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::ffi::{Failed, Frame, Term};
use super::write::Written;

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

    pub fn expected(kind: &'static str, culprit: Term<'frame>) -> Self {
        if culprit.is_variable() { Self::Instantiation } else { Self::Type(kind, culprit) }
    }

    pub fn unknown(domain: &'static str, culprit: Term<'frame>) -> Self {
        if culprit.is_variable() { Self::Instantiation } else { Self::Domain(domain, culprit) }
    }

    fn term(self, frame: Frame<'frame>) -> Written<'frame> {
        match self {
            Self::Instantiation => frame.term("instantiation_error"),
            Self::Type(kind, culprit) => frame.term(("type_error", kind, culprit)),
            Self::Domain(domain, culprit) => frame.term(("domain_error", domain, culprit)),
            Self::Range([least, most], culprit) => {
                frame.term(("domain_error", ("between", least, most), culprit))
            }
            Self::Representation(limit) => frame.term(("representation_error", limit)),
            Self::Resource(resource) => frame.term(("resource_error", resource)),
            Self::Existence(kind, culprit) => frame.term(("existence_error", kind, culprit)),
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
    pub fn term(self, caller: Term<'frame>) -> Written<'frame> {
        let frame = caller.frame;
        let error =
            |formal, message: &str| frame.term(("error", formal, ("context", caller, message)));
        let system = || frame.term(("system_error", "skysudoku"));
        let fault = |why: &str| error(system()?, &format!("a fault in skysudoku: {why}"));
        match self {
            Self::Fail => Err(Self::Fail),
            Self::Error(formal, message) => error(formal.term(frame)?, &message),
            Self::Malformed(formal) => error(formal.term(frame)?, "this is no puzzle"),
            Self::Uncompiled => fault("a clue was not compiled"),
            Self::Unexpected(cause) => fault(&format!("{cause:#}")),
        }
    }
}

pub fn without_panic<'frame, T>(body: impl FnOnce() -> Outcome<'frame, T>) -> Outcome<'frame, T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("panic");
        Err(anyhow::anyhow!("{text}").into())
    })
}
