//! The part of Prolog's C interface that we use, with its failures as results.
//!
//! The crate's own terms check the engine on each call, which makes a solution
//! cost 14 µs instead of 0.3. These are bare handles. All `unsafe` here rests on
//! one fact: a [`Term`] or a [`Prolog`] exists only within the foreign call that
//! `'call` names, on its thread, so the engine is active and the handle valid.
//! Results are compared with 0 because their type differs between versions.

use std::cmp::Ordering;
use std::ffi::{CStr, c_char, c_int};
use std::marker::PhantomData;
use std::ptr::null_mut;
use std::sync::OnceLock;

use swipl::fli::*;

use super::error::{Outcome, Stop};

macro_rules! fli {
    ($call:expr) => {
        // SAFETY: the engine is active and the handles are valid (see above).
        // Pointers are to locals or to borrowed data that outlive the call.
        unsafe { $call }
    };
}

/// A call that did not succeed has either failed or raised an exception, and
/// in both cases the predicate has only to return.
fn succeeded(result: impl Into<i64>) -> Outcome<'static, ()> {
    if result.into() != 0 { Ok(()) } else { Err(Stop::Fail) }
}

/// A name and an arity, looked up once.
pub struct Functor {
    name: &'static CStr,
    arity: usize,
    handles: OnceLock<(atom_t, functor_t)>,
}

impl Functor {
    pub const fn new(name: &'static CStr, arity: usize) -> Self {
        Self { name, arity, handles: OnceLock::new() }
    }

    fn handles(&self, _: Prolog) -> (atom_t, functor_t) {
        *self.handles.get_or_init(|| {
            let name = fli!(PL_new_atom(self.name.as_ptr()));
            (name, fli!(PL_new_functor_sz(name, self.arity)))
        })
    }
}

/// The `&'static Functor` with this name and arity. Arity 0 is an atom.
macro_rules! functor {
    ($name:literal / $arity:literal) => {{
        static FUNCTOR: $crate::prolog::term::Functor =
            $crate::prolog::term::Functor::new($name, $arity);
        &FUNCTOR
    }};
}
pub(super) use functor;

/// The right to make terms.
#[derive(Clone, Copy)]
pub struct Prolog<'call>(PhantomData<(&'call (), *const ())>);

#[derive(Clone, Copy)]
pub struct Term<'call> {
    handle: term_t,
    pub prolog: Prolog<'call>,
}

/// How a term ends after its list cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListKind {
    Proper,
    Partial,
    /// Cyclic, or ending in something else.
    Improper,
}

impl<'call> Prolog<'call> {
    /// # Safety
    /// Prolog has called this thread, and that call lasts for `'call`.
    pub unsafe fn calling() -> Self {
        Self(PhantomData)
    }

