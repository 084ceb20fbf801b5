//! A job is a task that a foreign predicate resumes. At each pause, Prolog answers any request.

use std::task::Poll;

use anyhow::Context;

use super::error::{Outcome, Stop};
use super::ffi::{Frame, Resumed, Resumption, Term};
use super::write::{List, ToTerm, Written};
use super::{goals, read, write};
use crate::analysis::{Caller, Request};
use crate::model::{Domain, Model};
use crate::puzzle::Heights;
use crate::solver::Consultation;
use crate::task::{Slot, Task, pause};
use crate::user_constraints::{self, Goal};

/// The user constraints: the goals of clpfd and `dif/2`, and which variables are constrained by
/// goals that the engine does not read, such as `freeze/2`.
struct Store {
    goals: Vec<Goal>,
    others: Others,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Others {
    Nothing,
    Cells,
    Auxiliaries,
}

const OTHERS: [(Others, &str); 3] =
    [(Others::Nothing, "nothing"), (Others::Cells, "cells"), (Others::Auxiliaries, "auxiliaries")];

/// The slots through which a task and its [`Job`] pass requests, replies and answers.
pub struct Mailbox<A> {
    pub caller: Caller,
    answer: Slot<A>,
    store: Slot<Store>,
    has_attributes: bool,
}

impl<A> Mailbox<A> {
    /// Adds the user constraints on Rows, if there are any. `is_unified` says that each solution
    /// will be unified with Rows, which wakes goals such as `freeze/2` on the cells.
    pub async fn constrain(&mut self, mut model: Model, is_unified: bool) -> Model {
        if !self.has_attributes {
            return model;
        }
        // If the store could not be read, only Prolog can tell whether a solution is acceptable.
        let unread = Store { goals: Vec::new(), others: Others::Cells };
        let Store { goals, others } = self.store.take().unwrap_or(unread);
        let mut has_more_to_say = others == Others::Cells;
        for opaque in user_constraints::post(&goals, &mut model).await {
            // A partial function may raise an error, which counts only on a complete grid.
            has_more_to_say |= opaque.needs_heights;
            if opaque.cells.is_empty() {
                let question = Consultation { cells: Vec::new(), auxiliaries: opaque.auxiliaries };
                if self.caller.ask(Request::Narrow(question)).await.is_none() {
                    model.refute();
                }
            } else {
                model.post(opaque);
            }
        }
        self.caller.may_reject = others == Others::Auxiliaries || has_more_to_say && !is_unified;
        model
    }

    /// Gives an answer that may not be the last.
    pub async fn offer(&self, answer: A) {
        self.answer.put(answer);
        pause().await;
    }
}

/// The future of a job's work. Its result is the last answer.
pub trait Work<A>: Future<Output = Option<A>> + Send + 'static {}

impl<A, F: Future<Output = Option<A>> + Send + 'static> Work<A> for F {}

pub struct Job<A> {
    task: Task<Option<A>>,
    pub mailbox: Mailbox<A>,
    /// The side and the heights of the grid. They matter only if the job has Rows.
    side: usize,
    heights: Heights,
    wants_store: bool,
}

impl<A> Job<A> {
    pub fn new<F: Work<A>>(work: impl FnOnce(Mailbox<A>) -> F) -> Self {
        Self::with_rows((0, Heights { lowest: 1, tallest: 1 }), false, work)
    }

    /// A job on the solutions that unify with Rows. `has_attributes` says whether Rows has
    /// attributed variables, as `pattern::narrow` reports.
    pub fn with_rows<F: Work<A>>(
        (side, heights): (usize, Heights),
        has_attributes: bool,
        work: impl FnOnce(Mailbox<A>) -> F,
    ) -> Self {
        let (caller, answer, store) = (Caller::default(), Slot::default(), Slot::default());
        let mailbox = Mailbox { caller, answer, store, has_attributes };
        let (caller, answer, store) =
            (mailbox.caller.clone(), mailbox.answer.clone(), mailbox.store.clone());
        let task = Task::new(work(Mailbox { caller, answer, store, has_attributes }));
        Self { task, mailbox, side, heights, wants_store: has_attributes }
    }

    /// Runs the task to its next pause, and returns its answer too if it has one. `input` gives the
    /// Prolog term for "rows" or "true_clues".
    pub fn resume<'frame>(
        &mut self,
        frame: Frame<'frame>,
        input: impl FnOnce(&str) -> Written<'frame>,
    ) -> Outcome<'frame, (Resumed<'frame>, Option<A>)> {
        if std::mem::take(&mut self.wants_store) {
            let goal = ("read_store", input("rows")?, self.side, frame.variable()?);
            return Ok((call_store(frame, goal)?, None));
        }
        if let Poll::Ready(last) = self.task.resume() {
            return if last.is_some() { Ok((Resumed::LastAnswer, last)) } else { Err(Stop::Fail) };
        }
        let Some(request) = self.mailbox.caller.request.take() else {
            let offered = self.mailbox.answer.take();
            return Ok((
                if offered.is_some() { Resumed::Answer } else { Resumed::Paused },
                offered,
            ));
        };
        let result = frame.variable()?;
        let call = match request {
            Request::Confirm(grid) => call_store(frame, ("confirm", input("rows")?, grid))?,
            Request::TrueClues(grid, seed) => {
                call_store(frame, ("true_clues", input("true_clues")?, grid, seed, result))?
            }
            Request::Narrow(Consultation { cells, auxiliaries }) => {
                let domains = Vec::from_iter(cells.iter().map(|each| each.values));
                let domains = write::domains(self.heights, &domains);
                let (rows, cells) = (input("rows")?, List(cells.iter().map(|each| each.variable)));
                call_store(frame, ("narrow", rows, self.side, cells, domains, auxiliaries, result))?
            }
        };
        Ok((call, None))
    }

    /// Passes the result of a successful goal to the task. Goals not from `store.pl` are ignored.
    pub fn accept<'frame>(&mut self, goal: Term<'frame>) -> Outcome<'frame, ()> {
        let (inner, caller) = (goal.argument(2)?, &self.mailbox.caller);
        if inner.is_named("confirm", 2) {
            caller.reply.put(Vec::new());
        } else if inner.is_named("narrow", 6) {
            caller.reply.put(inner.argument(6)?.each(|list| domain(self.heights, list))?);
        } else if inner.is_named("true_clues", 4) {
            let (side, heights) = (self.side, self.heights);
            let clues = |list| {
                read::clues(list, read::Reading { side, heights, shape: None, has_labels: true })
            };
            caller.clues.put(inner.argument(4)?.each(clues)?);
        } else if inner.is_named("read_store", 3) {
            let store = inner.argument(3)?;
            let others = read::choice(store.argument(2)?, &OTHERS).context("a store is unknown")?;
            self.mailbox.store.put(Store { goals: store.argument(1)?.each(goals::goal)?, others });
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
