//! Learnt clauses, with two watched literals each.
//!
//! Every clause follows from the model, so any may be forgotten, and an inference that one of them
//! misses costs only time.

use super::trail::{Conflict, Reason, Trail};
use crate::model::Literal;

/// In ranking clauses for deletion, one more unit of LBD counts as this many conflicts without use.
const CONFLICTS_PER_LBD: u64 = 300;

/// Caps on the learnt clauses and their total literals, which bound memory and time between pauses.
pub const MOST_CLAUSES: usize = 20_000;
const MOST_LITERALS: usize = 2_000_000;

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    length: u32,
    /// The literal block distance: how many levels the clause had when learnt, besides the highest.
    lbd: u32,
    /// The value of `Clauses::learnt` when this clause last explained an inference.
    last_used: u64,
}

#[derive(Clone, Copy)]
struct Watch {
    values: u64,
    /// The blocker, another literal of the clause. While it is true, the clause needs no visit.
    blocker_values: u64,
    blocker_variable: u32,
    clause: u32,
}

#[derive(Default)]
pub struct Clauses {
    clauses: Vec<Clause>,
    /// The first two literals of each clause are the watched ones.
    literals: Vec<Literal>,
    /// For each variable, the watches on it.
    watches: Vec<Vec<Watch>>,
    learnt: u64,
}

impl Watch {
    fn new(watched: Literal, blocker: Literal, clause: u32) -> Self {
        let (blocker_values, blocker_variable) = (blocker.values, blocker.variable as u32);
        Self { values: watched.values, blocker_values, blocker_variable, clause }
    }
}

impl Clause {
    fn range(&self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { watches: vec![Vec::new(); variables], ..Self::default() }
    }

    /// Whether there are `limit` clauses, or too many literals.
    pub fn is_full(&self, limit: usize) -> bool {
        self.clauses.len() >= limit || self.literals.len() >= MOST_LITERALS
    }

    #[cfg(test)]
    pub fn iter(&self) -> impl Iterator<Item = &[Literal]> {
        self.clauses.iter().map(|clause| &self.literals[clause.range()])
    }

    pub fn watching(&self, variable: usize) -> usize {
        self.watches[variable].len()
    }

    /// Adds a clause, and returns it as a reason. No two of `literals` may have the same variable.
    pub fn learn(&mut self, literals: &[Literal], lbd: usize) -> Reason {
        self.learnt += 1;
        let index = self.clauses.len() as u32;
        let (start, length) = (self.literals.len() as u32, literals.len() as u32);
        self.clauses.push(Clause { start, length, lbd: lbd as u32, last_used: self.learnt });
        self.literals.extend_from_slice(literals);
        self.watch(index);
        Reason::Clause(index)
    }

    fn watch(&mut self, index: u32) {
        if let [first, second, ..] = self.literals[self.clauses[index as usize].range()] {
            self.watches[first.variable].push(Watch::new(first, second, index));
            self.watches[second.variable].push(Watch::new(second, first, index));
        }
    }

    /// Returns the literals of a clause, and marks the clause as just used.
    pub fn recall(&mut self, index: u32) -> &[Literal] {
        let clause = &mut self.clauses[index as usize];
        clause.last_used = self.learnt;
        &self.literals[clause.range()]
    }

    /// Visits the clauses whose watched literal on `variable` is false.
    pub fn propagate(&mut self, variable: usize, trail: &mut Trail) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.watches[variable]);
        let domain = trail.domains[variable];
        let mut result = Ok(());
        let mut at = 0;
        while let Some(watch) = watches.get_mut(at) {
            at += 1;
            if (watch.values & domain != 0)
                | (trail.domains[watch.blocker_variable as usize] & !watch.blocker_values == 0)
            {
                continue;
            }
            let clause = watch.clause;
            let literals = &mut self.literals[self.clauses[clause as usize].range()];
            if literals[0].variable == variable {
                literals.swap(0, 1);
            }
            let other = literals[0];
            *watch = Watch::new(literals[1], other, clause);
            if trail.is_true(other) {
                continue;
            }
            if let Some(open) = literals[2..].iter().position(|&literal| !trail.is_false(literal)) {
                literals.swap(1, open + 2);
                self.watches[literals[1].variable].push(Watch::new(literals[1], other, clause));
                at -= 1;
                watches.swap_remove(at);
            } else {
                result = trail.infer(other, Reason::Clause(clause));
                if result.is_err() {
                    break;
                }
            }
        }
        self.watches[variable] = watches;
        result
    }

    /// Deletes the less useful half of the clauses, except the reasons of changes above level 0.
    pub fn reduce(&mut self, trail: &mut Trail) {
        let staleness = |clause: &Clause| {
            u64::from(clause.lbd) * CONFLICTS_PER_LBD + (self.learnt - clause.last_used)
        };
        let mut order: Vec<usize> = (0..self.clauses.len()).collect();
        order.sort_by_key(|&index| staleness(&self.clauses[index]));
        let mut is_kept = vec![false; self.clauses.len()];
        order[..self.clauses.len() / 2].iter().for_each(|&index| is_kept[index] = true);
        for change in &mut trail.changes {
            match change.inference.reason {
                Reason::Clause(_) if change.level == 0 => change.inference.reason = Reason::Choice,
                Reason::Clause(index) => is_kept[index as usize] = true,
                _ => {}
            }
        }

        let mut renumbered = vec![0; self.clauses.len()];
        let (mut kept, mut end) = (0, 0);
        self.watches.iter_mut().for_each(Vec::clear);
        for index in (0..is_kept.len()).filter(|&index| is_kept[index]) {
            let clause = self.clauses[index];
            self.literals.copy_within(clause.range(), end as usize);
            self.clauses[kept as usize] = Clause { start: end, ..clause };
            self.watch(kept);
            renumbered[index] = kept;
            kept += 1;
            end += clause.length;
        }
        self.clauses.truncate(kept as usize);
        self.literals.truncate(end as usize);
        for change in &mut trail.changes {
            if let Reason::Clause(index) = &mut change.inference.reason {
                *index = renumbered[*index as usize];
            }
        }
    }
}
