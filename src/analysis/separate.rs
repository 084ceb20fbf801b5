//! Puts each question of a deletion to a solver of its own.
//!
//! A verdict then depends only on its question and its budget. So other threads can test the next
//! clues in advance, assuming that the earlier ones stay, and get the same result as one thread.

use std::collections::VecDeque;

use super::workers::in_parallel;
use super::{Caller, Known, Search};
use crate::model::Model;
use crate::task::pause;

/// Threads are started only after a question that took at least this many nodes.
const HARD: u64 = 30;

/// The most clues that are tested in advance. The later a clue, the likelier its test is wasted.
const MOST_AHEAD: usize = 8;

pub struct SeparateProofs {
    threads: usize,
    /// The verdicts on the next clues, with the effort that each took.
    ahead: VecDeque<(Option<bool>, u64)>,
    was_hard: bool,
    pub effort: u64,
}

impl SeparateProofs {
    pub fn new(threads: usize) -> Self {
        Self { threads, ahead: VecDeque::new(), was_hard: false, effort: 0 }
    }

    /// Whether the first of `questions` has only the `known` solutions, or `None` if `budget` runs
    /// out. The other `questions` may be proved in advance. They must be the ones that will be
    /// asked next, with no larger budget, for as long as the answers are no.
    pub async fn ask(
        &mut self,
        questions: impl Iterator<Item = Model>,
        known: &Known,
        budget: u64,
    ) -> Option<bool> {
        if self.ahead.is_empty() {
            let count = if self.was_hard && self.threads > 1 { MOST_AHEAD } else { 1 };
            let proofs = questions.take(count).map(|model| prove(model, known.clone(), budget));
            let results = in_parallel(proofs.collect(), self.threads, |each| each.0 == Some(true));
            self.ahead.extend(results.await.expect("no thread fails"));
        }
        let (verdict, effort) = self.ahead.pop_front()?;
        self.effort += effort.min(budget);
        self.was_hard = effort >= HARD;
        let verdict = verdict.filter(|_| effort <= budget);
        if verdict == Some(true) {
            self.ahead.clear();
        }
        verdict
    }
}

async fn prove(model: Model, known: Known, budget: u64) -> (Option<bool>, u64) {
    pause().await;
    let mut search = Search::new(model, None, &Caller::default());
    (known.is_all(&mut search, budget).await, search.effort())
}
