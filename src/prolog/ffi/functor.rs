//! Functors for reading terms quickly. Their handles are looked up once and then cached.

use std::ffi::CStr;
use std::sync::OnceLock;

use swipl::fli::{PL_new_atom, PL_new_functor_sz, functor_t};

use super::Frame;

pub struct Functor {
    name: &'static CStr,
    arity: usize,
    handle: OnceLock<functor_t>,
}

impl Functor {
    pub const fn new(name: &'static CStr, arity: usize) -> Self {
        Self { name, arity, handle: OnceLock::new() }
    }

    pub(super) fn handle(&self, _: Frame) -> functor_t {
        *self.handle.get_or_init(|| {
            // SAFETY: the name ends in a zero byte, and a frame shows that Prolog is running.
            let name = unsafe { PL_new_atom(self.name.as_ptr()) };
            // SAFETY: the atom is never unregistered, so it stays valid for ever.
            unsafe { PL_new_functor_sz(name, self.arity) }
        })
    }
}

/// The `&'static Functor` with this name and arity.
macro_rules! functor {
    ($name:literal / $arity:literal) => {{
        static FUNCTOR: $crate::prolog::ffi::Functor =
            $crate::prolog::ffi::Functor::new($name, $arity);
        &FUNCTOR
    }};
}
pub(in crate::prolog) use functor;
