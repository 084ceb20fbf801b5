//! Why a predicate stops short, and the ISO error term for it.

use super::term::{Prolog, Term, functor};

pub type Outcome<'call, T> = Result<T, Stop<'call>>;

pub enum Stop<'call> {
    /// Plain failure, unless Prolog has already raised an exception.
    Fail,
    /// The caller's mistake, with a sentence that names it.
    Error(Formal<'call>, String),
    /// Our mistake.
    Unexpected(anyhow::Error),
}

pub enum Formal<'call> {
    Instantiation,
    Type(&'static str, Term<'call>),
    Domain(&'static str, Term<'call>),
    /// The culprit is not between 1 and this number.
    Range(usize, Term<'call>),
    Representation(&'static str),
    Existence(&'static str, Term<'call>),
}

impl<'call> Formal<'call> {
    pub fn because(self, message: impl Into<String>) -> Stop<'call> {
        Stop::Error(self, message.into())
    }

    /// A type error, or an instantiation error if `culprit` is unbound.
    pub fn expected(kind: &'static str, culprit: Term<'call>) -> Self {
        if culprit.is_variable() { Self::Instantiation } else { Self::Type(kind, culprit) }
    }

    /// A domain error, or an instantiation error if `culprit` is unbound.
    pub fn unknown(domain: &'static str, culprit: Term<'call>) -> Self {
        if culprit.is_variable() { Self::Instantiation } else { Self::Domain(domain, culprit) }
    }

    fn term(self, prolog: Prolog<'call>) -> Outcome<'call, Term<'call>> {
        let atom = |text| prolog.atom(text);
        match self {
            Self::Instantiation => atom("instantiation_error"),
            Self::Type(kind, culprit) => {
                prolog.compound(functor!(c"type_error" / 2), &[atom(kind)?, culprit])
            }
            Self::Domain(domain, culprit) => {
                prolog.compound(functor!(c"domain_error" / 2), &[atom(domain)?, culprit])
            }
            Self::Range(most, culprit) => {
                let bounds = [prolog.integer(1)?, prolog.integer(most as u64)?];
                let range = prolog.compound(functor!(c"between" / 2), &bounds)?;
                prolog.compound(functor!(c"domain_error" / 2), &[range, culprit])
            }
            Self::Representation(limit) => {
                prolog.compound(functor!(c"representation_error" / 1), &[atom(limit)?])
            }
            Self::Existence(kind, culprit) => {
                prolog.compound(functor!(c"existence_error" / 2), &[atom(kind)?, culprit])
            }
        }
    }
}

impl From<anyhow::Error> for Stop<'_> {
    fn from(error: anyhow::Error) -> Self {
        Self::Unexpected(error)
    }
}

impl<'call> Stop<'call> {
    /// The term `error(Formal, context(Name/Arity, Message))`. Plain failure has none.
    pub fn term(
        self,
        prolog: Prolog<'call>,
        name: &str,
        arity: usize,
    ) -> Outcome<'call, Term<'call>> {
        let (formal, message) = match self {
            Self::Fail => return Err(self),
            Self::Error(formal, message) => (formal.term(prolog)?, message),
            Self::Unexpected(error) => {
                let formal =
                    prolog.compound(functor!(c"system_error" / 1), &[prolog.atom("skysudoku")?])?;
                (formal, format!("a fault in skysudoku: {error:#}"))
            }
        };
        let indicator = prolog
            .compound(functor!(c"/" / 2), &[prolog.atom(name)?, prolog.integer(arity as u64)?])?;
        let context =
            prolog.compound(functor!(c"context" / 2), &[indicator, prolog.atom(&message)?])?;
        prolog.compound(functor!(c"error" / 2), &[formal, context])
    }
}
