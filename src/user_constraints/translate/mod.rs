//! Turns conditions on the cells into a model's own constraints.
//!
//! All the conditions on the same few cells become one table. A condition on more cells is taken
//! apart into sums and tables, with extra variables for the parts. All-different stays as it is.

mod flatten;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::circuit::{Circuit, Gate, Node};
use super::definitions::Condition;
use super::enumerator::{Check, Enumerator, Stage, Test};
use crate::model::constraints::{Addend, AllDifferent, Linear, Table, Totals};
use crate::model::domain::bits;
use crate::model::pairs;
use crate::model::{Domain, Equation, Literal, Model};
use crate::task::pause;

/// The most assignments that are tried for a table. This is enough for four cells of a 9x9.
const TABLE_TUPLES: u64 = 8192;

/// The most values that a variable of the model can have.
const MOST_VALUES: usize = Domain::BITS as usize;

pub struct Translator<'a> {
    circuit: Circuit,
    model: &'a mut Model,
    /// Pairs of cells, lower first, that one of the caller's constraints requires to differ.
    different: HashSet<(usize, usize)>,
    /// For each node that has been given a variable of its own, the node of that variable.
    variables: HashMap<Node, Node>,
}

impl<'a> Translator<'a> {
    pub fn new(circuit: Circuit, model: &'a mut Model) -> Self {
        Self { circuit, model, different: HashSet::new(), variables: HashMap::new() }
    }

    /// Returns the indices of the goals whose conditions could not be translated.
    pub async fn post(mut self, conditions: Vec<(usize, Condition)>) -> Vec<usize> {
        let (mut checks, mut failed) = (Vec::new(), Vec::new());
        for (goal, condition) in conditions {
            let nonzero = |node| (goal, node, Totals::nonzero());
            match condition {
                Condition::Within(node, totals) => checks.push((goal, node, totals)),
                Condition::AllDifferent(nodes) => match self.all_different(&nodes) {
                    Some(differences) => checks.extend(differences.into_iter().map(nonzero)),
                    None => failed.push(goal),
                },
            }
        }
        // Checks on one variable come first, because they shorten the tables. The others go from
        // most variables to fewest, so that a check can join a table that has all its variables.
        checks.sort_by_key(|(_, node, _)| {
            let variables = self.circuit[*node].scope.len();
            (variables > 1, Reverse(variables))
        });
        let mut tables: Vec<Vec<Test>> = Vec::new();
        for (goal, node, totals) in checks {
            pause().await;
            let (function, scope) = (&self.circuit[node], &self.circuit[node].scope);
            let covers = |table: &&mut Vec<Test>| {
                scope.iter().all(|variable| self.circuit[table[0].0].scope.contains(variable))
            };
            if function.is_total && totals.covers(function.bounds[0], function.bounds[1]) {
                continue;
            } else if scope.is_empty() {
                self.model.refute();
            } else if let Some(table) = tables.iter_mut().find(covers) {
                table.push((node, totals));
            } else if scope.len() > 1 && self.is_small(node, TABLE_TUPLES) {
                tables.push(vec![(node, totals)]);
            } else if self.within(node, totals).is_none() {
                failed.push(goal);
            }
        }
        for table in tables {
            pause().await;
            self.table(&table);
        }
        failed
    }

    /// Posts all-different on the cells among `nodes`, and returns each other pair's difference.
    fn all_different(&mut self, nodes: &[Node]) -> Option<Vec<Node>> {
        let (cells, mut differences, mut is_implied) = (self.model.cells(), Vec::new(), true);
        (nodes.len() <= MOST_VALUES).then_some(())?;
        for [a, b] in pairs(nodes) {
            if a == b {
                self.model.refute();
                return Some(Vec::new());
            } else if a < cells && b < cells {
                is_implied &= self.model.houses().keep_apart(a, b);
                self.different.insert((a.min(b), a.max(b)));
            } else {
                differences.push(self.circuit.difference(a, b)?);
            }
        }
        let own: Vec<_> = nodes.iter().copied().filter(|&node| node < cells).collect();
        // Even if each pair shares a house, three or more cells may form a Hall set that lies
        // in no single house.
        if !is_implied || own.len() > 2 {
            self.model.post(AllDifferent(own));
        }
        Some(differences)
    }

    fn within(&mut self, node: Node, totals: Totals) -> Option<()> {
        let node = self.flatten(node, TABLE_TUPLES)?;
        match self.circuit[node].gate.clone() {
            _ if self.is_small(node, TABLE_TUPLES) => self.table(&[(node, totals)]),
            Gate::Sum(constant, terms) => match self.cage(constant, &terms, &totals) {
                Some(cage) => self.model.post_sum(&cage),
                None => self.linear(constant, &terms, totals),
            },
            _ => {
                let variable = self.variable(node)?;
                self.table(&[(variable, totals)])
            }
        }
        Some(())
    }

