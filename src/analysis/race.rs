//! Races several threads on the same work, whose result does not depend on which thread wins.
//!
//! The solvers share the clauses that they learn. They start at different times, which is enough to
//! make their searches differ.

use std::sync::mpsc::{TryRecvError, channel};
use std::task::Poll;
use std::time::{Duration, Instant};

use super::workers::Workers;
use super::{Caller, Search};
use crate::model::Model;
use crate::solver::{Exchange, Solver};
use crate::task::{Task, pause};

/// The most threads in a race. More would mostly repeat each other's work.
const MOST_RACERS: usize = 8;

/// How long the first racer runs alone. Most races are over before a thread could start.
const HEAD_START: Duration = Duration::from_micros(700);

/// Runs `work` in each racer, and returns the first result. The arguments of `work` are a search,
/// the racer's index and the number of racers.
pub async fn race<T: Send + 'static, F: Future<Output = T> + Send + 'static>(
    model: Model,
    threads: usize,
    caller: &Caller,
    work: impl Fn(Search, usize, usize) -> F + Send + Sync + 'static,
) -> anyhow::Result<T> {
    if threads == 1 || caller.has_a_say(&model) {
        return Ok(work(Search::new(model, None, caller), 0, 1).await);
    }
    let (racers, exchange, caller) =
        (threads.min(MOST_RACERS), Exchange::default(), caller.clone());
    let racer = move |rank| {
        let mut search = Search::new(model.clone(), None, &caller);
        if rank > 0 {
            search.solver = Solver::learning(model.clone());
        }
        search.solver.join(exchange.of(rank));
        Task::new(work(search, rank, racers))
    };
    // The first racer stays on this thread, so it never waits for the others to start.
    let (mut first, start) = (racer(0), Instant::now());
    while start.elapsed() < HEAD_START {
        if let Poll::Ready(result) = first.resume() {
            return Ok(result);
        }
    }
    let (send, receive) = channel();
    let mut others = Workers::start(racers - 1, move |_, cancel| {
        let run = &|rank| {
            let mut task = racer(rank);
            cancel.repeat(|| task.resume().map(|result| send.send(result)).is_pending());
        };
        rayon_core::scope(|scope| (1..racers).for_each(|rank| scope.spawn(move |_| run(rank))))
    })?;
    loop {
        match (first.resume(), receive.try_recv()) {
            (Poll::Ready(result), _) | (_, Ok(result)) => return Ok(result),
            (_, Err(TryRecvError::Disconnected)) => _ = others.wait()?,
            (_, Err(TryRecvError::Empty)) => pause().await,
        }
    }
}
