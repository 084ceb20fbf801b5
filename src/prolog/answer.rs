//! The answers to the questions of `ask_/5`.

use super::error::Outcome;
use super::ffi::{Frame, Term};
use super::job::{Job, Mailbox};
use super::{options, pattern};
use crate::model::Model;

/// An answer is a closure that builds its term, because a task cannot hold terms across a pause.
pub type Answer =
    Box<dyn for<'frame> FnOnce(Frame<'frame>) -> Outcome<'frame, Term<'frame>> + Send>;

pub fn answer(
    write: impl for<'frame> FnOnce(Frame<'frame>) -> Outcome<'frame, Term<'frame>> + Send + 'static,
) -> Option<Answer> {
    Some(Box::new(write))
}

/// A job that does `work` on the solutions of `model` that unify with the option `rows/1`.
pub fn on_rows<'frame, F: Future<Output = Option<Answer>> + Send + 'static>(
    mut model: Model,
    options: Term<'frame>,
    work: impl FnOnce(Model, Mailbox<Answer>) -> F + Send + 'static,
) -> Outcome<'frame, Job<Answer>> {
    let has_attributes = match options::find(options, "rows")? {
        Some(rows) => pattern::narrow(&mut model, rows)?,
        None => false,
    };
    Ok(Job::with_rows((model.side(), model.heights()), has_attributes, |mut mailbox| async move {
        work(mailbox.constrain(model, false).await, mailbox).await
    }))
}
