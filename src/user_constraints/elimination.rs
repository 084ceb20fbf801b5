//! Turns goals that share auxiliary variables into one diagram on their cells.
//!
//! The variables get their values in an order in which few are needed at a time. A node is the
//! values of those that a later check still needs. For `automaton/3` that is its state.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::checks::{Check, checks};
use super::{Expression, Goal};
use crate::diagram::Unrolling;
use crate::model::Model;
use crate::model::constraints::{Regular, Totals};
use crate::task::pause;

/// The values that may be tried, beyond those for the rows of tables.
const BUDGET: usize = 1_000_000;

/// Of one variable.
const MOST_VALUES: usize = 10_000;

/// One variable, and what can be checked once it has a value.
#[derive(Default)]
struct Stage<'a> {
    variable: usize,
    values: Vec<i64>,
    tests: Vec<(&'a Expression, &'a Totals)>,
    /// The columns of a table that are known by now, and their rows.
    tables: Vec<(Vec<&'a Expression>, HashSet<Vec<i64>>)>,
    /// The variables so far that a later stage needs.
    needed: Vec<usize>,
}

/// `None` if a goal is unknown, a variable is unbounded, there is no cell, or it is too much work.
pub async fn eliminate(goals: &[&Goal], model: &Model) -> Option<Regular> {
    let checks = checks(goals, model.cells())?;
    let stages = stages(&checks, model)?;
    let cells = Vec::from_iter((0..stages.len()).filter(|&at| stages[at].variable < model.cells()));
    cells.first()?;
    let rows = stages.iter().flat_map(|stage| &stage.tables).map(|(_, rows)| rows.len());
    let (budget, values) = (BUDGET + model.side() * rows.sum::<usize>(), BTreeMap::new());
    let (mut search, mut unrolling) = (Assignment { values, budget }, Unrolling::new(Vec::new()));
    for (nth, &cell) in cells.iter().enumerate() {
        pause().await;
        let (start, end) =
            (if nth == 0 { 0 } else { cell }, *cells.get(nth + 1).unwrap_or(&stages.len()));
        unrolling.extend(|state: &Vec<i64>, step| {
            let needed = stages[..start].last().map_or(&[][..], |stage| &stage.needed);
            search.values.extend(needed.iter().copied().zip(state.iter().copied()));
            search.extend(&stages[start..end], &mut |values| {
                let next = stages[end - 1].needed.iter().map(|variable| values[variable]);
                step(model.heights().only(values[&stages[cell].variable]), 0, next.collect());
            })
        })?;
    }
    let diagram = Arc::new(unrolling.finish(|_| vec![0]));
    Some(Regular::new(diagram, cells.into_iter().map(|at| stages[at].variable)))
}

fn domain(variable: usize, checks: &[Check], model: &Model) -> Option<Vec<i64>> {
    if variable < model.cells() {
        return Some(model.heights().of(model.domains()[variable]).map(i64::from).collect());
    }
    checks.iter().find_map(|check| {
        let Check::Within(expression, Totals(ranges)) = check else { return None };
        (expression.as_variable()? == variable).then_some(())?;
        let values = Vec::from_iter(ranges.iter().cloned().flatten().take(MOST_VALUES + 1));
        (values.len() <= MOST_VALUES).then_some(values)
    })
}

/// The next check is always the one after which the fewest values have to be remembered.
fn order(scopes: &[BTreeSet<usize>], domains: &BTreeMap<usize, Vec<i64>>) -> Vec<usize> {
    let mut open = Vec::from_iter(scopes.iter().filter(|scope| scope.len() > 1));
    let (mut uses, mut order) = (BTreeMap::<usize, usize>::new(), Vec::new());
    open.iter().copied().flatten().for_each(|&variable| *uses.entry(variable).or_default() += 1);
    let mut known = HashSet::new();
    loop {
        let growth = |variable: &usize| {
            let size = i64::from(domains[variable].len().max(1).pow(2).ilog2());
            size * (i64::from(uses[variable] > 1) - i64::from(known.contains(variable)))
        };
        let cost = |&at: &usize| {
            (
                open[at].iter().all(|each| !known.contains(each)),
                open[at].iter().map(growth).sum::<i64>(),
            )
        };
        let Some(best) = (0..open.len()).min_by_key(cost) else { break };
        for &variable in open.swap_remove(best) {
            uses.entry(variable).and_modify(|count| *count -= 1);
            order.extend(known.insert(variable).then_some(variable));
        }
    }
    order.extend(domains.keys().filter(|variable| !known.contains(variable)));
    order
}

