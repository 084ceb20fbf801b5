//! A job is a task that a foreign predicate resumes. At each pause, Prolog answers any request.

use std::sync::Arc;
use std::task::Poll;

use anyhow::Context;

use super::error::{Outcome, Stop};
use super::ffi::{Frame, Resumed, Resumption, Term};
use super::write::{List, ToTerm, Written};
use super::{goals, read, write};
use crate::analysis::{Caller, Request};
use crate::model::Domain;
use crate::puzzle::Heights;
use crate::solver::Consultation;
use crate::task::{Slot, Task, pause};

/// A task's side of its [`Job`].
pub struct Mailbox<A> {
    pub caller: Caller,
    answer: Arc<Slot<Option<A>>>,
}

impl<A> Mailbox<A> {
    /// Gives an answer that may not be the last, in the same form as the task's result.
    pub async fn offer(&self, answer: Option<A>) {
        self.answer.put(answer);
        pause().await;
    }
}

/// The future of a job's work. Its result is the last answer.
pub trait Work<A>: Future<Output = Option<A>> + Send + 'static {}

impl<A, F: Future<Output = Option<A>> + Send + 'static> Work<A> for F {}

pub struct Job<A> {
    task: Task<Option<A>>,
    pub caller: Caller,
    answer: Arc<Slot<Option<A>>>,
    /// The side and the heights of the grid. They matter only if the task makes requests.
    size: (usize, Heights),
}

impl<A> Job<A> {
    pub fn new<F: Work<A>>(work: impl FnOnce(Mailbox<A>) -> F) -> Self {
        Self::on_grid((0, Heights { lowest: 1, tallest: 1 }), work)
    }

    pub fn on_grid<F: Work<A>>(size: (usize, Heights), work: impl FnOnce(Mailbox<A>) -> F) -> Self {
        let (caller, answer) = (Caller::default(), Arc::default());
        let task = Task::new(work(Mailbox { caller: caller.clone(), answer: Arc::clone(&answer) }));
        Self { task, caller, answer, size }
    }

    /// Runs the task to its next pause, and returns its answer too if it has one. `input` gives the
    /// Prolog term for "rows" or "true_clues".
    pub fn resume<'frame>(
        &mut self,
        frame: Frame<'frame>,
        input: impl FnOnce(&str) -> Written<'frame>,
    ) -> Outcome<'frame, (Resumed<'frame>, Option<A>)> {
        if let Poll::Ready(last) = self.task.resume() {
            return Ok((Resumed::LastAnswer, Some(last.ok_or(Stop::Fail)?)));
        } else if let Some(offered @ Some(_)) = self.answer.take() {
            return Ok((Resumed::Answer, offered));
        }
        let Some(request) = self.caller.request.take() else { return Ok((Resumed::Paused, None)) };
        let ((side, heights), result) = (self.size, frame.variable()?);
        let call = match request {
            Request::Store => call_store(frame, ("read_store", input("rows")?, side, result)),
            Request::Confirm(grid) => call_store(frame, ("confirm", input("rows")?, grid)),
            Request::TrueClues(grid, seed) => {
                call_store(frame, ("true_clues", input("true_clues")?, grid, seed, result))
            }
            Request::Narrow(Consultation { cells, auxiliaries }) => {
                let domains = Vec::from_iter(cells.iter().map(|each| each.values));
                let domains = write::domains(heights, &domains);
                let (rows, cells) = (input("rows")?, List(cells.iter().map(|each| each.variable)));
                call_store(frame, ("narrow", rows, side, cells, domains, auxiliaries, result))
            }
        };
        Ok((call?, None))
    }

    /// Passes the result of a successful goal to the task. Goals not from `store.pl` are ignored.
    pub fn accept<'frame>(&mut self, goal: Term<'frame>) -> Outcome<'frame, ()> {
        let (inner, reply, (side, heights)) = (goal.argument(2)?, &self.caller.reply, self.size);
        if inner.is_named("read_store", 3) {
            reply.put(Box::new(goals::store(inner.argument(3)?)?));
        } else if inner.is_named("confirm", 2) {
            reply.put(Box::new(()));
        } else if inner.is_named("true_clues", 4) {
            let reading = || read::Reading { side, heights, shape: None, has_labels: true };
            reply.put(Box::new(inner.argument(4)?.each(|list| read::clues(list, reading()))?));
        } else if inner.is_named("narrow", 6) {
            reply.put(Box::new(inner.argument(6)?.each(|list| domain(heights, list))?));
        }
        Ok(())
    }
}

pub fn call_store<'frame>(frame: Frame<'frame>, goal: impl ToTerm<'frame>) -> Resumption<'frame> {
    frame.term((":", "skysudoku_store", goal)).map(Resumed::Call)
}

fn domain(heights: Heights, list: Term<'_>) -> Outcome<'_, Domain> {
    list.items()?.into_iter().try_fold(0, |domain, height| {
        Ok(domain | heights.only(height.clamped_integer()?.context("a height was expected")?))
    })
}