    /// # Safety
    /// `handle` is a term reference that is valid for `'call`.
    pub unsafe fn wrap(self, handle: term_t) -> Term<'call> {
        Term { handle, prolog: self }
    }

    pub fn has_exception(self) -> bool {
        fli!(pl_default_exception()) != 0
    }

    pub fn variable(self) -> Outcome<'call, Term<'call>> {
        match fli!(PL_new_term_ref()) {
            0 => Err(Stop::Fail),
            handle => Ok(Term { handle, prolog: self }),
        }
    }

    fn make<R: Into<i64>>(self, put: impl FnOnce(term_t) -> R) -> Outcome<'call, Term<'call>> {
        let term = self.variable()?;
        succeeded(put(term.handle))?;
        Ok(term)
    }

    pub fn integer(self, value: u64) -> Outcome<'call, Term<'call>> {
        self.make(|term| fli!(PL_unify_uint64(term, value)))
    }

    pub fn float(self, value: f64) -> Outcome<'call, Term<'call>> {
        self.make(|term| fli!(PL_put_float(term, value)))
    }

    pub fn atom(self, text: &str) -> Outcome<'call, Term<'call>> {
        self.textual(PL_ATOM, text)
    }

    pub fn string(self, text: &str) -> Outcome<'call, Term<'call>> {
        self.textual(PL_STRING, text)
    }

    fn textual(self, kind: u32, text: &str) -> Outcome<'call, Term<'call>> {
        let flags = (kind | REP_UTF8) as c_int;
        self.make(|term| fli!(PL_put_chars(term, flags, text.len(), text.as_ptr().cast())))
    }

    pub fn compound(
        self,
        functor: &Functor,
        arguments: &[Term<'call>],
    ) -> Outcome<'call, Term<'call>> {
        assert_eq!(functor.arity, arguments.len());
        let first = fli!(PL_new_term_refs(arguments.len() as _));
        succeeded(first != 0)?;
        for (handle, argument) in (first..).zip(arguments) {
            succeeded(fli!(PL_put_term(handle, argument.handle)))?;
        }
        self.make(|term| fli!(PL_cons_functor_v(term, functor.handles(self).1, first)))
    }

    pub fn list(self, items: &[Term<'call>]) -> Outcome<'call, Term<'call>> {
        let list = self.make(|term| fli!(PL_put_nil(term)))?;
        for item in items.iter().rev() {
            succeeded(fli!(PL_cons_list(list.handle, item.handle, list.handle)))?;
        }
        Ok(list)
    }

    /// A list of lists of small integers. Prolog builds each inner list in one
    /// call, as if it were a text.
    pub fn byte_lists<'a>(
        self,
        lists: impl DoubleEndedIterator<Item = &'a [u8]>,
    ) -> Outcome<'call, Term<'call>> {
        let (outer, inner) = (self.list(&[])?, self.variable()?);
        for bytes in lists.rev() {
            succeeded(fli!(PL_put_list_ncodes(inner.handle, bytes.len(), bytes.as_ptr().cast())))?;
            succeeded(fli!(PL_cons_list(outer.handle, inner.handle, outer.handle)))?;
        }
        Ok(outer)
    }

    /// Whether `unify` succeeds. If it fails, its bindings are undone.
    pub fn attempt(self, unify: impl FnOnce() -> Outcome<'call, ()>) -> Outcome<'call, bool> {
        let frame = fli!(PL_open_foreign_frame());
        succeeded(frame != 0)?;
        match unify() {
            Ok(()) => fli!(PL_close_foreign_frame(frame)),
            Err(Stop::Fail) if !self.has_exception() => {
                fli!(PL_discard_foreign_frame(frame));
                return Ok(false);
            }
            // The frame stays open, for the error may refer to its terms.
            Err(stop) => return Err(stop),
        }
        Ok(true)
    }

    /// The name of the module from which we were called.
    pub fn calling_module(self) -> Outcome<'call, Term<'call>> {
        self.make(|term| fli!(PL_put_atom(term, PL_module_name(PL_context()))))
    }
}

impl<'call> Term<'call> {
    pub fn is_variable(self) -> bool {
        fli!(PL_is_variable(self.handle)) != 0
    }

    pub fn has_attributes(self) -> bool {
        fli!(PL_is_attvar(self.handle)) != 0
    }

    pub fn is_compound(self) -> bool {
        fli!(PL_is_compound(self.handle)) != 0
    }

    pub fn is_nil(self) -> bool {
        fli!(PL_get_nil(self.handle)) != 0
    }

    pub fn is(self, functor: &Functor) -> bool {
        match functor.arity {
            0 => self.is_name_of(functor),
            _ => fli!(PL_is_functor(self.handle, functor.handles(self.prolog).1)) != 0,
        }
    }

    pub fn is_name_of(self, functor: &Functor) -> bool {
        let mut atom = 0;
        fli!(PL_get_atom(self.handle, &mut atom)) != 0 && atom == functor.handles(self.prolog).0
    }

    /// The value of an integer, or the nearest one if it is out of range.
    pub fn clamped_integer(self) -> Outcome<'call, Option<i64>> {
        // Asked first, because some versions read 1.0 as 1.
        if fli!(PL_is_integer(self.handle)) == 0 {
            return Ok(None);
        }
        let mut value = 0;
        if fli!(PL_get_int64(self.handle, &mut value)) == 0 {
            let is_negative = self.compare(self.prolog.integer(0)?).is_lt();
            value = if is_negative { i64::MIN } else { i64::MAX };
        }
        Ok(Some(value))
    }

    /// The standard order of terms.
    pub fn compare(self, other: Self) -> Ordering {
        fli!(PL_compare(self.handle, other.handle)).cmp(&0)
    }

    /// Argument `index`, from 1, of a compound.
    pub fn argument(self, index: usize) -> Outcome<'call, Self> {
        self.argument_into(index, self.prolog.variable()?)
    }

    /// As [`Self::argument`], reusing the handle of `slot`.
    pub fn argument_into(self, index: usize, slot: Self) -> Outcome<'call, Self> {
        succeeded(fli!(PL_get_arg_sz(index, self.handle, slot.handle)))?;
        Ok(slot)
    }

    /// Another handle for this term.
    pub fn alias(self) -> Outcome<'call, Self> {
        self.prolog.make(|term| fli!(PL_put_term(term, self.handle)))
    }

    pub fn list_kind(self) -> ListKind {
        let mut length = 0;
        match fli!(PL_skip_list(self.handle, 0, &mut length)) as u32 {
            PL_LIST => ListKind::Proper,
            PL_PARTIAL_LIST => ListKind::Partial,
            _ => ListKind::Improper,
        }
    }

    /// If this is a list cell, points `head` at its head and this handle at its tail.
    pub fn pop_into(self, head: Self) -> bool {
        fli!(PL_get_list(self.handle, head.handle, self.handle)) != 0
    }

    /// As `writeq/1` prints it. The term must not be compound.
    pub fn quoted(self) -> Option<String> {
        self.converted(CVT_WRITEQ)
    }

    /// The text of an atom or a string.
    pub fn text(self) -> Option<String> {
        self.converted(CVT_ATOM | CVT_STRING)
    }

    fn converted(self, how: u32) -> Option<String> {
        let (mut length, mut text) = (0, null_mut::<c_char>());
        let flags = how | BUF_DISCARDABLE | REP_UTF8;
        succeeded(fli!(PL_get_nchars(self.handle, &mut length, &mut text, flags))).ok()?;
        // SAFETY: Prolog has just given `length` bytes, which last until its next call.
        let bytes = unsafe { std::slice::from_raw_parts(text.cast::<u8>(), length) };
        Some(String::from_utf8_lossy(bytes).into_owned())
    }

    pub fn unify(self, other: Self) -> Outcome<'call, ()> {
        succeeded(fli!(PL_unify(self.handle, other.handle)))
    }

    /// Runs this goal once. Signals wait meanwhile, because a handler may end
    /// the thread, which must not happen below a frame of ours.
    pub fn call(self) -> Outcome<'call, ()> {
        let flags = (PL_Q_NODEBUG | PL_Q_PASS_EXCEPTION) as c_int;
        let sig_atomic = fli!(PL_predicate(c"sig_atomic".as_ptr(), 1, c"system".as_ptr()));
        succeeded(fli!(PL_call_predicate(null_mut(), flags, sig_atomic, self.handle)))
    }

    pub fn raise(self) {
        fli!(PL_raise_exception(self.handle));
    }
}
