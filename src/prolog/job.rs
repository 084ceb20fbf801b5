//! A task, with Prolog as its host.

use std::task::Poll;

use anyhow::Context;

use super::error::{Outcome, Stop};
use super::ffi::{Failed, Functor, Resumed, Term, functor};
use super::{goals, write};
use crate::analysis::{Host, Request};
use crate::model::{Domain, Model};
use crate::puzzle::Heights;
use crate::store::{self, Goal};
use crate::task::{Slot, Task, pause};

/// The module and the predicates of `store.pl`.
const STORE_MODULE: &str = "skysudoku_store";
static READ_STORE: &Functor = functor!(c"read_store" / 3);
static NARROW: &Functor = functor!(c"narrow" / 5);

/// What a task has to work with.
pub struct Desk<A> {
    pub host: Host,
    answer: Slot<A>,
    store: Slot<(Vec<Goal>, bool)>,
    has_attributes: bool,
}

impl<A> Desk<A> {
    /// Adds the caller's constraints, if the job was made [`Job::with_rows`].
    pub async fn constrain(&mut self, mut model: Model) -> Model {
        if self.has_attributes {
            // Without a store, only the caller can say what becomes of each solution.
            let (goals, has_others) = self.store.take().unwrap_or((Vec::new(), true));
            self.host.may_reject = has_others;
            store::post(&goals, &mut model).await;
        }
        model
    }

    /// Gives an answer that may not be the last.
    pub async fn offer(&self, answer: A) {
        self.answer.put(answer);
        pause().await;
    }
}

pub enum Turn<'frame, A> {
    Busy(Resumed<'frame>),
    Answer(A),
    LastAnswer(A),
}

pub struct Job<A> {
    /// Its result is the last answer.
    task: Task<Option<A>>,
    pub desk: Desk<A>,
    /// Of the grid, if it has Rows.
    side: usize,
    heights: Heights,
    wants_store: bool,
}

impl<A> Job<A> {
    pub fn new<F>(work: impl FnOnce(Desk<A>) -> F) -> Self
    where
        F: Future<Output = Option<A>> + Send + 'static,
    {
        Self::with_rows((0, Heights { lowest: 1, tallest: 1 }), false, work)
    }

    /// For work on the solutions that unify with Rows, of which the pattern has
    /// told whether it `has_attributes`.
    pub fn with_rows<F>(
        (side, heights): (usize, Heights),
        has_attributes: bool,
        work: impl FnOnce(Desk<A>) -> F,
    ) -> Self
    where
        F: Future<Output = Option<A>> + Send + 'static,
    {
        let (host, answer, store) = (Host::default(), Slot::default(), Slot::default());
        let own = Desk {
            host: host.clone(),
            answer: answer.clone(),
            store: store.clone(),
            has_attributes,
        };
        let task = Task::new(work(Desk { host, answer, store, has_attributes }));
        Self { task, desk: own, side, heights, wants_store: has_attributes }
    }

    /// `rows` is called only by a job that has them.
    pub fn resume<'frame>(
        &mut self,
        rows: impl FnOnce() -> Outcome<'frame, Term<'frame>>,
    ) -> Outcome<'frame, Turn<'frame, A>> {
        if std::mem::take(&mut self.wants_store) {
            return Ok(Turn::Busy(self.call_store(READ_STORE, rows()?, &[])?));
        }
        if let Poll::Ready(last) = self.task.resume() {
            return last.map(Turn::LastAnswer).ok_or(Stop::Fail);
        }
        Ok(match self.desk.host.request.take() {
            None => self.desk.answer.take().map_or(Turn::Busy(Resumed::Paused), Turn::Answer),
            Some(request) => Turn::Busy(self.call_for(request, rows()?)?),
        })
    }

    fn call_for<'frame>(
        &self,
        request: Request,
        rows: Term<'frame>,
    ) -> Result<Resumed<'frame>, Failed> {
        let frame = rows.frame;
        match request {
            Request::Confirm(grid) => frame
                .compound(functor!(c"=" / 2), &[rows, write::grid(frame, &grid)?])
                .map(Resumed::Call),
            Request::Narrow(literals) => {
                let cells = frame.list(&literals, |each| frame.integer(each.variable as u64))?;
                let domains = Vec::from_iter(literals.iter().map(|each| each.values));
                self.call_store(
                    NARROW,
                    rows,
                    &[cells, write::domains(frame, self.heights, &domains)?],
                )
            }
        }
    }

    /// The goal has Rows, the side, `more` and a variable for its result.
    fn call_store<'frame>(
        &self,
        name: &Functor,
        rows: Term<'frame>,
        more: &[Term<'frame>],
    ) -> Result<Resumed<'frame>, Failed> {
        let frame = rows.frame;
        let arguments =
            [&[rows, frame.integer(self.side as u64)?], more, &[frame.variable()?]].concat();
        let goal = frame.compound(name, &arguments)?;
        frame.compound(functor!(c":" / 2), &[frame.atom(STORE_MODULE)?, goal]).map(Resumed::Call)
    }

    /// Takes a goal that has succeeded, and ignores it if it is none of its own.
    pub fn accept<'frame>(&mut self, goal: Term<'frame>) -> Outcome<'frame, ()> {
        let inner = goal.argument(2)?;
        if goal.is(functor!(c"=" / 2)) {
            self.desk.host.reply.put(Vec::new());
        } else if inner.is(NARROW) {
            let domains =
                inner.argument(5)?.items()?.into_iter().map(|list| domain(self.heights, list));
            self.desk.host.reply.put(domains.collect::<Outcome<_>>()?);
        } else if inner.is(READ_STORE) {
            let store = inner.argument(3)?;
            self.desk
                .store
                .put((goals::goals(store.argument(1)?)?, store.argument(2)?.is_named("true", 0)));
        }
        Ok(())
    }
}

fn domain(heights: Heights, list: Term<'_>) -> Outcome<'_, Domain> {
    list.items()?.into_iter().try_fold(0, |domain, height| {
        Ok(domain | heights.only(height.clamped_integer()?.context("a height was expected")?))
    })
}
