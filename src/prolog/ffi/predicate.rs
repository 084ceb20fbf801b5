//! Runs a resumable computation as a nondeterministic foreign predicate.
//!
//! This module replaces the `swipl` crate's `nondet` macro, under which signals could only be
//! handled inside `catch_unwind`. A handler that calls `thread_exit/1` would then abort the
//! process. Here the computation pauses and returns. Signals are handled, and the goals that the
//! computation asks for are run, from a function that owns nothing and so has nothing to unwind.

use std::ffi::{c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;

use swipl::fli::*;

use super::{Frame, Term, calls, is_true};
use crate::prolog::error::{Outcome, Stop, without_panic};

/// The modules of the public and of the private foreign predicates.
pub const MODULE: &str = "skysudoku";
pub const ENGINE_MODULE: &str = "skysudoku_engine";

pub enum Resumed<'frame> {
    /// No answer yet. Bindings are undone.
    Paused,
    /// Run the goal once, and pass it to [`Predicate::accept`] if it succeeds.
    Call(Term<'frame>),
    Answer,
    LastAnswer,
}

pub type Resumption<'frame> = Outcome<'frame, Resumed<'frame>>;

/// The state of one call. It is `Send` because a Prolog engine may be resumed on another thread.
pub trait Predicate<const ARITY: usize>: Sized + Send + 'static {
    const MODULE: &'static str = ENGINE_MODULE;
    const NAME: &'static str;
    /// Whether the first argument is the predicate that errors should name, in place of this one.
    const HAS_CALLER: bool = false;

    /// The predicate indicator that goes into the context of errors.
    fn caller(arguments: [Term<'_>; ARITY]) -> Outcome<'_, Term<'_>> {
        let first = arguments[0];
        if Self::HAS_CALLER { Ok(first) } else { first.frame.term(("/", Self::NAME, ARITY)) }
    }

    fn start<'frame>(arguments: [Term<'frame>; ARITY]) -> Outcome<'frame, Self>;

    /// Must return within a few milliseconds.
    fn resume<'frame>(&mut self, arguments: [Term<'frame>; ARITY]) -> Resumption<'frame>;

    /// Receives the goal of a [`Resumed::Call`] that succeeded. Its bindings are undone afterwards.
    fn accept<'frame>(&mut self, _: [Term<'frame>; ARITY], _: Term<'frame>) -> Outcome<'frame, ()> {
        Ok(())
    }
}

pub fn register<P: Predicate<ARITY>, const ARITY: usize>(_: Frame) -> anyhow::Result<()> {
    const { assert!(size_of::<P>() > 0 && align_of::<P>() >= 4, "a retry needs aligned state") };
    // Defining the predicate again would free the code that its open calls return to.
    if calls::predicates_in_use().contains(&(P::MODULE, P::NAME, ARITY)) {
        return Ok(());
    }
    let (module, name, function) = (Some(P::MODULE), P::NAME, enter::<P, ARITY>);
    // SAFETY: `enter` follows the protocol of a nondeterministic predicate of this arity.
    let is_registered = unsafe {
        swipl::init::register_foreign_in_module(module, name, ARITY as u16, false, None, function)
    };
    anyhow::ensure!(is_registered, "Prolog refused to define {name}/{ARITY}");
    Ok(())
}

/// [`Resumed`] without its term, plus `Failed` for a call that fails or raises an exception.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Status {
    Paused,
    Call,
    Answer,
    LastAnswer,
    Failed,
}

unsafe extern "C" fn enter<P: Predicate<ARITY>, const ARITY: usize>(
    first: term_t,
    _: c_int,
    control: control_t,
) -> isize {
    // SAFETY: `control` is that of this call.
    let stage = unsafe { PL_foreign_control(control) } as u32;
    let state = match stage {
        // SAFETY: Prolog passes the handles of ARITY arguments, in a frame of their own.
        PL_FIRST_CALL => unsafe { start::<P, ARITY>(first) },
        // SAFETY: after the first call this is the address that was given to retry with.
        _ => unsafe { PL_foreign_context_address(control).cast::<P>() },
    };
    if state.is_null() {
        return 0;
    }
    let mut status = if stage == PL_PRUNED { Status::LastAnswer } else { Status::Paused };
    // SAFETY: a signal handler may end the thread, but there is nothing here to unwind.
    while status == Status::Paused && unsafe { PL_handle_signals() } >= 0 {
        // SAFETY: the state is a box from `start`, which no other call holds.
        status = unsafe { step(state, first) };
    }
    if status == Status::Answer {
        // SAFETY: the address is aligned, and Prolog passes it back on a redo or a cut.
        return unsafe { _PL_retry_address(state.cast()) } as isize;
    }
    calls::close(state.cast());
    isize::from(status == Status::LastAnswer)
}

