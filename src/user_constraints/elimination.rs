//! Variable elimination: turns goals that share auxiliary variables into one decision diagram on
//! their cells.
//!
//! The variables get their values in an order in which few must be remembered at a time. A node of
//! the diagram stands for the values of the variables that a later check still needs. For
//! `automaton/3`, those values are the state of the automaton.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::Goal;
use super::checks::checks;
use super::circuit::{Gate, Node};
use super::definitions::Definitions;
use super::enumerator::{Check, Enumerator, Stage};
use crate::diagram::Unrolling;
use crate::model::Model;
use crate::model::constraints::Regular;
use crate::task::pause;

/// How many values one elimination may try. Each row of a `Tuples` check adds the grid's side.
const BUDGET: usize = 1_000_000;

/// `None` if a goal is unknown, a variable is unbounded, there is no cell, or it is too much work.
pub async fn eliminate(
    goals: &[&Goal],
    definitions: &mut Definitions,
    model: &Model,
) -> Option<Regular> {
    let checks = checks(goals, definitions)?;
    let circuit = &definitions.circuit;
    let scope = |of: &[Node]| of.iter().flat_map(|&node| &circuit[node].scope).copied().collect();
    let scopes = Vec::from_iter(checks.iter().map(|check| match check {
        Check::Within(node, _) => scope(&[*node]),
        Check::Tuples(nodes, _) => scope(nodes),
    }));
    let domain = |variable: usize| (variable < model.cells()).then(|| model.domains()[variable]);
    let order = order(&scopes, |variable| {
        domain(variable).map_or(circuit.numbers[&variable].len(), |own| own.count_ones() as usize)
    });
    let cells = Vec::from_iter((0..order.len()).filter(|&at| order[at] < model.cells()));
    cells.first()?;
    let stages = order.iter().map(|&each| Stage::new(circuit, each, domain(each)));
    let mut enumerator = Enumerator::new(circuit, stages.collect(), checks);
    enumerator.budget = BUDGET + model.side() * enumerator.table_rows();
    let mut unrolling = Unrolling::new(Vec::new());
    // A layer of the diagram covers one cell, and the auxiliary variables up to the next cell.
    for (nth, &cell) in cells.iter().enumerate() {
        pause().await;
        let start = if nth == 0 { 0 } else { cell };
        let end = *cells.get(nth + 1).unwrap_or(&order.len());
        let (live, mut remembered) = (enumerator.live_nodes(start), enumerator.live_nodes(end));
        remembered.retain(|&node| matches!(circuit[node].gate, Gate::Variable(_)));
        unrolling.extend(|state: &Vec<i64>, step| {
            // The state has only the variables, so the other live nodes are evaluated again.
            circuit.evaluate(&live, state, &mut enumerator.values)?;
            enumerator.for_each(start..end, &mut |tuple, values| {
                step(tuple[cell], 0, remembered.iter().map(|&node| values[node]).collect())
            })
        })?;
    }
    let diagram = Arc::new(unrolling.finish(|_| vec![0]));
    Some(Regular::new(diagram, cells.into_iter().map(|at| order[at])))
}

/// The variables in a greedy elimination order. The checks are taken one at a time, and each adds
/// its new variables. A check that shares a variable with those taken comes first, and then the one
/// that leaves the least to remember. `size` gives the number of values of a variable.
fn order(scopes: &[BTreeSet<usize>], size: impl Fn(usize) -> usize) -> Vec<usize> {
    let sizes = BTreeMap::from_iter(scopes.iter().flatten().map(|&each| (each, size(each))));
    let mut open = Vec::from_iter(scopes.iter().filter(|scope| scope.len() > 1));
    let (mut uses, mut order) = (BTreeMap::<usize, usize>::new(), Vec::new());
    open.iter().copied().flatten().for_each(|&variable| *uses.entry(variable).or_default() += 1);
    let mut known = HashSet::new();
    loop {
        let growth = |variable: &usize| {
            let size = i64::from(sizes[variable].max(1).pow(2).ilog2());
            size * (i64::from(uses[variable] > 1) - i64::from(known.contains(variable)))
        };
        let cost = |&at: &usize| {
            let is_unrelated = open[at].iter().all(|each| !known.contains(each));
            (is_unrelated, open[at].iter().map(growth).sum::<i64>())
        };
        let Some(best) = (0..open.len()).min_by_key(cost) else { break };
        for &variable in open.swap_remove(best) {
            uses.entry(variable).and_modify(|count| *count -= 1);
            order.extend(known.insert(variable).then_some(variable));
        }
    }
    order.extend(sizes.keys().filter(|variable| !known.contains(variable)));
    order
}
