//! The part of Prolog's C interface that we use, with its failures turned into `Result`s.
//!
//! The terms of the `swipl` crate check the Prolog engine on each call, which makes a solution cost
//! 14 µs instead of 0.3. Our terms are bare handles, kept valid by the lifetime `'frame`, which
//! stands for one foreign frame on the calling thread. Safe code is given a lifetime that it cannot
//! name, and cannot open a frame of its own to make terms in, so no [`Term`] outlives its frame.

mod calls;
mod entry;
mod frame;
mod functor;
mod opaque;
mod predicate;
mod term;
#[cfg(test)]
mod tests;

pub use calls::predicates_in_use;
pub use frame::Frame;
pub use functor::Functor;
pub(super) use functor::functor;
pub use predicate::{ENGINE_MODULE, MODULE, Predicate, Resumed, Resumption, register};
pub use term::{ListKind, Term};

/// Prolog has failed or raised an exception. In both cases the predicate just has to return.
pub struct Failed;

/// Reads only the lowest byte, because the truth values of Prolog's C functions changed from `int` to
/// `bool` in 9.3.11. They are always 0 or 1, so one build serves the versions on both sides.
fn is_true(result: impl Into<i64>) -> bool {
    result.into() as u8 != 0
}

fn succeeded(result: impl Into<i64>) -> Result<(), Failed> {
    if is_true(result) { Ok(()) } else { Err(Failed) }
}
