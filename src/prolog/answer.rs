//! The answers to the questions of `ask_/5`.

use super::error::Outcome;
use super::ffi::{Frame, Term};
use super::job::{Job, Mailbox, Work};
use super::write::{ToTerm, Written};
use super::{options, pattern};
use crate::model::Model;
use crate::user_constraints;

/// An answer is a closure that builds its term, because a task cannot hold terms across a pause.
pub type Answer = Box<dyn for<'frame> FnOnce(Frame<'frame>) -> Written<'frame> + Send>;

pub fn answer(value: impl for<'frame> ToTerm<'frame> + Send + 'static) -> Option<Answer> {
    answer_by(|frame| frame.term(value))
}

pub fn answer_by(write: impl FnOnce(Frame<'_>) -> Written<'_> + Send + 'static) -> Option<Answer> {
    Some(Box::new(write))
}

/// A job that does `work` on the solutions of `model` that unify with the option `rows/1`.
pub fn on_rows<'frame, F: Work<Answer>>(
    mut model: Model,
    options: Term<'frame>,
    work: impl FnOnce(Model, Mailbox<Answer>) -> F + Send + 'static,
) -> Outcome<'frame, Job<Answer>> {
    let rows = options::find(options, "rows")?;
    let has_attributes = rows.map_or(Ok(false), |rows| pattern::narrow(&mut model, rows))?;
    Ok(Job::on_grid((model.side(), model.heights()), move |mut mailbox| async move {
        if has_attributes {
            user_constraints::post(&mut model, false, &mut mailbox.caller).await;
        }
        work(model, mailbox).await
    }))
}
