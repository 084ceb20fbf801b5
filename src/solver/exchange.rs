//! A shared log through which solvers of the same model pass each other their learnt clauses.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::model::Literal;

/// The most clauses that the log holds. Older ones are dropped, even if nobody has read them.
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

/// One solver's handle on the log.
#[derive(Clone, Default)]
pub struct Exchange {
    log: Arc<Mutex<Log>>,
    rank: usize,
    /// The number of clauses, of all those ever written, that this solver has read or missed.
    passed: usize,
}

impl Exchange {
    /// A handle on the same log for the solver numbered `rank`.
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

    /// The next unread clause that another solver wrote.
    pub(super) fn import(&mut self) -> Option<Shared> {
        let log = self.log.lock().unwrap();
        self.passed = self.passed.max(log.dropped);
        let mut unread =
            log.clauses.range(self.passed - log.dropped..).inspect(|_| self.passed += 1);
        unread.find(|clause| clause.author != self.rank).cloned()
    }
}