    fn must_differ(&self, lower: usize, higher: usize) -> bool {
        self.model.houses().keep_apart(lower, higher) || self.different.contains(&(lower, higher))
    }

    /// The linear constraint as a cage, if it fixes the plain sum of cells that must differ anyway.
    fn cage(&self, constant: i64, terms: &[(i64, Node)], totals: &Totals) -> Option<Equation> {
        let (sign, cells) = (terms[0].0, Vec::from_iter(terms.iter().map(|&(_, node)| node)));
        let is_plain = |&(factor, node): &(i64, Node)| factor == sign && node < self.model.cells();
        let are_apart = || pairs(&cells).all(|[a, b]| self.must_differ(a, b));
        let fits = sign.abs() == 1 && *totals == Totals::only(0) && terms.iter().all(is_plain);
        let total = u32::try_from(-constant * sign.signum()).ok()?;
        (fits && are_apart()).then(|| Equation::new(&cells, total, true))
    }

    fn is_small(&self, node: Node, tuples: u64) -> bool {
        let sizes =
            self.circuit[node].scope.iter().map(|&each| self.model.domains()[each].count_ones());
        sizes.fold(1_u64, |product, size| product.saturating_mul(size.max(2).into())) <= tuples
    }

    /// Lists each tuple on which `node` has a value, with that value. `node` must be small.
    fn graph(&self, node: Node) -> Vec<(i64, Vec<Domain>)> {
        let (checks, mut graph) = ([(node, Totals::between(i64::MIN, i64::MAX))], Vec::new());
        self.enumerate(&checks, |tuple, values| graph.push((values[node], tuple.to_vec())));
        graph
    }

    /// Visits the tuples that pass `checks`, and returns whether any tuple failed them.
    /// The scope of the first check must include those of the others.
    fn enumerate(&self, checks: &[Test], mut visit: impl FnMut(&[Domain], &[i64])) -> bool {
        let (scope, domains) = (&self.circuit[checks[0].0].scope, self.model.domains());
        let stages = scope.iter().enumerate().map(|(at, &variable)| {
            let mut stage = Stage::new(&self.circuit, variable, Some(domains[variable]));
            stage.rivals.extend((0..at).filter(|&other| self.must_differ(scope[other], variable)));
            stage
        });
        let checks = checks.iter().map(|(node, totals)| Check::Within(*node, totals.clone()));
        let mut enumerator = Enumerator::new(&self.circuit, stages.collect(), checks.collect());
        enumerator.for_each(0..scope.len(), &mut visit);
        enumerator.has_rejected
    }

    fn table(&mut self, checks: &[Test]) {
        let mut rows = Vec::new();
        let has_rejected = self.enumerate(checks, |tuple, _| add_row(&mut rows, tuple));
        match self.circuit[checks[0].0].scope[..] {
            _ if !has_rejected => {}
            [variable] => self.model.require(Literal { variable, values: rows.pop().unwrap_or(0) }),
            ref scope => self.model.post(Table::new(scope.to_vec(), rows.into())),
        }
    }

    /// Each of `terms` is a function of one variable.
    fn linear(&mut self, constant: i64, terms: &[(i64, Node)], totals: Totals) {
        let mut amounts = BTreeMap::new();
        for &(factor, node) in terms {
            let (variable, mut defined) = (self.circuit[node].scope[0], 0);
            let own =
                amounts.entry(variable).or_insert(vec![0; self.circuit.numbers[&variable].len()]);
            for (value, tuple) in self.graph(node) {
                bits(tuple[0]).for_each(|bit| own[bit] += factor * value);
                defined |= tuple[0];
            }
            self.model.require(Literal { variable, values: defined });
        }
        amounts.values_mut().take(1).flatten().for_each(|amount| *amount += constant);
        let addends = amounts.into_iter().map(|(variable, amounts)| Addend::new(variable, amounts));
        self.model.post(Linear { addends: addends.collect(), totals });
    }
}

/// Adds `tuple` to a table. Consecutive tuples that differ only in their last value share a row.
fn add_row(rows: &mut Vec<Domain>, tuple: &[Domain]) {
    let (last, start) = (tuple.len() - 1, rows.len().saturating_sub(tuple.len()));
    match &mut rows[start..] {
        [earlier @ .., set] if *earlier == tuple[..last] => *set |= tuple[last],
        _ => rows.extend(tuple),
    }
}