fn stages<'a>(checks: &'a [Check], model: &Model) -> Option<Vec<Stage<'a>>> {
    let scopes = Vec::from_iter(checks.iter().map(Check::variables));
    let variables = BTreeSet::from_iter(scopes.iter().flatten().copied());
    let domains =
        variables.into_iter().map(|variable| Some((variable, domain(variable, checks, model)?)));
    let mut domains: BTreeMap<_, _> = domains.collect::<Option<_>>()?;
    let order = order(&scopes, &domains);
    let rank = BTreeMap::from_iter(order.iter().copied().zip(0_usize..));
    let last =
        |scope: &BTreeSet<usize>| scope.iter().map(|variable| rank[variable]).max().unwrap_or(0);
    let stage =
        |variable| Some(Stage { variable, values: domains.remove(&variable)?, ..Stage::default() });
    let mut stages = order.iter().copied().map(stage).collect::<Option<Vec<_>>>()?;
    let mut last_use = Vec::from_iter(0..stages.len());
    for (check, scope) in checks.iter().zip(&scopes) {
        scope.iter().for_each(|variable| {
            last_use[rank[variable]] = last_use[rank[variable]].max(last(scope))
        });
        match check {
            Check::Within(expression, totals) => {
                stages.get_mut(last(scope))?.tests.push((expression, totals))
            }
            Check::Tuples(columns, rows) => {
                let stages_due = scope
                    .iter()
                    .map(|variable| rank[variable])
                    .chain(scope.is_empty().then_some(0));
                for at in stages_due {
                    let known = Vec::from_iter(
                        (0..columns.len()).filter(|&each| last(&columns[each].variables()) <= at),
                    );
                    let fitting = rows.iter().filter(|row| row.len() == columns.len());
                    let rows =
                        fitting.map(|row| known.iter().map(|&each| row[each]).collect()).collect();
                    stages
                        .get_mut(at)?
                        .tables
                        .push((known.iter().map(|&each| &columns[each]).collect(), rows));
                }
            }
        }
    }
    for (at, stage) in stages.iter_mut().enumerate() {
        stage.needed = (0..=at)
            .filter(|&earlier| last_use[earlier] > at)
            .map(|earlier| order[earlier])
            .collect();
    }
    Some(stages)
}

struct Assignment {
    values: BTreeMap<usize, i64>,
    budget: usize,
}

impl Assignment {
    /// Calls `visit` on each way through `stages`.
    fn extend(
        &mut self,
        stages: &[Stage],
        visit: &mut impl FnMut(&BTreeMap<usize, i64>),
    ) -> Option<()> {
        let Some((stage, later)) = stages.split_first() else {
            visit(&self.values);
            return Some(());
        };
        for &value in &stage.values {
            self.budget = self.budget.checked_sub(1)?;
            self.values.insert(stage.variable, value);
            if self.passes(stage)? {
                self.extend(later, visit)?;
            }
        }
        Some(())
    }

    /// `None` if a number is too large.
    fn passes(&self, stage: &Stage) -> Option<bool> {
        for (expression, totals) in &stage.tests {
            if !expression.value(&self.values)?.is_some_and(|value| totals.meets(value, value)) {
                return Some(false);
            }
        }
        for (columns, rows) in &stage.tables {
            let row = columns
                .iter()
                .map(|column| column.value(&self.values)?)
                .collect::<Option<Vec<_>>>()?;
            if !rows.contains(&row) {
                return Some(false);
            }
        }
        Some(true)
    }
}
