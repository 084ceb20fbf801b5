//! Reads, unifies and calls terms.

use std::cmp::Ordering;
use std::ffi::{c_char, c_int};
use std::ptr::null_mut;

use swipl::fli::*;

use super::{Failed, Frame, Functor, is_true, succeeded};

/// A term whose handle is valid for `'frame`. Every unsafe call below relies on that.
#[derive(Clone, Copy)]
pub struct Term<'frame> {
    pub(super) handle: term_t,
    pub frame: Frame<'frame>,
}

/// How a term ends after its list cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListKind {
    Proper,
    Partial,
    /// Cyclic, or ending in something else.
    Improper,
}

impl Term<'_> {
    /// `test` is one of Prolog's tests of a term's type.
    fn passes<R: Into<i64>>(self, test: unsafe extern "C" fn(term_t) -> R) -> bool {
        // SAFETY: such a test takes any term, and changes nothing.
        is_true(unsafe { test(self.handle) })
    }

    pub fn is_variable(self) -> bool {
        self.passes(PL_is_variable)
    }

    pub fn has_attributes(self) -> bool {
        self.passes(PL_is_attvar)
    }

    pub fn is_compound(self) -> bool {
        self.passes(PL_is_compound)
    }

    pub fn is_nil(self) -> bool {
        self.passes(PL_get_nil)
    }

    pub fn is(self, functor: &Functor) -> bool {
        // SAFETY: a functor's handle stays valid for ever.
        is_true(unsafe { PL_is_functor(self.handle, functor.handle(self.frame)) })
    }

    /// The handle of the name of an atom or a compound, and its arity.
    pub fn name_and_arity(self) -> Option<(usize, usize)> {
        let (mut atom, mut arity) = (0, 0);
        // SAFETY: it writes an atom's handle and an arity, to locals.
        succeeded(unsafe { PL_get_name_arity_sz(self.handle, &mut atom, &mut arity) }).ok()?;
        Some((atom, arity))
    }

    /// Whether this term has that name and arity. With arity 0 it must be an atom.
    pub fn is_named(self, name: &str, arity: usize) -> bool {
        let fits = |own: &(_, usize)| own.1 == arity && (arity > 0 || !self.is_compound());
        let (Some((atom, _)), mut length) = (self.name_and_arity().filter(fits), 0) else {
            return false;
        };
        // SAFETY: the term keeps its name alive. A name with wide characters gives null.
        let text = unsafe { PL_atom_nchars(atom, &mut length) }.cast::<u8>();
        // SAFETY: Prolog has just given `length` bytes, which last as long as the atom.
        !text.is_null() && unsafe { std::slice::from_raw_parts(text, length) } == name.as_bytes()
    }

    /// The value of an integer, clamped to the range of `i64`. `None` if this is no integer.
    pub fn clamped_integer(self) -> Result<Option<i64>, Failed> {
        // The type is tested first, because some versions read 1.0 as 1.
        if !self.passes(PL_is_integer) {
            return Ok(None);
        }
        let mut value = 0;
        // SAFETY: it writes 64 bits, to a local.
        if !is_true(unsafe { PL_get_int64(self.handle, &mut value) }) {
            let is_negative = self.compare(self.frame.integer(0)?).is_lt();
            value = if is_negative { i64::MIN } else { i64::MAX };
        }
        Ok(Some(value))
    }

    /// The standard order of terms.
    pub fn compare(self, other: Self) -> Ordering {
        // SAFETY: it takes any two terms, cyclic ones too.
        unsafe { PL_compare(self.handle, other.handle) }.cmp(&0)
    }

    /// Argument `index`, from 1. Fails if there is none.
    pub fn argument(self, index: usize) -> Result<Self, Failed> {
        self.argument_into(index, self.frame.variable()?)
    }

    /// As [`Self::argument`], reusing the handle of `slot`.
    pub fn argument_into(self, index: usize, slot: Self) -> Result<Self, Failed> {
        // SAFETY: this form checks the type of the term, and the index.
        succeeded(unsafe { PL_get_arg_sz(index, self.handle, slot.handle) }).map(|()| slot)
    }

    /// Another handle for this term.
    pub fn alias(self) -> Result<Self, Failed> {
        // SAFETY: the new handle is in a frame no older than this one's.
        self.frame.make(|term| unsafe { PL_put_term(term, self.handle) })
    }

    pub fn list_kind(self) -> ListKind {
        let mut length = 0;
        // SAFETY: it ends on cyclic lists too, takes 0 for no tail, and writes to a local.
        match unsafe { PL_skip_list(self.handle, 0, &mut length) } as u32 {
            PL_LIST => ListKind::Proper,
            PL_PARTIAL_LIST => ListKind::Partial,
            _ => ListKind::Improper,
        }
    }

    /// If this is a list cell, points `head` at its head and this handle at its tail.
    pub fn pop_into(self, head: Self) -> bool {
        // SAFETY: Prolog reads the list before it writes the tail, so they may be one handle.
        is_true(unsafe { PL_get_list(self.handle, head.handle, self.handle) })
    }

    /// The items of a proper list. Fails on any other term.
    pub fn items(self) -> Result<Vec<Self>, Failed> {
        succeeded(self.list_kind() == ListKind::Proper)?;
        let (rest, head) = (self.alias()?, self.frame.variable()?);
        std::iter::from_fn(|| rest.pop_into(head).then(|| head.alias())).collect()
    }

    /// What `read` makes of each item of a proper list.
    pub fn each<T, E: From<Failed>>(
        self,
        read: impl Fn(Self) -> Result<T, E>,
    ) -> Result<Vec<T>, E> {
        self.items()?.into_iter().map(read).collect()
    }

    /// The term as `writeq/1` prints it. The term must not be compound.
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
        // SAFETY: it writes a length and a pointer, to locals.
        succeeded(unsafe { PL_get_nchars(self.handle, &mut length, &mut text, flags) }).ok()?;
        // SAFETY: Prolog has just given `length` bytes, which last until its next call.
        let bytes = unsafe { std::slice::from_raw_parts(text.cast::<u8>(), length) };
        Some(String::from_utf8_lossy(bytes).into_owned())
    }

    /// After a failure, some bindings may stay until the frame is discarded.
    pub fn unify(self, other: Self) -> Result<(), Failed> {
        // SAFETY: it takes any two terms, and runs no Prolog code: wakeups wait for our return.
        succeeded(unsafe { PL_unify(self.handle, other.handle) })
    }

    /// Whether the terms unify. This binds nothing, and ignores attributes.
    pub fn can_unify(self, other: Self) -> Result<bool, Failed> {
        // SAFETY: the engine is active, and the frame is left again below.
        let inner = unsafe { PL_open_foreign_frame() };
        succeeded(inner != 0)?;
        let unifies = self.unify(other).is_ok();
        if self.frame.has_exception() {
            // SAFETY: it is the newest frame. Closing keeps the exception's term.
            unsafe { PL_close_foreign_frame(inner) };
            return Err(Failed);
        }
        // SAFETY: it is the newest frame, and no handle was made in it.
        unsafe { PL_discard_foreign_frame(inner) };
        Ok(unifies)
    }

    /// Runs a short goal once. Signals wait meanwhile, because a handler may end the thread, which
    /// must not happen while our Rust functions are on the stack.
    pub fn call(self) -> Result<(), Failed> {
        // SAFETY: both names end in a zero byte.
        let sig_atomic = unsafe { PL_predicate(c"sig_atomic".as_ptr(), 1, c"system".as_ptr()) };
        let flags = (PL_Q_NODEBUG | PL_Q_PASS_EXCEPTION) as c_int;
        // SAFETY: the predicate has one argument, and an exception is passed on, not thrown.
        succeeded(unsafe { PL_call_predicate(null_mut(), flags, sig_atomic, self.handle) })
    }

    pub fn raise(self) {
        // SAFETY: it records a copy of the term, and returns.
        unsafe { PL_raise_exception(self.handle) };
    }
}
