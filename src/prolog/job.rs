//! A job is a task that a foreign predicate resumes. Prolog answers its requests in between.

use std::task::Poll;

use anyhow::Context;

use super::error::{Outcome, Stop};
use super::ffi::{Failed, Functor, Resumed, Term, functor};
use super::{goals, read, write};
use crate::analysis::{Caller, Request};
use crate::model::{Domain, Model};
use crate::puzzle::Heights;
use crate::solver::Consultation;
use crate::task::{Slot, Task, pause};
use crate::user_constraints::{self, Goal};

/// The module and the predicates of `store.pl`.
const STORE_MODULE: &str = "skysudoku_store";
static READ_STORE: &Functor = functor!(c"read_store" / 3);
static NARROW: &Functor = functor!(c"narrow" / 6);
static CONFIRM: &Functor = functor!(c"confirm" / 2);
static TRUE_CLUES: &Functor = functor!(c"true_clues" / 4);

/// The user constraints: the goals of clpfd and `dif/2`, and which variables other goals are on.
struct Store {
    goals: Vec<Goal>,
    others: Others,
}

/// Which variables are constrained by goals that the engine does not read, such as `freeze/2`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Others {
    Nothing,
    Cells,
    Auxiliaries,
}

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

pub enum Yielded<'frame, A> {
    Busy(Resumed<'frame>),
    Answer(A),
    LastAnswer(A),
}

pub struct Job<A> {
    /// The result of the task is the last answer.
    task: Task<Option<A>>,
    pub mailbox: Mailbox<A>,
    /// The side and the heights of the grid. They matter only if the job has Rows.
    side: usize,
    heights: Heights,
    wants_store: bool,
}

impl<A> Job<A> {
    pub fn new<F>(work: impl FnOnce(Mailbox<A>) -> F) -> Self
    where
        F: Future<Output = Option<A>> + Send + 'static,
    {
        Self::with_rows((0, Heights { lowest: 1, tallest: 1 }), false, work)
    }

    /// A job on the solutions that unify with Rows. `has_attributes` says whether Rows has
    /// attributed variables, as `pattern::narrow` reports.
    pub fn with_rows<F>(
        (side, heights): (usize, Heights),
        has_attributes: bool,
        work: impl FnOnce(Mailbox<A>) -> F,
    ) -> Self
    where
        F: Future<Output = Option<A>> + Send + 'static,
    {
        let (caller, answer, store) = (Caller::default(), Slot::default(), Slot::default());
        let own = Mailbox {
            caller: caller.clone(),
            answer: answer.clone(),
            store: store.clone(),
            has_attributes,
        };
        let task = Task::new(work(Mailbox { caller, answer, store, has_attributes }));
        Self { task, mailbox: own, side, heights, wants_store: has_attributes }
    }

    /// Runs the task to its next pause. `input` gives the Prolog term for "rows" or "true_clues".
    pub fn resume<'frame>(
        &mut self,
        input: impl FnOnce(&str) -> Outcome<'frame, Term<'frame>>,
    ) -> Outcome<'frame, Yielded<'frame, A>> {
        if std::mem::take(&mut self.wants_store) {
            let rows = input("rows")?;
            let arguments = [rows, rows.frame.integer(self.side as u64)?, rows.frame.variable()?];
            return Ok(Yielded::Busy(call_store(READ_STORE, &arguments)?));
        }
        if let Poll::Ready(last) = self.task.resume() {
            return last.map(Yielded::LastAnswer).ok_or(Stop::Fail);
        }
        Ok(match self.mailbox.caller.request.take() {
            None => {
                self.mailbox.answer.take().map_or(Yielded::Busy(Resumed::Paused), Yielded::Answer)
            }
            Some(request) => Yielded::Busy(self.call_for(request, input)?),
        })
    }

    fn call_for<'frame>(
        &self,
        request: Request,
        input: impl FnOnce(&str) -> Outcome<'frame, Term<'frame>>,
    ) -> Outcome<'frame, Resumed<'frame>> {
        Ok(match request {
            Request::Confirm(grid) => {
                let rows = input("rows")?;
                call_store(CONFIRM, &[rows, write::grid(rows.frame, &grid)?])
            }
            Request::TrueClues(grid, seed) => {
                let goal @ Term { frame, .. } = input("true_clues")?;
                call_store(
                    TRUE_CLUES,
                    &[
                        goal,
                        write::grid(frame, &grid)?,
                        frame.integer(seed.into())?,
                        frame.variable()?,
                    ],
                )
            }
            Request::Narrow(Consultation { cells, auxiliaries }) => {
                let rows @ Term { frame, .. } = input("rows")?;
                let number = |variable: usize| frame.integer(variable as u64);
                let domains = Vec::from_iter(cells.iter().map(|each| each.values));
                let arguments = [
                    rows,
                    number(self.side)?,
                    frame.list(&cells, |each| number(each.variable))?,
                    write::domains(frame, self.heights, &domains)?,
                    frame.list(auxiliaries, number)?,
                    frame.variable()?,
                ];
                call_store(NARROW, &arguments)
            }
        }?)
    }

    /// Passes the result of a successful goal to the task. Goals not from `store.pl` are ignored.
    pub fn accept<'frame>(&mut self, goal: Term<'frame>) -> Outcome<'frame, ()> {
        let inner = goal.argument(2)?;
        if inner.is(CONFIRM) {
            self.mailbox.caller.reply.put(Vec::new());
        } else if inner.is(NARROW) {
            let domains =
                inner.argument(6)?.items()?.into_iter().map(|list| domain(self.heights, list));
            self.mailbox.caller.reply.put(domains.collect::<Outcome<_>>()?);
        } else if inner.is(TRUE_CLUES) {
            let lists = inner
                .argument(4)?
                .items()?
                .into_iter()
                .map(|list| read::clues(list, (self.side, self.heights), None));
            self.mailbox.caller.clues.put(lists.collect::<Outcome<_>>()?);
        } else if inner.is(READ_STORE) {
            let store = inner.argument(3)?;
            let named = [
                (Others::Nothing, "nothing"),
                (Others::Cells, "cells"),
                (Others::Auxiliaries, "auxiliaries"),
            ];
            let others = read::choice(store.argument(2)?, &named).context("a store is unknown")?;
            self.mailbox.store.put(Store { goals: goals::goals(store.argument(1)?)?, others });
        }
        Ok(())
    }
}

pub fn call_store<'frame>(
    name: &Functor,
    arguments: &[Term<'frame>],
) -> Result<Resumed<'frame>, Failed> {
    let frame = arguments[0].frame;
    let parts = [frame.atom(STORE_MODULE)?, frame.compound(name, arguments)?];
    frame.compound(functor!(c":" / 2), &parts).map(Resumed::Call)
}

fn domain(heights: Heights, list: Term<'_>) -> Outcome<'_, Domain> {
    list.items()?.into_iter().try_fold(0, |domain, height| {
        Ok(domain | heights.only(height.clamped_integer()?.context("a height was expected")?))
    })
}
