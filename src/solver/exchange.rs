//! The clauses that solvers of one model have learnt lately, for each other to use.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::model::Literal;

/// Older ones are dropped, read or not.
const MOST_CLAUSES: usize = 256;

#[derive(Clone)]
pub struct Shared {
    author: usize,
    pub literals: Vec<Literal>,
    pub lbd: usize,
}

#[derive(Default)]
struct Log {
    clauses: VecDeque<Shared>,
    dropped: usize,
}

/// One solver's end of it.
#[derive(Clone, Default)]
pub struct Exchange {
    log: Arc<Mutex<Log>>,
    rank: usize,
    /// The clauses ever written that it has passed.
    passed: usize,
}

impl Exchange {
    /// The end of the solver with that `rank`.
    pub fn of(&self, rank: usize) -> Self {
        Self { rank, ..self.clone() }
    }

    pub(super) fn export(&self, literals: &[Literal], lbd: usize) {
        let clause = Shared { author: self.rank, literals: literals.to_vec(), lbd };
        let mut log = self.log.lock().unwrap();
        log.clauses.push_back(clause);
        if log.clauses.len() > MOST_CLAUSES {
            log.clauses.pop_front();
            log.dropped += 1;
        }
    }

    /// The next clause of another solver.
    pub(super) fn import(&mut self) -> Option<Shared> {
        let log = self.log.lock().unwrap();
        self.passed = self.passed.max(log.dropped);
        let mut unread =
            log.clauses.range(self.passed - log.dropped..).inspect(|_| self.passed += 1);
        unread.find(|clause| clause.author != self.rank).cloned()
    }
}
