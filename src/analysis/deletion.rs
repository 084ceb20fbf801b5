//! Drops clues in a given order, for as long as the solutions stay the same.
//!
//! For a puzzle without solutions, this is the deletion algorithm for a minimal unsatisfiable
//! subset (MUS). Normally one solver answers all the questions: the clues still in doubt are its
//! assumptions, and a clue that is proved needed becomes a fact. Clues come in groups, each of
//! which goes or stays as a whole.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Caller, Progress, Search, SeparateProofs};
use crate::model::{Literal, Model};
use crate::puzzle::{Clue, Grid};

/// What is known about the solutions before any clue is dropped.
#[derive(Clone, PartialEq, Eq)]
pub enum Known {
    NoSolution,
    OneSolution(Grid),
    Nothing,
}

impl Known {
    /// Whether `search` has no solution besides the known one, if one is known. `None` if looking
    /// for the next solution takes more than `nodes`.
    pub async fn is_all(&self, search: &mut Search, nodes: u64) -> Option<bool> {
        if let Self::OneSolution(grid) = self {
            search.solver.prefer(search.solver.model().heights().domains(grid).collect());
        }
        while search.next_within(nodes).await? {
            if !matches!(self, Self::OneSolution(grid) if grid == search.solver.grid()) {
                return Some(false);
            }
        }
        Some(true)
    }
}

type Group = Vec<(Clue, Literal)>;

pub struct Deletion {
    pub search: Search,
    pub known: Known,
    /// Whether a refutation also drops, out of turn, the groups outside its unsatisfiable core.
    pub may_use_cores: bool,
    /// If present, it proves each question with a new solver, in place of `search`.
    pub separate: Option<SeparateProofs>,
    /// The groups still to be tried, in order.
    pending: VecDeque<Group>,
    /// The groups that were tried, but not decided within the budget.
    undecided: Vec<Group>,
    needed: Vec<Clue>,
}

impl Deletion {
    /// Adds all the clues to the model `blank`. The `fixed` ones are never dropped.
    pub fn new(blank: Model, groups: Vec<Vec<Clue>>, fixed: &[Clue], caller: &Caller) -> Self {
        // A selector literal would rule out the fast path, so fixed variant clues get none.
        let is_plain = |clue: &Clue| matches!(clue, Clue::Given { .. } | Clue::View { .. });
        let (plain, others): (Vec<_>, Vec<_>) = fixed.iter().cloned().partition(is_plain);
        let all = Vec::from_iter(groups.iter().flatten().cloned().chain(plain));
        let (mut model, literals) = blank.with_clues(&others).with_optional_clues(&all);
        let mut literals = literals.into_iter();
        let pending = groups
            .into_iter()
            .map(|group| group.into_iter().zip(&mut literals).collect())
            .collect();
        literals.for_each(|literal| model.require(literal));
        Self {
            search: Search::new(model, None, caller),
            known: Known::Nothing,
            may_use_cores: false,
            separate: None,
            pending,
            undecided: Vec::new(),
            needed: fixed.to_vec(),
        }
    }

    /// The clues that have not been dropped, except the next `left_out` groups, unsorted.
    pub fn kept(&self, left_out: usize) -> Vec<Clue> {
        let in_doubt = self.pending.range(left_out..).chain(&self.undecided).flatten();
        self.needed.iter().chain(in_doubt.map(|(clue, _)| clue)).cloned().collect()
    }

    /// Whether every clue that is kept was proved needed.
    pub fn is_minimal(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn effort(&self) -> u64 {
        self.separate.as_ref().map_or(self.search.effort(), |separate| separate.effort)
    }

    /// All the groups in doubt but those of `pending` that are `left_out`.
    fn assumptions(&self, left_out: Range<usize>) -> Vec<Literal> {
        let (before, after) =
            (self.pending.range(..left_out.start), self.pending.range(left_out.end..));
        let others = before.chain(after).chain(&self.undecided).flatten();
        others.map(|&(_, literal)| literal).chain(self.denial(left_out)).collect()
    }

    /// Any new solution breaks a clue that is left out. If that is one, it can be assumed.
    fn denial(&self, left_out: Range<usize>) -> Option<Literal> {
        let mut clues = self.pending.range(left_out).flatten();
        clues.next().filter(|_| clues.next().is_none()).map(|(_, literal)| literal.negated())
    }

    /// Begins a question that assumes all the groups except the next `count`.
    pub async fn assume_without(&mut self, count: usize) {
        self.search.assume(&self.assumptions(0..count)).await;
    }

    /// Tries to drop each group. While most can go, it tries a run of several at once. `budget`
    /// gives the node limit for a try, from the length of its run and the effort spent so far.
    pub async fn pass(&mut self, budget: impl Fn(usize, u64) -> u64) {
        let plenty = 5 * self.search.solver.model().side();
        let mut run = (self.pending.len() + self.needed.len()).saturating_sub(plenty) as f32 / 3.0;
        while !self.pending.is_empty() {
            self.search.caller.progress.put(Progress::Left(self.pending.len(), "clues"));
            let longest = if self.known == Known::Nothing { 1 } else { self.pending.len() };
            let count = (run as usize).clamp(1, longest);
            let verdict = match budget(count, self.effort()) {
                0 => None,
                nodes => self.are_redundant(count, nodes).await,
            };
            // A failed run decides no group, so runs grow slowly and shrink fast.
            run = if verdict == Some(true) { run.max(0.5) * 1.3 } else { count as f32 / 2.0 };
            match verdict {
                Some(true) => self.drop_next(count),
                Some(false) if count == 1 => self.keep_next(),
                None if count == 1 => self.undecided.extend(self.pending.pop_front()),
                _ => {}
            }
        }
        self.pending.extend(self.undecided.drain(..));
    }

    /// Whether the next `count` groups may all go. `None` if that is undecided after `nodes`.
    pub async fn are_redundant(&mut self, count: usize, nodes: u64) -> Option<bool> {
        let Some(mut separate) = self.separate.take() else {
            self.assume_without(count).await;
            return self.known.is_all(&mut self.search, nodes).await;
        };
        let questions = (0..if count == 1 { self.pending.len() } else { 1 }).map(|start| {
            let mut model = self.search.solver.model().clone();
            self.assumptions(start..start + count).into_iter().for_each(|each| model.require(each));
            model
        });
        let verdict = separate.ask(questions, &self.known, nodes).await;
        self.separate = Some(separate);
        verdict
    }

    /// Drops the next `count` groups. The last question must have shown that they may go.
    pub fn drop_next(&mut self, count: usize) {
        let denial = self.denial(0..count);
        self.pending.drain(..count);
        if self.may_use_cores
            && let Some(core) = self.search.solver.core()
            && denial.is_none_or(|denial| !core.contains(&denial))
        {
            let is_in_core =
                |group: &Group| group.iter().any(|(_, literal)| core.contains(literal));
            self.pending.retain(is_in_core);
            self.undecided.retain(is_in_core);
        }
    }

    pub fn keep_next(&mut self) {
        for (clue, literal) in self.pending.pop_front().into_iter().flatten() {
            self.needed.push(clue);
            self.search.solver.require(literal);
        }
    }
}
