//! Makes terms.

use std::ffi::c_int;
use std::marker::PhantomData;

use swipl::fli::*;

use super::{Failed, Term, succeeded};

/// Proof that a foreign frame is open, so that terms can be made. The type is invariant in
/// `'frame`, and cannot leave its thread.
#[derive(Clone, Copy)]
pub struct Frame<'frame>(PhantomData<*mut &'frame ()>);

type Made<'frame> = Result<Term<'frame>, Failed>;

impl<'frame> Frame<'frame> {
    /// # Safety
    /// This thread has an open foreign frame, which stays open until `body` returns.
    pub(super) unsafe fn within<T>(body: impl for<'open> FnOnce(Frame<'open>) -> T) -> T {
        body(Frame(PhantomData))
    }

    pub fn has_exception(self) -> bool {
        // SAFETY: it only reads the state of this thread's engine, which is active.
        unsafe { pl_default_exception() != 0 }
    }

    pub fn variable(self) -> Made<'frame> {
        // SAFETY: there is an open frame to hold the handle.
        let handle = unsafe { PL_new_term_ref() };
        succeeded(handle != 0).map(|()| Term { handle, frame: self })
    }

    /// Makes a term by calling `put` on the handle of a new variable.
    pub(super) fn make<R: Into<i64>>(self, put: impl FnOnce(term_t) -> R) -> Made<'frame> {
        let term = self.variable()?;
        succeeded(put(term.handle)).map(|()| term)
    }

    pub fn integer(self, value: u64) -> Made<'frame> {
        // SAFETY: the handle is new, and Prolog can hold any value.
        self.make(|term| unsafe { PL_unify_uint64(term, value) })
    }

    pub fn float(self, value: f64) -> Made<'frame> {
        // SAFETY: the handle is new, and a value that Prolog refuses is only an error.
        self.make(|term| unsafe { PL_put_float(term, value) })
    }

    pub fn atom(self, text: &str) -> Made<'frame> {
        self.textual(PL_ATOM, text)
    }

    pub fn string(self, text: &str) -> Made<'frame> {
        self.textual(PL_STRING, text)
    }

    fn textual(self, kind: u32, text: &str) -> Made<'frame> {
        let flags = (kind | REP_UTF8) as c_int;
        // SAFETY: the text is UTF-8 of that length, and Prolog copies it.
        self.make(|term| unsafe { PL_put_chars(term, flags, text.len(), text.as_ptr().cast()) })
    }

    /// `name` must be ASCII.
    pub fn compound(self, name: &str, arguments: &[Term<'frame>]) -> Made<'frame> {
        // SAFETY: there is an open frame to hold the handles.
        let first = unsafe { PL_new_term_refs(arguments.len() as _) };
        succeeded(first != 0)?;
        for (handle, argument) in (first..).zip(arguments) {
            // SAFETY: `handle` is one of those just made.
            succeeded(unsafe { PL_put_term(handle, argument.handle) })?;
        }
        // SAFETY: Prolog copies the name, and a functor keeps its atom alive for ever.
        let functor = unsafe {
            let atom = PL_new_atom_nchars(name.len(), name.as_ptr().cast());
            let functor = PL_new_functor_sz(atom, arguments.len());
            PL_unregister_atom(atom);
            functor
        };
        // SAFETY: as many handles follow `first` as the functor has arguments.
        self.make(|term| unsafe { PL_cons_functor_v(term, functor, first) })
    }

    pub fn list<E: From<Failed>>(
        self,
        items: impl DoubleEndedIterator<Item = Result<Term<'frame>, E>>,
    ) -> Result<Term<'frame>, E> {
        // SAFETY: the handle is new.
        let list = self.make(|term| unsafe { PL_put_nil(term) })?;
        for item in items.rev() {
            let head = item?;
            // SAFETY: Prolog reads the tail before it writes the list, so they may be one handle.
            succeeded(unsafe { PL_cons_list(list.handle, head.handle, list.handle) })?;
        }
        Ok(list)
    }

    /// A list of lists of small integers. Prolog builds each inner list in one call, like a text.
    pub fn byte_lists<'a>(self, lists: impl DoubleEndedIterator<Item = &'a [u8]>) -> Made<'frame> {
        let inner = self.variable()?;
        self.list(lists.map(|bytes| {
            // SAFETY: there are that many bytes, and Prolog copies them.
            let put =
                unsafe { PL_put_list_ncodes(inner.handle, bytes.len(), bytes.as_ptr().cast()) };
            succeeded(put).map(|()| inner)
        }))
    }

    /// The name of the module from which we were called.
    pub fn calling_module(self) -> Made<'frame> {
        // SAFETY: within a call from Prolog there is a context module, and it has a name.
        self.make(|term| unsafe { PL_put_atom(term, PL_module_name(PL_context())) })
    }
}
