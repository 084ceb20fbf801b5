//! Several threads on one question, whose answer does not depend on who finds it.
//!
//! Their solvers share what they learn. They start at different times, which is enough
//! to keep them apart.

use std::task::Poll;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::workers::in_parallel;
use super::{Host, Search};
use crate::model::Model;
use crate::solver::Exchange;
use crate::task::{Task, pause};

/// More would mostly repeat each other.
const MOST_RACERS: usize = 8;

/// Most questions are answered before a thread could start.
const HEAD_START: Duration = Duration::from_micros(700);

/// The first result of `work`, which gets a search, its rank and the number of racers.
pub async fn race<T: Send + 'static, F: Future<Output = T> + Send + 'static>(
    model: Model,
    threads: usize,
    host: &Host,
    work: impl Fn(Search, usize, usize) -> F,
) -> anyhow::Result<T> {
    if threads == 1 || host.has_a_say(&model) {
        return Ok(work(Search::new(model, None, host), 0, 1).await);
    }
    let (racers, exchange) = (threads.min(MOST_RACERS), Exchange::default());
    let racer = |rank| {
        let mut search = Search::new(model.clone(), None, host);
        search.solver.join(exchange.of(rank));
        Task::new(work(search, rank, racers))
    };
    let (mut tasks, start) = (vec![racer(0)], Instant::now());
    while start.elapsed() < HEAD_START {
        if let Poll::Ready(result) = tasks[0].resume() {
            return Ok(result);
        }
    }
    while tasks.len() < racers {
        pause().await;
        tasks.push(racer(tasks.len()));
    }
    let results = in_parallel(tasks, racers, |results| results.iter().any(Option::is_some)).await?;
    results.into_iter().flatten().next().context("no racer finished")
}
