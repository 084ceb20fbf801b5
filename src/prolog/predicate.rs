//! Runs a resumable computation as a nondeterministic foreign predicate.
//!
//! This stands in for the crate's `nondet` macro, under which signals could only
//! be handled inside `catch_unwind`. A handler that calls `thread_exit/1` would
//! then abort the process. Here the computation pauses and returns, and signals
//! are handled from a frame that owns nothing.

use std::any::Any;
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::anyhow;
use swipl::fli::*;

use super::error::{Outcome, Stop};
use super::term::{Prolog, Term};

/// The modules of the public and of the private foreign predicates.
pub const MODULE: &str = "skysudoku";
pub const ENGINE_MODULE: &str = "skysudoku_engine";

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Progress {
    /// No answer yet: handle signals and resume.
    Paused,
    Answer,
    LastAnswer,
}

/// `Send`, because an engine may be resumed on another thread.
pub trait Predicate<const ARITY: usize>: Sized + Send {
    const MODULE: &'static str = MODULE;
    const NAME: &'static str;

    fn start<'call>(arguments: [Term<'call>; ARITY]) -> Outcome<'call, Self>;

    /// Must return within a few milliseconds.
    fn resume<'call>(&mut self, arguments: [Term<'call>; ARITY]) -> Outcome<'call, Progress>;
}

pub fn register<P: Predicate<ARITY>, const ARITY: usize>(_: Prolog) -> anyhow::Result<()> {
    const {
        assert!(
            size_of::<P>() > 0 && align_of::<P>() >= 4,
            "Prolog needs an aligned address to retry with"
        )
    };
    // SAFETY: `enter` follows the protocol of a nondeterministic predicate of this arity.
    let is_registered = unsafe {
        swipl::init::register_foreign_in_module(
            Some(P::MODULE),
            P::NAME,
            ARITY as u16,
            false,
            None,
            enter::<P, ARITY>,
        )
    };
    anyhow::ensure!(is_registered, "Prolog refused to define {}/{ARITY}", P::NAME);
    Ok(())
}

unsafe extern "C" fn enter<P: Predicate<ARITY>, const ARITY: usize>(
    first: term_t,
    _: c_int,
    control: control_t,
) -> isize {
    // SAFETY: Prolog calls this with the handles of ARITY arguments. After the
    // first call it passes the address given to `_PL_retry_address`: a box from
    // `start`, which is freed on each path that does not retry.
    unsafe {
        let stage = PL_foreign_control(control) as u32;
        let state = match stage {
            PL_FIRST_CALL => start::<P, ARITY>(first),
            _ => PL_foreign_context_address(control).cast::<P>(),
        };
        if state.is_null() {
            return 0;
        }
        let mut progress = if stage == PL_PRUNED { Progress::LastAnswer } else { Progress::Paused };
        while progress == Progress::Paused
            && PL_handle_signals() >= 0
            && resume(state, first, &mut progress)
        {}
        if progress == Progress::Answer {
            return _PL_retry_address(state.cast()) as isize;
        }
        free(state);
        isize::from(progress == Progress::LastAnswer)
    }
}

// These three are `extern "C"` and never inlined, so that they cannot unwind and
// `enter` needs no landing pad.

/// Returns null on failure or an exception.
#[inline(never)]
unsafe extern "C" fn start<P: Predicate<ARITY>, const ARITY: usize>(first: term_t) -> *mut P {
    // SAFETY: `first` comes from `enter`.
    let state = unsafe { guarded(P::NAME, first, P::start) };
    state.map_or(std::ptr::null_mut(), |state| Box::into_raw(Box::new(state)))
}

/// Returns false on failure or an exception.
#[inline(never)]
unsafe extern "C" fn resume<P: Predicate<ARITY>, const ARITY: usize>(
    state: *mut P,
    first: term_t,
    progress: &mut Progress,
) -> bool {
    // SAFETY: `first` and `state` come from `enter`, which alone holds the state.
    let result = unsafe { guarded(P::NAME, first, |arguments| (*state).resume(arguments)) };
    result.inspect(|&result| *progress = result).is_some()
}

#[inline(never)]
unsafe extern "C" fn free<P>(state: *mut P) {
    // SAFETY: `enter` passes the box from `start`, and does not use it again.
    let state = unsafe { Box::from_raw(state) };
    // The call is over, so there is nobody to report a panic to.
    let _ = catch_unwind(AssertUnwindSafe(|| drop(state)));
}

/// Runs `body`, and raises its error or its panic in Prolog.
///
/// # Safety
/// `first` is the first of `ARITY` argument handles of the current foreign call.
unsafe fn guarded<'call, T, const ARITY: usize>(
    name: &str,
    first: term_t,
    body: impl FnOnce([Term<'call>; ARITY]) -> Outcome<'call, T>,
) -> Option<T> {
    // SAFETY: the caller's promise.
    let (prolog, arguments) = unsafe {
        let prolog = Prolog::calling();
        (prolog, std::array::from_fn(|index| prolog.wrap(first + index)))
    };
    let stop = match without_panic(|| body(arguments)) {
        Ok(value) => return Some(value),
        Err(stop) => stop,
    };
    if let Ok(error) = stop.term(prolog, name, ARITY) {
        error.raise();
    }
    None
}

pub fn without_panic<'call, T>(body: impl FnOnce() -> Outcome<'call, T>) -> Outcome<'call, T> {
    catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|panic| Err(Stop::Unexpected(describe(&*panic))))
}

fn describe(panic: &(dyn Any + Send)) -> anyhow::Error {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    anyhow!("{}", text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("panic"))
}

#[cfg(test)]
mod tests;
