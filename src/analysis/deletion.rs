//! Drops clues in a given order, for as long as the solutions stay the same.
//!
//! For a puzzle without solutions, this is the deletion algorithm for a minimal unsatisfiable
//! subset (MUS). Clues come in groups, each of which goes or stays as a whole.
//!
//! A clue is in doubt until it is dropped or proved needed. A given or a count in doubt is an
//! assumption, so one solver answers many questions and keeps what it learns. Any other clue is a
//! fact of the model, which is built anew when those clues change. Each question then has the
//! kernel and the derived sums that solving would have.

use std::collections::VecDeque;

use super::{Caller, Progress, Search};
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

/// The effort, in search nodes, that is charged for building a model.
const MODEL_EFFORT: u64 = 50;

/// Clues, each with its selector literal if it has one.
type Group = Vec<(Clue, Option<Literal>)>;

/// The clues without a selector in a question's model: `posted` must hold, and `denied` must not.
#[derive(Default, PartialEq)]
struct Facts {
    posted: Vec<Clue>,
    denied: Option<Clue>,
}

pub struct Deletion {
    /// The model with the clues' selectors. The selectors of the needed clues are required to hold.
    base: Model,
    /// The last question's search, the facts in its model, and the effort of all earlier searches.
    search: Search,
    facts: Facts,
    earlier_effort: u64,
    pub known: Known,
    /// Whether a refutation also drops, out of turn, the groups outside its unsatisfiable core.
    pub may_use_cores: bool,
    /// Whether each question gets a new solver, in whose model the assumptions are facts.
    pub starts_afresh: bool,
    /// The search nodes of the last question that `are_redundant` answered.
    pub last_nodes: u64,
    /// A pass ends early after a proof that takes this many nodes.
    pub enough_nodes: u64,
    /// The groups still to be tried, in order.
    pending: VecDeque<Group>,
    /// The groups that were tried, but not decided within the budget.
    undecided: Vec<Group>,
    needed: Group,
}

impl Deletion {
    /// `base` is the model before any clue is added. The `fixed` clues are never dropped.
    pub fn new(mut base: Model, groups: Vec<Vec<Clue>>, fixed: &[Clue], caller: &Caller) -> Self {
        let all = Vec::from_iter(fixed.iter().chain(groups.iter().flatten()).cloned());
        let selectors = base.selectors(&all);
        let mut all = all.into_iter().zip(selectors);
        let needed = Vec::from_iter(all.by_ref().take(fixed.len()));
        needed.iter().filter_map(|each| each.1).for_each(|literal| base.require(literal));
        Self {
            search: Search::new(base.clone(), None, caller),
            base,
            facts: Facts::default(),
            earlier_effort: 0,
            known: Known::Nothing,
            may_use_cores: false,
            starts_afresh: false,
            last_nodes: 0,
            enough_nodes: u64::MAX,
            pending: groups.iter().map(|group| all.by_ref().take(group.len()).collect()).collect(),
            undecided: Vec::new(),
            needed,
        }
    }

    /// The clues that have not been dropped, except the next `left_out` groups, unsorted.
    pub fn kept(&self, left_out: usize) -> Vec<Clue> {
        self.needed.iter().chain(self.in_doubt(left_out)).map(|each| each.0.clone()).collect()
    }

    /// Whether every clue that is kept was proved needed.
    pub fn is_minimal(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn effort(&self) -> u64 {
        self.earlier_effort + self.search.effort()
    }

    /// The clues in doubt, except those of the next `left_out` groups.
    fn in_doubt(&self, left_out: usize) -> impl Iterator<Item = &(Clue, Option<Literal>)> {
        self.pending.range(left_out..).chain(&self.undecided).flatten()
    }

    /// The clue that any new solution must break, if the next `left_out` groups hold exactly one.
    fn to_break(&self, left_out: usize) -> Option<&(Clue, Option<Literal>)> {
        let mut clues = self.pending.range(..left_out).flatten();
        clues.next().filter(|_| clues.next().is_none())
    }

    fn denial(&self, left_out: usize) -> Option<Literal> {
        self.to_break(left_out)?.1.map(Literal::negated)
    }

    /// Denying a clue that has no selector prunes little. So such a clue is denied only with
    /// [`Known::Nothing`], where a solution counts as new only if it breaks that clue.
    fn facts(&self, left_out: usize) -> Facts {
        let as_fact =
            |(clue, selector): &(Clue, Option<_>)| selector.is_none().then(|| clue.clone());
        let all = self.needed.iter().chain(self.in_doubt(left_out));
        let denied = self.to_break(left_out).filter(|_| self.known == Known::Nothing);
        Facts { posted: all.filter_map(as_fact).collect(), denied: denied.and_then(as_fact) }
    }

    /// Begins a question about all the groups except the next `count`.
    pub async fn ask_without(&mut self, count: usize) -> &mut Search {
        let (facts, selectors) = (self.facts(count), self.in_doubt(count).filter_map(|own| own.1));
        let mut assumptions = Vec::from_iter(selectors.chain(self.denial(count)));
        if facts != self.facts || self.starts_afresh {
            let mut model = self.base.clone().with_clues(&facts.posted);
            facts.denied.iter().for_each(|clue| model.deny(clue));
            if self.starts_afresh {
                assumptions.drain(..).for_each(|literal| model.require(literal));
            }
            self.earlier_effort +=
                u64::from(facts != self.facts) * MODEL_EFFORT + self.search.effort();
            (self.search, self.facts) = (Search::new(model, None, &self.search.caller), facts);
        }
        self.search.assume(&assumptions).await;
        &mut self.search
    }

    /// Tries to drop each group. While most can go, it tries a run of several at once. `budget`
    /// gives the node limit for a try, from the length of its run and the effort spent so far.
    pub async fn pass(&mut self, budget: impl Fn(usize, u64) -> u64) {
        let plenty = 5 * self.base.side();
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
            if verdict == Some(true) && self.last_nodes >= self.enough_nodes {
                break;
            }
        }
        self.pending.extend(self.undecided.drain(..));
    }

    /// Whether the next `count` groups may all go. `None` if that is undecided after `nodes`.
    pub async fn are_redundant(&mut self, count: usize, nodes: u64) -> Option<bool> {
        let before = self.ask_without(count).await.solver.statistics().nodes;
        let verdict = self.known.is_all(&mut self.search, nodes).await;
        self.last_nodes = self.search.solver.statistics().nodes - before;
        verdict
    }

    /// Drops the next `count` groups. The last question must have shown that they may go.
    pub fn drop_next(&mut self, count: usize) {
        let denial = self.denial(count);
        self.pending.drain(..count);
        if self.may_use_cores
            && let Some(core) = self.search.solver.core()
            && denial.is_none_or(|denial| !core.contains(&denial))
        {
            let is_in_core = |group: &Group| {
                group.iter().any(|each| each.1.is_none_or(|literal| core.contains(&literal)))
            };
            self.pending.retain(is_in_core);
            self.undecided.retain(is_in_core);
        }
    }

    pub fn keep_next(&mut self) {
        let group = self.pending.pop_front().unwrap_or_default();
        for literal in group.iter().filter_map(|each| each.1) {
            self.base.require(literal);
            self.search.solver.require(literal);
        }
        self.needed.extend(group);
    }
}
