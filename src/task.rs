//! Long computations that their caller resumes, and may stop at any pause.
//!
//! Tasks are `async` functions only so that the compiler writes their state machines. There is no
//! executor, and nothing to wake.

use std::pin::Pin;
use std::sync::Mutex;
use std::task::{Context, Poll, Waker};

pub struct Task<T>(Pin<Box<dyn Future<Output = T> + Send>>);

impl<T> Task<T> {
    pub fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// Runs up to the next [`pause`] or to the result. A finished task must not be resumed.
    pub fn resume(&mut self) -> Poll<T> {
        self.0.as_mut().poll(&mut Context::from_waker(Waker::noop()))
    }
}

/// Returns to the caller of [`Task::resume`]. A task does so every few milliseconds.
pub async fn pause() {
    let mut has_paused = false;
    let once = |_: &mut Context| match std::mem::replace(&mut has_paused, true) {
        false => Poll::Pending,
        true => Poll::Ready(()),
    };
    std::future::poll_fn(once).await
}

/// A place where a task and its caller leave a value for each other.
pub struct Slot<T>(Mutex<Option<T>>);

impl<T> Slot<T> {
    pub fn put(&self, value: T) {
        *self.0.lock().unwrap() = Some(value);
    }

    pub fn take(&self) -> Option<T> {
        self.0.lock().unwrap().take()
    }
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}