/// Resumes once, in a frame of its own.
///
/// # Safety
/// `state` and `first` come from `enter`.
#[inline(always)]
unsafe fn step<P: Predicate<ARITY>, const ARITY: usize>(state: *mut P, first: term_t) -> Status {
    // SAFETY: the engine is active, and the frame is left again below.
    let (frame, mut goal) = (unsafe { PL_open_foreign_frame() }, 0);
    if frame == 0 {
        return Status::Failed;
    }
    // SAFETY: `state` and `first` come from `enter`, and the frame is open.
    let mut status = unsafe { resume(state, first, &mut goal) };
    if status == Status::Call {
        let flags = (PL_Q_NODEBUG | PL_Q_PASS_EXCEPTION) as c_int;
        // SAFETY: call/1 takes the one handle. If it ends the thread, nothing here needs unwinding.
        let holds = unsafe {
            let call = PL_predicate(c"call".as_ptr(), 1, c"system".as_ptr());
            is_true(PL_call_predicate(null_mut(), flags, call, goal))
        };
        // SAFETY: `state` and `first` come from `enter`, and `goal` was made in the open frame.
        status = unsafe { accept(state, first, goal, holds) };
    }
    match status {
        // SAFETY: it is the newest frame, and its terms ended with `resume` and `accept`.
        Status::Paused => unsafe { PL_discard_foreign_frame(frame) },
        // SAFETY: it is the newest frame. Closing keeps the answer, or the exception.
        _ => unsafe { PL_close_foreign_frame(frame) },
    }
    status
}

// The next four functions are `extern "C"` and never inlined, so that they cannot unwind and
// `enter` needs no landing pad.

/// Returns null on failure or an exception.
#[inline(never)]
unsafe extern "C" fn start<P: Predicate<ARITY>, const ARITY: usize>(first: term_t) -> *mut P {
    // SAFETY: `first` comes from `enter`.
    let state = unsafe { guarded::<P, ARITY, _>(first, |arguments| P::start(arguments)) };
    state.map_or(null_mut(), |state| {
        let state = Box::into_raw(Box::new(state));
        // SAFETY: `enter` does not use the state after closing the call, or after its thread exits.
        unsafe { calls::open((P::MODULE, P::NAME, ARITY), state.cast(), free::<P>) };
        state
    })
}

#[inline(never)]
unsafe extern "C" fn resume<P: Predicate<ARITY>, const ARITY: usize>(
    state: *mut P,
    first: term_t,
    goal: &mut term_t,
) -> Status {
    // SAFETY: `first` and `state` come from `enter`, which alone holds the state.
    let status = unsafe {
        guarded::<P, ARITY, _>(first, |arguments| {
            Ok(match (*state).resume(arguments)? {
                Resumed::Paused => Status::Paused,
                Resumed::Answer => Status::Answer,
                Resumed::LastAnswer => Status::LastAnswer,
                Resumed::Call(term) => {
                    *goal = term.handle;
                    Status::Call
                }
            })
        })
    };
    status.unwrap_or(Status::Failed)
}

#[inline(never)]
unsafe extern "C" fn accept<P: Predicate<ARITY>, const ARITY: usize>(
    state: *mut P,
    first: term_t,
    goal: term_t,
    holds: bool,
) -> Status {
    // SAFETY: as for `resume`, and `goal` is a handle of the open frame.
    let status = unsafe {
        guarded::<P, ARITY, _>(first, |arguments| match arguments[0].frame {
            frame if holds => {
                (*state).accept(arguments, Term { handle: goal, frame }).map(|()| Status::Paused)
            }
            frame => Ok(if frame.has_exception() { Status::Failed } else { Status::Paused }),
        })
    };
    status.unwrap_or(Status::Failed)
}

#[inline(never)]
unsafe extern "C" fn free<P>(state: *mut c_void) {
    // SAFETY: it is the box from `start`, which nothing uses again.
    let state = unsafe { Box::from_raw(state.cast::<P>()) };
    // The call is over, so there is nobody to report a panic to.
    let _ = catch_unwind(AssertUnwindSafe(|| drop(state)));
}

/// Runs `body`, and raises its error or its panic in Prolog.
///
/// # Safety
/// `first` is the first of `ARITY` argument handles of the current foreign call.
unsafe fn guarded<P: Predicate<ARITY>, const ARITY: usize, T>(
    first: term_t,
    body: impl for<'frame> FnOnce([Term<'frame>; ARITY]) -> Outcome<'frame, T>,
) -> Option<T> {
    let run = |frame: Frame| {
        let arguments = std::array::from_fn(|index| Term { handle: first + index, frame });
        let raise = |stop| {
            P::caller(arguments).and_then(|caller| Stop::term(stop, caller)).map(Term::raise)
        };
        without_panic(|| body(arguments)).map_err(raise).ok()
    };
    // SAFETY: a foreign call has an open frame until it returns.
    unsafe { Frame::within(run) }
}
