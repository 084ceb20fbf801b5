//! Enumerates by backtracking the assignments of some variables that pass a list of checks.
//!
//! Each variable has a stage. A node of the circuit is evaluated, and a check is made, at the
//! stage of the last variable that it depends on.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::circuit::{Circuit, Node};
use crate::model::Domain;
use crate::model::constraints::Totals;

/// A node, and the totals among which its value must be.
pub type Test = (Node, Totals);

pub enum Check<'a> {
    /// The node has a value, which is one of the totals.
    Within(Node, Totals),
    /// The values of the nodes form one of the rows.
    Tuples(Vec<Node>, &'a [Vec<i64>]),
}

/// One variable, and what can be evaluated and checked once it has a value.
#[derive(Default)]
pub struct Stage {
    variable: usize,
    /// The values to try, each as its bit in a domain and as the number that it stands for.
    choices: Vec<(Domain, i64)>,
    /// The earlier stages whose variables are known to differ from this one.
    pub rivals: Vec<usize>,
    nodes: Vec<Node>,
    tests: Vec<Test>,
    /// For each `Tuples` check, the columns known at this stage, and its rows cut down to those.
    tables: Vec<(Vec<Node>, HashSet<Vec<i64>>)>,
}

impl Stage {
    /// `domain` is `None` for a variable that is not in the model, whose values have no bits.
    pub fn new(circuit: &Circuit, variable: usize, domain: Option<Domain>) -> Self {
        let choice = |(bit, &number): (usize, _)| match domain {
            Some(domain) => (domain >> bit & 1 == 1).then_some((1 << bit, number)),
            None => Some((0, number)),
        };
        let choices = circuit.numbers[&variable].iter().enumerate().filter_map(choice);
        Self { variable, choices: choices.collect(), ..Self::default() }
    }
}

pub struct Enumerator<'a> {
    circuit: &'a Circuit,
    stages: Vec<Stage>,
    /// Each node's live stages: those after it is evaluated, up to the last whose checks need it.
    lifetimes: Vec<(Node, Range<usize>)>,
    /// The current value of each node, and the bit that each stage has chosen.
    pub values: Vec<i64>,
    tuple: Vec<Domain>,
    /// How many more values may be tried.
    pub budget: usize,
    /// Whether any assignment has failed a check.
    pub has_rejected: bool,
}

impl<'a> Enumerator<'a> {
    /// There must be at least one stage, and a stage for each variable of the checks.
    pub fn new(circuit: &'a Circuit, mut stages: Vec<Stage>, checks: Vec<Check>) -> Self {
        let rank = BTreeMap::from_iter(stages.iter().map(|stage| stage.variable).zip(0_usize..));
        let stage_of =
            |node: Node| circuit[node].scope.iter().map(|each| rank[each]).max().unwrap_or(0);
        let mut uses = BTreeSet::new();
        for check in checks {
            match check {
                Check::Within(node, totals) => {
                    uses.insert((node, stage_of(node)));
                    stages[stage_of(node)].tests.push((node, totals));
                }
                Check::Tuples(columns, rows) => {
                    let due = Vec::from_iter(columns.iter().map(|&node| stage_of(node)));
                    let first = due.is_empty().then_some(0);
                    for at in BTreeSet::from_iter(due.iter().copied().chain(first)) {
                        let known = (0..due.len()).filter(|&column| due[column] <= at);
                        let nodes = Vec::from_iter(known.clone().map(|column| columns[column]));
                        let rows = rows.iter().filter(|row| row.len() == columns.len());
                        let rows = rows.map(|row| known.clone().map(|each| row[each]).collect());
                        uses.extend(nodes.iter().map(|&node| (node, at)));
                        stages[at].tables.push((nodes, rows.collect()));
                    }
                }
            }
        }
        // The (node, stage) pairs are taken in descending order, so a node's last use comes first.
        let mut lifetimes = Vec::<(Node, Range<usize>)>::new();
        while let Some((node, last_use)) = uses.pop_last() {
            if lifetimes.last().is_none_or(|&(previous, _)| previous != node) {
                lifetimes.push((node, stage_of(node) + 1..last_use + 1));
                uses.extend(circuit[node].gate.operands().into_iter().map(|each| (each, last_use)));
            }
        }
        lifetimes.reverse();
        lifetimes.iter().for_each(|&(node, _)| stages[stage_of(node)].nodes.push(node));
        let (values, tuple) = (vec![0; circuit.len()], vec![0; stages.len()]);
        Self { circuit, stages, lifetimes, values, tuple, budget: usize::MAX, has_rejected: false }
    }

    pub fn table_rows(&self) -> usize {
        self.stages.iter().flat_map(|stage| &stage.tables).map(|(_, rows)| rows.len()).sum()
    }

    /// The nodes that are evaluated before `stage`, and that its checks or later ones depend on.
    pub fn live_nodes(&self, stage: usize) -> Vec<Node> {
        let live = self.lifetimes.iter().filter(|(_, span)| span.contains(&stage));
        live.map(|&(node, _)| node).collect()
    }

    /// Calls `visit` with the bits of the stages and the values of the nodes, for each assignment
    /// that passes the checks of `stages`, in lexicographic order. `None` if the budget runs out.
    pub fn for_each(
        &mut self,
        stages: Range<usize>,
        visit: &mut impl FnMut(&[Domain], &[i64]),
    ) -> Option<()> {
        if stages.is_empty() {
            visit(&self.tuple, &self.values);
            return Some(());
        }
        let at = stages.start;
        let taken =
            self.stages[at].rivals.iter().fold(0, |taken, &rival| taken | self.tuple[rival]);
        for choice in 0..self.stages[at].choices.len() {
            let (bit, number) = self.stages[at].choices[choice];
            if bit & taken == 0 {
                (self.tuple[at], self.budget) = (bit, self.budget.checked_sub(1)?);
                match self.passes(at, number) {
                    true => self.for_each(at + 1..stages.end, visit)?,
                    false => self.has_rejected = true,
                }
            }
        }
        Some(())
    }

    /// Whether the checks of the stage `at` pass when its variable is `number`.
    fn passes(&mut self, at: usize, number: i64) -> bool {
        let (Stage { nodes, tests, tables, .. }, values) = (&self.stages[at], &mut self.values);
        self.circuit.evaluate(nodes, &[number], values).is_some()
            && tests.iter().all(|(node, totals)| totals.meets(values[*node], values[*node]))
            && tables.iter().all(|(columns, rows)| {
                rows.contains(&Vec::from_iter(columns.iter().map(|&node| values[node])))
            })
    }
}
